//! The lines that Connect Four solvers exchange: columns as digits from 1, then perhaps a score.

use crate::game::{Game, Refusal, Rules};
use crate::search::{Score, win_at};
use crate::text::{Line, quoted};

const HINT: &str = "in this notation columns count from 1, with no spaces between them, as in 4453";

/// An unfinished position to solve.
pub struct Problem {
    /// The moves as they were written.
    pub moves: String,
    pub expected: Option<Score>,
    pub game: Game,
}

#[derive(Debug, thiserror::Error)]
pub enum ProblemError {
    #[error("the line is longer than 64 KiB")]
    TooLong,
    #[error("move {}, {}, is no column; {HINT}", .index + 1, quoted(&.symbol.to_string()))]
    NoColumn { index: usize, symbol: char },
    #[error("move {}, `{symbol}`, is beyond the {columns} columns", .index + 1)]
    OffTheBoard { index: usize, symbol: char, columns: usize },
    #[error("move {}, `{symbol}`, cannot be played: {}", .index + 1, .refusal.cause())]
    Refused { index: usize, symbol: char, refusal: Refusal },
    #[error("the game is over, so there is nothing to solve")]
    GameOver,
    #[error("{} is too large for a score; {HINT}", quoted(.0))]
    ScoreTooLarge(String),
    #[error("{} is not a score from -{max} to {max}; a comment starts with #", quoted(.word))]
    NoScore { word: String, max: Score },
    #[error("{} is one number too many; {HINT}", quoted(.0))]
    ExtraNumber(String),
    #[error("{} is not expected here; a comment starts with #", quoted(.0))]
    ExtraWord(String),
}

impl Problem {
    /// Returns nothing for an empty or comment line.
    pub fn read(line: &Line<'_>, rules: Rules) -> Option<Result<Self, ProblemError>> {
        match line.content().as_deref() {
            Some("") => None,
            Some(content) => Some(Self::parse(content, rules)),
            None => Some(Err(ProblemError::TooLong)),
        }
    }

    fn parse(content: &str, rules: Rules) -> Result<Self, ProblemError> {
        let mut words = content.split_ascii_whitespace();
        let moves = words.next().unwrap_or_default();
        let game = replay(if moves == "-" { "" } else { moves }, rules)?;
        let expected = words.next().map(|word| read_score(word, rules)).transpose()?;
        match words.next() {
            None => Ok(Self { moves: moves.to_owned(), expected, game }),
            Some(word) if word.starts_with(|symbol: char| symbol.is_ascii_digit()) => {
                Err(ProblemError::ExtraNumber(word.to_owned()))
            }
            Some(word) => Err(ProblemError::ExtraWord(word.to_owned())),
        }
    }
}

fn replay(moves: &str, rules: Rules) -> Result<Game, ProblemError> {
    let mut game = Game::new(rules);
    for (index, symbol) in moves.chars().enumerate() {
        let column = symbol.to_digit(10).and_then(|digit| digit.checked_sub(1));
        game.play(column.ok_or(ProblemError::NoColumn { index, symbol })? as usize).map_err(
            |refusal| match refusal {
                Refusal::OutOfBounds => ProblemError::OffTheBoard { index, symbol, columns: rules.columns() },
                _ => ProblemError::Refused { index, symbol, refusal },
            },
        )?;
    }
    if game.turn().is_none() { Err(ProblemError::GameOver) } else { Ok(game) }
}

fn read_score(word: &str, rules: Rules) -> Result<Score, ProblemError> {
    let max = win_at(rules.cell_count(), 1);
    match word.parse::<Score>() {
        Ok(score) if (-max..=max).contains(&score) => Ok(score),
        _ if word.bytes().all(|byte| byte.is_ascii_digit()) => Err(ProblemError::ScoreTooLarge(word.to_owned())),
        _ => Err(ProblemError::NoScore { word: word.to_owned(), max }),
    }
}
