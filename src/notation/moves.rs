//! Lists of the protocol's move numbers, such as `3 3 4`.

use super::grammar::{self, Integer};
use crate::game::{Game, IllegalMove, Refusal, Rules};
use crate::text::quoted;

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

#[derive(Debug, thiserror::Error)]
pub enum MoveListError {
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error(
        "move {} of the list, {}, cannot be played: {}; moves run from 0 to {last}, with spaces between",
        .index + 1, quoted(.text), Refusal::OutOfBounds.cause()
    )]
    OffTheBoard { index: usize, text: String, last: usize },
    #[error("move {} of the list, {}, cannot be played: {}", .index + 1, quoted(.text), .refusal.cause())]
    Refused { index: usize, text: String, refusal: Refusal },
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
        let mut words = input.split([' ', ',', '(', ')']).filter(|word| !word.is_empty());
        words.find_map(|word| integer(word).err()).unwrap_or_else(|| NumberError::StrayPunctuation(input.to_owned()))
    })
}

/// The game after `moves`, from the empty board.
pub fn replay(rules: Rules, moves: &[Integer<'_>]) -> Result<Game, MoveListError> {
    Game::from_moves(rules, moves.iter().map(|number| number.index())).map_err(|IllegalMove { index, refusal }| {
        let text = moves[index].text().to_owned();
        match refusal {
            Refusal::OutOfBounds => MoveListError::OffTheBoard { index, text, last: rules.move_count() - 1 },
            _ => MoveListError::Refused { index, text, refusal },
        }
    })
}

/// The game after the moves that `text` lists, as `position` reads them.
pub fn read_moves(rules: Rules, text: &str) -> Result<Game, MoveListError> {
    if text.eq_ignore_ascii_case("none") { Ok(Game::new(rules)) } else { replay(rules, &integers(text)?) }
}
