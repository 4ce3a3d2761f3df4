//! One line of a file, in a known notation: a position, and perhaps its score.

use super::super::{Notation, NotationError, Purpose, grammar};
use crate::game::{Game, Rules};
use crate::search::{Score, win_at};

/// A line that has been read.
pub struct Parsed<'a> {
    /// The start of the line, which is the position without a score.
    pub text: &'a str,
    pub game: Game,
    pub score: Option<Score>,
}

/// Reads a position, and after it perhaps a score, where that cannot be taken for a part of the position.
pub fn read_line(notation: Notation, line: &str, rules: Rules, purpose: Purpose) -> Result<Parsed<'_>, NotationError> {
    let split = line.rsplit_once(' ').filter(|&(text, word)| match notation {
        Notation::Digits | Notation::Digits0 => {
            !text.trim_end().contains(' ') && (text.len() > 1 || text == "-" || purpose.is_solving())
        }
        Notation::Moves => purpose == Purpose::Checking,
        _ => {
            !text.trim_end().ends_with(',')
                && grammar::as_integer(word).is_some()
                && notation.read(text.trim_end(), rules).is_ok()
        }
    });
    let text = split.map_or(line, |(text, _)| text.trim_end());
    let (game, max) = (notation.read(text, rules)?, win_at(rules.cell_count(), 1));
    let read_score = |word: &str| {
        let score = word.parse().ok().filter(|score| (-max..=max).contains(score));
        score.ok_or_else(|| NotationError::Score { word: word.to_owned(), max })
    };
    Ok(Parsed { text, game, score: split.map(|(_, word)| read_score(word)).transpose()? })
}
