//! Solved positions, a row for each.

use serde::Serialize;

use super::Style;
use crate::engine::computer::Wdl;
use crate::engine::game::{Game, Player};
use crate::engine::notation::{Entry, Symbol};
use crate::engine::search::Score;
use crate::tools::judge::Solution;
use crate::tools::output::CsvColumns;

/// As Pons's solver prints it.
const ILLEGAL: Score = -1000;
const COLUMNS: &str = "line position board turn score outcome error";

/// The keys of the JSON, which programs rely on. `COLUMNS` names those of the CSV.
#[derive(Serialize)]
struct SolutionRow<'a> {
    line: u64,
    position: &'a str,
    board: Option<String>,
    turn: Option<u8>,
    score: Option<Score>,
    outcome: Option<&'static str>,
    error: Option<&'a str>,
    status: Option<&'static str>,
    winning_cells: Option<Vec<[usize; 2]>>,
    signs: Option<[&'a str; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scores: Option<Option<&'a [Option<Score>]>>,
}

pub struct SolutionRows {
    style: Style,
    has_moves: bool,
    columns: CsvColumns,
}

impl SolutionRows {
    /// With `move_count`, each move gets a score.
    pub fn new(style: Style, move_count: Option<usize>) -> Self {
        let scores = (0..move_count.unwrap_or(0)).map(|number| format!("score_{number}"));
        let columns = CsvColumns::new(COLUMNS).with_list("scores", scores);
        Self { style, has_moves: move_count.is_some(), columns }
    }

    pub fn header(&self) -> String {
        if self.style == Style::Csv { self.columns.header() } else { String::new() }
    }

    /// Adds the row to `text`.
    pub fn write(
        &self,
        entry: &Entry,
        solution: &Result<Solution, String>,
        text: &mut String,
    ) -> serde_json::Result<()> {
        let (game, solved) = (entry.game.as_ref().ok(), solution.as_ref().ok());
        let move_scores = solved.and_then(|solved| solved.move_scores.as_deref());
        if self.style == Style::Text {
            let Some(solved) = solved else { return Ok(()) };
            text.push_str(&entry.text);
            for score in move_scores.unwrap_or(&[Some(solved.score)]) {
                text.extend([" ", itoa::Buffer::new().format(score.unwrap_or(ILLEGAL))]);
            }
            text.push('\n');
            return Ok(());
        }
        let row = SolutionRow {
            line: entry.line,
            position: &entry.text,
            board: game.map(|game| game.board().to_string()),
            turn: game.and_then(|game| game.turn()).map(Player::number),
            score: solved.map(|solved| solved.score),
            outcome: solved.map(|solved| Wdl::of_score(solved.score).name()),
            error: solution.as_ref().err().map(String::as_str),
            status: game.map(|game| game.status().as_str()),
            winning_cells: game.map(winning_cells),
            signs: entry.signs.as_ref().map(|signs| signs.each_ref().map(Symbol::as_str)),
            scores: self.has_moves.then_some(move_scores),
        };
        *text += &if self.style == Style::Csv {
            self.columns.streamed_row(&row)?
        } else {
            serde_json::to_string(&row)? + "\n"
        };
        Ok(())
    }
}

fn winning_cells(game: &Game) -> Vec<[usize; 2]> {
    let cells = game.status().winner().map(|_| game.board().winning_cells()).unwrap_or_default();
    cells.into_iter().map(|cell| [cell.column, cell.row]).collect()
}
