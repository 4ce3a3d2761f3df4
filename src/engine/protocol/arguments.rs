//! What follows a command's name, checked.

use super::format::UnknownFormat;
use super::verb::UnknownCommand;
use crate::engine::computer::UnknownLevel;
use crate::engine::game::{Kind, RulesError, UnknownGame};
use crate::engine::notation::{NumberError, SyntaxError, integer};
use crate::engine::text::quoted;

pub type Checked<T> = Result<T, ArgumentError>;

#[derive(Debug, thiserror::Error)]
pub enum ArgumentError {
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("{what} must be 1 or more, not {}", quoted(.text))]
    NotPositive { what: &'static str, text: String },
    #[error("two numbers are needed, not {0}")]
    NotACell(usize),
    #[error("the game is missing; {}", UnknownGame)]
    NoGame,
    #[error("{} is not a game; {}", quoted(.0), UnknownGame)]
    Game(String),
    #[error(transparent)]
    Rules(RulesError),
    #[error("the board is too small for a line of {0}; {1}")]
    BoardTooSmall(usize, RulesError),
    #[error("first must be {} or {} in {}", .0[0].to_ascii_lowercase(), .0[1].to_ascii_lowercase(), .1.name())]
    First([&'static str; 2], Kind),
    #[error("give either moves or a board")]
    MovesAndBoard,
    #[error("{} is not a level; {}", quoted(.0), UnknownLevel)]
    Level(String),
    #[error("the seed must be from 0 to {}", u64::MAX)]
    Seed,
    #[error("the format is missing")]
    NoFormat,
    #[error("{} is not a format; {}", quoted(.0), UnknownFormat)]
    Format(String),
    #[error(transparent)]
    HelpTopic(UnknownCommand),
}

pub fn unexpected(words: &str) -> ArgumentError {
    SyntaxError::Unexpected(words.to_owned()).into()
}

/// A number of 1 or more. A huge one becomes `usize::MAX`.
pub fn count(input: &str, what: &'static str) -> Checked<usize> {
    let number = integer(input)?;
    if number.is_negative() || number.index() == 0 {
        return Err(ArgumentError::NotPositive { what, text: input.to_owned() });
    }
    Ok(number.index())
}
