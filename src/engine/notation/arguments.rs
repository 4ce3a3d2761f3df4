//! Words followed by `key=value` pairs, as in commands and in rules.

use super::grammar::{self, Argument};
use crate::engine::text::quoted;

#[derive(Debug, thiserror::Error)]
pub enum SyntaxError {
    #[error("{} is not expected here", quoted(.0))]
    Unexpected(String),
    #[error("{} is not a key (the keys: {})", quoted(.0), .1.join(", "))]
    UnknownKey(String, &'static [&'static str]),
    #[error("{0} has no value")]
    EmptyValue(&'static str),
    #[error("{0} is given twice")]
    RepeatedKey(&'static str),
}

/// Plain words, and a value for some of the `N` keys that a command knows.
pub struct Arguments<'a, const N: usize> {
    pub words: Vec<&'a str>,
    pub values: [Option<&'a str>; N],
}

impl<'a, const N: usize> Arguments<'a, N> {
    /// Reads words followed by `key=value` pairs, each of `keys` at most once.
    pub fn read(input: &'a str, keys: &'static [&'static str; N]) -> Result<Self, SyntaxError> {
        let mut read = Self { words: Vec::new(), values: [None; N] };
        for argument in grammar::as_arguments(input) {
            match argument {
                Argument::Word(word) if read.values.iter().any(Option::is_some) => {
                    return Err(SyntaxError::Unexpected(word.to_owned()));
                }
                Argument::Word(word) => read.words.push(word),
                Argument::KeyValue(key, value) => {
                    let Some(slot) = keys.iter().position(|known| known.eq_ignore_ascii_case(key)) else {
                        return Err(SyntaxError::UnknownKey(key.to_owned(), keys));
                    };
                    if value.is_empty() {
                        return Err(SyntaxError::EmptyValue(keys[slot]));
                    }
                    if read.values[slot].replace(value).is_some() {
                        return Err(SyntaxError::RepeatedKey(keys[slot]));
                    }
                }
            }
        }
        Ok(read)
    }
}
