//! What follows a command's name, checked.

use super::format::UnknownFormat;
use super::verb::UnknownCommand;
use crate::computer::UnknownLevel;
use crate::game::{Kind, RulesError, UnknownGame};
use crate::notation::grammar::{self, Argument};
use crate::notation::{NumberError, integer};
use crate::text::quoted;

pub type Checked<T> = Result<T, ArgumentError>;

#[derive(Debug, thiserror::Error)]
pub enum ArgumentError {
    #[error("{} is not expected here", quoted(.0))]
    Unexpected(String),
    #[error("{} is not a key (the keys: {})", quoted(.0), .1.join(", "))]
    UnknownKey(String, &'static [&'static str]),
    #[error("{0} has no value")]
    EmptyValue(&'static str),
    #[error("{0} is given twice")]
    RepeatedKey(&'static str),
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

/// Plain words, and a value for some of the `N` keys that a command knows.
pub struct Arguments<'a, const N: usize> {
    pub words: Vec<&'a str>,
    pub values: [Option<&'a str>; N],
}

impl<'a, const N: usize> Arguments<'a, N> {
    /// Reads words followed by `key=value` pairs, each of `keys` at most once.
    pub fn read(input: &'a str, keys: &'static [&'static str; N]) -> Checked<Self> {
        let mut read = Self { words: Vec::new(), values: [None; N] };
        for argument in grammar::as_arguments(input) {
            match argument {
                Argument::Word(word) if read.values.iter().any(Option::is_some) => return Err(unexpected(word)),
                Argument::Word(word) => read.words.push(word),
                Argument::KeyValue(key, value) => {
                    let Some(slot) = keys.iter().position(|known| known.eq_ignore_ascii_case(key)) else {
                        return Err(ArgumentError::UnknownKey(key.to_owned(), keys));
                    };
                    if value.is_empty() {
                        return Err(ArgumentError::EmptyValue(keys[slot]));
                    }
                    if read.values[slot].replace(value).is_some() {
                        return Err(ArgumentError::RepeatedKey(keys[slot]));
                    }
                }
            }
        }
        Ok(read)
    }
}

pub fn unexpected(words: &str) -> ArgumentError {
    ArgumentError::Unexpected(words.to_owned())
}

/// A number of 1 or more. A huge one becomes `usize::MAX`.
pub fn count(input: &str, what: &'static str) -> Checked<usize> {
    let number = integer(input)?;
    if number.is_negative() || number.index() == 0 {
        return Err(ArgumentError::NotPositive { what, text: input.to_owned() });
    }
    Ok(number.index())
}
