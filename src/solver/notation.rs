//! The lines that Connect Four solvers exchange: columns as digits from 1, then perhaps a score.

use super::position::Position;
use super::root::SolverError;
use super::shape::Shape;
use crate::game::{Game, Refusal, Rules};
use crate::search::{Score, win_at};
use crate::text::{Line, quoted};

const HINT: &str = "in this notation columns count from 1, with no spaces between them, as in 4453";

pub struct Problem {
    /// The moves as they were written.
    pub moves: String,
    pub expected: Option<Score>,
    pub(super) position: Position,
}

impl Problem {
    /// The largest column that one digit can name.
    pub const MAX_COLUMNS: usize = 9;

    /// Nothing for an empty or comment line; otherwise a problem, or the cause of its refusal.
    pub fn read(line: &Line<'_>, rules: Rules) -> Option<Result<Self, String>> {
        match line.content().as_deref() {
            Some("") => None,
            Some(content) => Some(Self::parse(content, rules)),
            None => Some(Err("the line is longer than 64 KiB".to_owned())),
        }
    }

    fn parse(content: &str, rules: Rules) -> Result<Self, String> {
        let mut words = content.split_ascii_whitespace();
        let moves = words.next().unwrap_or_default();
        let game = replay(if moves == "-" { "" } else { moves }, rules)?;
        let position = Position::of(game.board(), &Shape::of(rules).ok_or_else(|| SolverError::Rules.to_string())?);
        let expected = words.next().map(|word| read_score(word, rules)).transpose()?;
        match words.next() {
            None => Ok(Self { moves: moves.to_owned(), expected, position }),
            Some(word) if word.starts_with(|symbol: char| symbol.is_ascii_digit()) => {
                Err(format!("{} is one number too many; {HINT}", quoted(word)))
            }
            Some(word) => Err(format!("{} is not expected here; a comment starts with #", quoted(word))),
        }
    }
}

fn replay(moves: &str, rules: Rules) -> Result<Game, String> {
    let mut game = Game::new(rules);
    for (index, symbol) in moves.chars().enumerate() {
        let refused = |cause: &str| format!("move {}, {}, {cause}", index + 1, quoted(&symbol.to_string()));
        let column = symbol.to_digit(10).and_then(|digit| digit.checked_sub(1));
        match game.play(column.ok_or_else(|| refused(&format!("is no column; {HINT}")))? as usize) {
            Ok(_) => {}
            Err(Refusal::OutOfBounds) => return Err(refused(&format!("is beyond the {} columns", rules.columns()))),
            Err(refusal) => return Err(refused(&format!("cannot be played: {}", refusal.cause()))),
        }
    }
    if game.turn().is_none() { Err("the game is over, so there is nothing to solve".to_owned()) } else { Ok(game) }
}

fn read_score(word: &str, rules: Rules) -> Result<Score, String> {
    let most = win_at(rules.cell_count(), 1);
    match word.parse::<Score>() {
        Ok(score) if (-most..=most).contains(&score) => Ok(score),
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => {
            Err(format!("{} is too large for a score; {HINT}", quoted(word)))
        }
        _ => Err(format!("{} is not a score from -{most} to {most}; a comment starts with #", quoted(word))),
    }
}
