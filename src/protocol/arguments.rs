//! What follows a command's name, checked. An error is the cause, in words.

use super::grammar::{self, Argument, Integer};
use crate::text::quoted;

pub type Checked<T> = Result<T, String>;

/// Plain words, and a value for some of the `N` keys that a command knows.
pub struct Arguments<'a, const N: usize> {
    pub words: Vec<&'a str>,
    pub values: [Option<&'a str>; N],
}

impl<'a, const N: usize> Arguments<'a, N> {
    /// Reads words followed by settings, each of `keys` at most once.
    pub fn read(input: &'a str, keys: [&str; N]) -> Checked<Self> {
        let mut read = Self { words: Vec::new(), values: [None; N] };
        for argument in grammar::as_arguments(input) {
            match argument {
                Argument::Word(word) if read.values.iter().any(Option::is_some) => return Err(unexpected(word)),
                Argument::Word(word) => read.words.push(word),
                Argument::KeyValue(key, value) => {
                    let Some(slot) = keys.iter().position(|known| known.eq_ignore_ascii_case(key)) else {
                        return Err(format!("{} is not a key (the keys: {})", quoted(key), keys.join(", ")));
                    };
                    if value.is_empty() {
                        return Err(format!("{} has no value", keys[slot]));
                    }
                    if read.values[slot].replace(value).is_some() {
                        return Err(format!("{} is given twice", keys[slot]));
                    }
                }
            }
        }
        Ok(read)
    }
}

pub fn unexpected(words: &str) -> String {
    format!("{} is not expected here", quoted(words))
}

#[inline]
pub fn integer(input: &str) -> Checked<Integer<'_>> {
    grammar::as_integer(input).ok_or_else(|| why_no_integer(input))
}

#[cold]
fn why_no_integer(input: &str) -> String {
    match input.split_once(' ') {
        _ if input.is_empty() => "a number is missing".to_owned(),
        Some((first, rest)) if grammar::as_integer(first).is_some() => unexpected(rest.trim_start()),
        _ => format!("{} is not a whole number", quoted(input)),
    }
}

pub fn integers(input: &str) -> Checked<Vec<Integer<'_>>> {
    grammar::as_integers(input).ok_or_else(|| {
        let mut words = input.split([' ', ',', '(', ')']).filter(|word| !word.is_empty());
        match words.find_map(|word| integer(word).err()) {
            Some(cause) => cause,
            None => format!("{} has a stray comma or parenthesis", quoted(input)),
        }
    })
}

/// A number of 1 or more. A huge one is as good as endless.
pub fn count(input: &str, what: &str) -> Checked<usize> {
    let number = integer(input)?;
    if number.is_negative() || number.index() == 0 {
        return Err(format!("{what} must be 1 or more, not {}", quoted(input)));
    }
    Ok(number.index())
}
