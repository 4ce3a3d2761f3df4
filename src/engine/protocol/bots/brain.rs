//! The engine's side of the Gomocup protocol. It keeps the board and the clock, and leaves the moves to its caller.

use std::collections::BTreeMap;

use super::TimeLeft;
use crate::engine::game::{Cell, Game, Kind, Refusal, Rules, RulesError};
use crate::engine::notation::grammar::{as_integer, as_integers, as_xy, split_verb};
use crate::engine::text::{joined, quoted};

/// A move may take this share of the time that is left for the game.
const SHARE_OF_THE_GAME: u64 = 15;
/// What "at once" allows: enough to see a short forced win.
const LEAST_MS: u64 = 4;

pub enum Action {
    Nothing,
    Say(String),
    /// Choose a move, and pass it to `Brain::play`.
    Move(Box<Game>, TimeLeft),
    Exit,
}

/// It displays as the text after `ERROR`.
#[derive(Debug, thiserror::Error)]
pub enum BrainError {
    #[error("there is no board; send START first")]
    NoBoard,
    #[error("{} is not {}", quoted(.0), .1)]
    Syntax(String, &'static str),
    #[error("that board cannot be played: {0}")]
    Size(#[from] RulesError),
    #[error("{},{} cannot be played: {}", .0.column, .0.row, .1.cause())]
    Refused(Cell, Refusal),
    #[error("there is no stone on {},{}", .0.column, .0.row)]
    NoStone(Cell),
    #[error("it cannot be this engine's turn, as its stones are {own} to {other}")]
    Turn { own: usize, other: usize },
    #[error("the game is over")]
    GameOver,
    #[error("only freestyle is played, which is rule 0, not rule {0}")]
    Rule(u64),
}

/// Whether each stone is the engine's own.
type Stones = BTreeMap<Cell, bool>;

pub struct Brain {
    rules: Option<Rules>,
    stones: Stones,
    /// The stones of a `BOARD` so far, or its first error, which is kept for `DONE`.
    listed: Option<Result<Stones, BrainError>>,
    rule: u64,
    turn_ms: u64,
    has_match_limit: bool,
    left_ms: Option<u64>,
}

impl Default for Brain {
    fn default() -> Self {
        Self {
            rules: None,
            stones: Stones::new(),
            listed: None,
            rule: 0,
            turn_ms: 5000,
            has_match_limit: true,
            left_ms: None,
        }
    }
}

impl Brain {
    /// `line` must be tidy. An error changes nothing.
    pub fn receive(&mut self, line: &str) -> Result<Action, BrainError> {
        let (word, rest) = split_verb(line);
        let cell = || as_xy(rest).ok_or_else(|| BrainError::Syntax(rest.to_owned(), "a cell, as in 7,8"));
        match (word.to_ascii_uppercase().as_str(), self.listed.take()) {
            ("END", _) => Ok(Action::Exit),
            ("DONE", Some(stones)) => self.turn(stones?),
            (_, Some(stones)) => {
                self.listed = Some(stones.and_then(|stones| self.with_listed(stones, line)));
                Ok(Action::Nothing)
            }
            ("START" | "RECTSTART", _) => {
                let (&[columns @ rows] | &[columns, rows]) = &as_integers(rest).unwrap_or_default()[..] else {
                    return Err(BrainError::Syntax(rest.to_owned(), "a size, as in START 15 or RECTSTART 20,15"));
                };
                self.start(Rules::new(Kind::TicTacToe, columns.index(), rows.index(), 5)?)
            }
            ("RESTART", _) => self.start(self.rules()?),
            ("INFO", _) => {
                self.note(rest);
                Ok(Action::Nothing)
            }
            ("BEGIN", _) => self.turn(self.stones.clone()),
            ("TURN", _) => self.turn(self.with(self.stones.clone(), cell()?, false)?),
            ("BOARD", _) => {
                self.listed = Some(Ok(Stones::new()));
                Ok(Action::Nothing)
            }
            ("TAKEBACK", _) => {
                let cell = cell()?;
                self.stones.remove(&cell).map(|_| Action::Say("OK".to_owned())).ok_or(BrainError::NoStone(cell))
            }
            ("ABOUT", _) => Ok(Action::Say(format!(r#"name="inarow", version="{}""#, env!("CARGO_PKG_VERSION")))),
            ("", _) => Ok(Action::Nothing),
            _ => Ok(Action::Say(format!("UNKNOWN {} is not a command", quoted(word)))),
        }
    }

    /// Puts the engine's own stone on its board, and returns the line that names it.
    pub fn play(&mut self, cell: Cell) -> String {
        self.stones.insert(cell, true);
        format!("{},{}", cell.column, cell.row)
    }

    fn rules(&self) -> Result<Rules, BrainError> {
        self.rules.ok_or(BrainError::NoBoard)
    }

    fn start(&mut self, rules: Rules) -> Result<Action, BrainError> {
        (self.rules, self.stones) = (Some(rules), Stones::new());
        Ok(Action::Say("OK".to_owned()))
    }

    /// The protocol has no answer to `INFO`, so what is not understood is ignored.
    fn note(&mut self, info: &str) {
        let (key, value) = split_verb(info);
        // The time left is negative once it has been overrun.
        let Some(value) = as_integer(value)
            .map(|value| if value.is_negative() { 0 } else { value.index().min(i32::MAX as usize) as u64 })
        else {
            return;
        };
        match key.to_ascii_lowercase().as_str() {
            "timeout_turn" => self.turn_ms = value,
            "timeout_match" => (self.has_match_limit, self.left_ms) = (value > 0, Some(value)),
            "time_left" => self.left_ms = Some(value),
            "rule" => self.rule = value,
            _ => {}
        }
    }

    fn with_listed(&self, stones: Stones, line: &str) -> Result<Stones, BrainError> {
        match as_integers(line).as_deref() {
            Some([]) => Ok(stones),
            Some([column, row, owner]) if matches!(owner.index(), 1 | 2) => {
                self.with(stones, Cell { column: column.index(), row: row.index() }, owner.index() == 1)
            }
            _ => Err(BrainError::Syntax(line.to_owned(), "a stone, as in 7,8,1 or 7,8,2")),
        }
    }

    fn with(&self, mut stones: Stones, cell: Cell, is_own: bool) -> Result<Stones, BrainError> {
        if !self.rules()?.contains(cell) {
            return Err(BrainError::Refused(cell, Refusal::OutOfBounds));
        }
        stones.insert(cell, is_own).map_or(Ok(stones), |_| Err(BrainError::Refused(cell, Refusal::Occupied)))
    }

    fn turn(&mut self, stones: Stones) -> Result<Action, BrainError> {
        let (rules, own) = (self.rules()?, stones.values().filter(|&&is_own| is_own).count());
        let other = stones.len() - own;
        if self.rule != 0 {
            return Err(BrainError::Rule(self.rule));
        } else if other != own && other != own + 1 {
            return Err(BrainError::Turn { own, other });
        }
        let sign =
            |cell: Cell| stones.get(&cell).map_or('.', |&is_own| if is_own == (own == other) { '1' } else { '2' });
        let row = |row: usize| String::from_iter((0..rules.columns()).map(|column| sign(Cell { column, row })));
        let game = Game::from_board(rules, &joined((0..rules.rows()).map(row), "/")).ok();
        let game = game.filter(|game| game.turn().is_some()).ok_or(BrainError::GameOver)?;
        self.stones = stones;
        let share = self.left_ms.filter(|_| self.has_match_limit).map_or(u64::MAX, |left| left / SHARE_OF_THE_GAME);
        Ok(Action::Move(Box::new(game), TimeLeft::from_millis(self.turn_ms.min(share).max(LEAST_MS), 0)))
    }
}
