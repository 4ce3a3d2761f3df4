//! A line of moves in one notation, and perhaps its score.

use super::super::kind::is_empty_board;
use super::super::{Notation, NotationError, grammar};
use super::hints::Purpose;
use crate::engine::game::{Game, Rules};
use crate::engine::search::{Score, win_at};

/// Whether `line` is written as moves are, legal or not.
pub fn are_moves(line: &str) -> bool {
    let without_score = line.rsplit_once(' ').filter(|(_, score)| grammar::as_integer(score).is_some());
    [line]
        .into_iter()
        .chain(without_score.map(|(moves, _)| moves.trim_end()))
        .any(|moves| grammar::is_move_list(moves) || is_empty_board(moves))
}

/// Whether `line` is digits alone, with at most a score. `3 3` is not, as it may be two moves.
pub fn are_digits(line: &str, purpose: Purpose) -> bool {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let is_plain = rest.is_empty() || word.len() > 1 || purpose == Purpose::Checking;
    grammar::as_digits(word).is_some() && is_plain && !rest.trim_start().contains(' ')
}

/// The notations with moves that can be told without their names, and those that look like one of them.
pub fn notations(rules: Rules) -> impl Iterator<Item = Notation> {
    let is_usable =
        move |notation: &Notation| notation.has_moves() && (rules.has_gravity() || notation.can_write(rules));
    Notation::NAMED.into_iter().map(|(_, notation)| notation).filter(is_usable)
}

/// The position, and the score after it where that cannot be taken for a part of the position.
pub fn split_score(line: &str, notation: Notation, rules: Rules, purpose: Purpose) -> (&str, Option<&str>) {
    let split =
        line.rsplit_once(' ').map(|(text, word)| (text.trim_end(), word)).filter(|&(text, word)| match notation {
            Notation::Digits | Notation::Digits0 => {
                !text.contains(' ') && (text.len() > 1 || text == "-" || purpose.is_solving())
            }
            Notation::Moves | Notation::Moves1 => purpose == Purpose::Checking || is_empty_board(text),
            _ => !text.ends_with(',') && grammar::as_integer(word).is_some() && notation.read(text, rules).is_ok(),
        });
    split.map_or((line, None), |(text, word)| (text, Some(word)))
}

/// In a notation that nobody has named. The same numbers may be moves or pairs, and their punctuation tells which.
pub fn read_unnamed(text: &str, notation: Notation, rules: Rules) -> Result<Game, NotationError> {
    let game = notation.read(text, rules)?;
    let has_several_pairs = || grammar::as_pairs(text).is_some_and(|pairs| pairs.len() > 1);
    let are_cells = || [Notation::Xy, Notation::Offsets].iter().any(|pairs| pairs.read(text, rules).is_ok());
    let is_even = || grammar::is_evenly_separated(text);
    match notation {
        Notation::Moves | Notation::Moves1
            if has_several_pairs() && !is_even() && (!rules.has_gravity() || are_cells()) =>
        {
            Err(NotationError::Pairs(text.to_owned()))
        }
        Notation::Xy | Notation::Xy1 | Notation::Offsets
            if rules.has_gravity() && has_several_pairs() && is_even() && !text.contains('-') =>
        {
            Err(NotationError::Syntax(text.to_owned(), notation))
        }
        _ => Ok(game),
    }
}

/// Whether any notation reads `line` as legal moves.
pub fn fit(line: &str, rules: Rules, purpose: Purpose) -> bool {
    notations(rules).any(|notation| {
        let (text, score) = split_score(line, notation, rules, purpose);
        score.is_none_or(|word| read_score(word, rules).is_ok()) && read_unnamed(text, notation, rules).is_ok()
    })
}

/// For a line that fits no notation, the one whose complaint is likeliest to help.
pub fn likeliest(line: &str, rules: Rules, purpose: Purpose) -> Notation {
    let is_list = line.contains([' ', ',']) && (!purpose.is_solving() || line.split([' ', ',']).count() > 2);
    if grammar::as_cells(line).is_some() {
        Notation::Cells
    } else if grammar::as_pairs(line).is_some() && !rules.has_gravity() {
        if line.contains('-') { Notation::Offsets } else { Notation::Xy }
    } else if purpose == Purpose::Openings || is_list || !Notation::Digits.can_write(rules) {
        Notation::Moves
    } else {
        Notation::Digits
    }
}

pub fn read_score(word: &str, rules: Rules) -> Result<Score, NotationError> {
    let max = win_at(rules.cell_count(), 1);
    let score = word.parse().ok().filter(|score| (-max..=max).contains(score));
    score.ok_or_else(|| NotationError::Score { word: word.to_owned(), max })
}
