//! One position of a file: as the reader of its shape has cut it out, and once it has been understood.

use super::super::{Notation, NotationError, Symbol};
use super::grid::SymbolGrid;
use super::source::SourceLine;
use crate::engine::game::{Game, Status};
use crate::engine::search::Score;
use crate::engine::text::joined;

pub struct Record {
    pub line: u64,
    /// As it was written. It is empty for a board that took several lines.
    pub text: String,
    pub data: Result<Data, NotationError>,
    /// From a column of its own, or after a board.
    pub score: Option<String>,
}

pub enum Data {
    /// `text` holds moves, and perhaps a score after them.
    Line,
    /// `text` holds moves alone.
    Moves,
    SymbolGrid(Box<SymbolGrid>),
    /// The protocol's own word, which has only one reading.
    Word(Box<Game>),
}

impl Record {
    pub fn new(line: u64, text: String, data: Result<Data, NotationError>) -> Self {
        Self { line, text, data, score: None }
    }

    /// Nothing for a comment.
    pub fn of_line(line: SourceLine) -> Option<Self> {
        let data = if line.is_too_long { Err(NotationError::TooLong) } else { Ok(Data::Line) };
        (!line.is_blank()).then(|| Self::new(line.number, line.text, data))
    }

    pub fn of_grid(line: u64, text: String, grid: Result<SymbolGrid, NotationError>) -> Self {
        let score = grid.as_ref().ok().and_then(|grid| grid.last_field.clone());
        Self { line, text, data: grid.map(|grid| Data::SymbolGrid(Box::new(grid))), score }
    }

    /// What a message can quote of it.
    pub fn excerpt(&self) -> String {
        match &self.data {
            Ok(Data::SymbolGrid(grid)) if self.text.is_empty() => joined(&grid.cells, " "),
            _ => self.text.clone(),
        }
    }

    pub fn add_captions(&mut self, captions: &[String]) {
        if let Ok(Data::SymbolGrid(grid)) = &mut self.data {
            grid.captions.extend_from_slice(captions);
        }
    }
}

pub struct Entry {
    pub line: u64,
    /// The position as it was written, or the word of a board that took several lines.
    pub text: String,
    pub notation: Notation,
    pub game: Result<Game, NotationError>,
    /// The symbols of bot 1 and bot 2, for a board that has symbols of its own.
    pub signs: Option<[Symbol; 2]>,
    pub score: Option<Score>,
}

impl Entry {
    /// How the game has ended, in words.
    pub fn ending(&self) -> Option<String> {
        let game = self.game.as_ref().ok()?;
        match game.status() {
            Status::InProgress => None,
            Status::Draw => Some("the game is over: it is a draw".to_owned()),
            Status::Won(side) => {
                let sign = self
                    .signs
                    .map(|signs| signs[side.index()])
                    .filter(|sign| sign.number() != Some(side.number().into()));
                let cells =
                    game.board().winning_cells().into_iter().map(|cell| format!("{},{}", cell.column, cell.row));
                let sign = sign.map(|sign| format!(" (`{sign}`)")).unwrap_or_default();
                Some(format!("the game is over: bot {}{sign} has won, with {}", side.number(), joined(cells, " ")))
            }
        }
    }
}
