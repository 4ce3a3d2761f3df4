//! Lists of the protocol's move numbers, such as `3 3 4`.

use super::grammar::{self, Integer};
use super::{Notation, NotationError};
use crate::engine::game::{Game, IllegalMove, Refusal, Rules};
use crate::engine::text::quoted;

#[derive(Debug, thiserror::Error)]
pub enum NumberError {
    #[error("a number is missing")]
    Missing,
    #[error("{} is not expected here", quoted(.0))]
    Extra(String),
    #[error("{} is not a whole number", quoted(.0))]
    Malformed(String),
    #[error("{} has a stray comma or parenthesis", quoted(.0))]
    StrayPunctuation(String),
}

#[inline]
pub fn integer(input: &str) -> Result<Integer<'_>, NumberError> {
    grammar::as_integer(input).ok_or_else(|| why_no_integer(input))
}

#[cold]
fn why_no_integer(input: &str) -> NumberError {
    match input.split_once(' ') {
        _ if input.is_empty() => NumberError::Missing,
        Some((first, rest)) if grammar::as_integer(first).is_some() => NumberError::Extra(rest.trim_start().to_owned()),
        _ => NumberError::Malformed(input.to_owned()),
    }
}

pub fn integers(input: &str) -> Result<Vec<Integer<'_>>, NumberError> {
    grammar::as_integers(input).ok_or_else(|| {
        let mut words = input.split([' ', ',', '(', ')', '[', ']']).filter(|word| !word.is_empty());
        words.find_map(|word| integer(word).err()).unwrap_or_else(|| NumberError::StrayPunctuation(input.to_owned()))
    })
}

/// The game after `moves`, from the empty board.
pub fn replay(rules: Rules, moves: &[Integer<'_>]) -> Result<Game, NotationError> {
    Game::from_moves(rules, moves.iter().map(|number| number.index())).map_err(|IllegalMove { index, refusal }| {
        let (text, last) = (moves[index].text().to_owned(), rules.move_count() - 1);
        let advice = match refusal {
            Refusal::OutOfBounds
                if moves.len() == 1 && text.len() > 1 && Notation::Digits.read(&text, rules).is_ok() =>
            {
                format!("; if these digits count from 1, the command is `position digits={text}`")
            }
            Refusal::OutOfBounds if text.len() > 1 && !text.contains('0') && rules.has_gravity() => {
                format!("; moves run from 0 to {last}")
            }
            Refusal::OutOfBounds => format!("; moves run from 0 to {last}, with spaces between"),
            _ => String::new(),
        };
        NotationError::Refused { index, text, refusal, advice }
    })
}
