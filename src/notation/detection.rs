//! Which notation some lines are in, when nothing says so.

use super::{FileError, Notation, NotationError, Purpose, grammar};
use crate::game::{Game, Rules};
use crate::search::{Score, win_at};

/// A line that has been read.
pub struct Reading<'a> {
    /// The position as it was written, without a score.
    pub text: &'a str,
    pub game: Game,
    pub score: Option<Score>,
}

/// Reads a position, and after it perhaps a score, where that cannot be taken for a part of the position.
pub fn read_line(notation: Notation, line: &str, rules: Rules, purpose: Purpose) -> Result<Reading<'_>, NotationError> {
    let split = line.rsplit_once(' ').filter(|&(text, word)| match notation {
        Notation::Digits => !text.trim_end().contains(' ') && (text.len() > 1 || text == "-" || purpose.is_solving()),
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
    Ok(Reading { text, game, score: split.map(|(_, word)| read_score(word)).transpose()? })
}

/// The notations that `purpose` can use under `rules`.
pub fn candidates(rules: Rules, purpose: Purpose) -> impl Iterator<Item = Notation> {
    Notation::NAMED.into_iter().map(|(_, notation)| notation).filter(move |&notation| match notation {
        Notation::Digits => rules.has_gravity() || notation.can_write(rules),
        // Without gravity, nothing tells it from `board`.
        Notation::Columns => rules.has_gravity() && purpose != Purpose::Games,
        _ => notation.has_moves() || purpose != Purpose::Games,
    })
}

/// The notation of `lines`, and a warning if it may not be the one that was meant.
pub fn detect(lines: &[&str], rules: Rules, purpose: Purpose) -> Result<(Notation, Option<String>), FileError> {
    let lines = Vec::from_iter(lines.iter().copied().filter(|&line| line != "-"));
    let fitting =
        |notation: Notation| lines.iter().filter(|line| read_line(notation, line, rules, purpose).is_ok()).count();
    let counts = Vec::from_iter(candidates(rules, purpose).map(|notation| (notation, fitting(notation))));
    let most = counts.iter().map(|&(_, count)| count).max().unwrap_or(0);
    let best = Vec::from_iter(counts.iter().filter(|&&(_, count)| count == most).map(|&(notation, _)| notation));
    let is_run_together = || lines.iter().all(|line| !line.contains([' ', ',']));
    let chosen = match purpose {
        // The first release solved every line of digits, whatever stood around it.
        _ if purpose.is_solving()
            && counts.iter().any(|&(notation, count)| notation == Notation::Digits && count > 0) =>
        {
            Notation::Digits
        }
        _ if purpose.is_solving()
            && lines.iter().all(|line| grammar::as_digits(line).is_some())
            && Notation::Digits.can_write(rules) =>
        {
            Notation::Digits
        }
        Purpose::Games if best.contains(&Notation::Digits) && is_run_together() => Notation::Digits,
        _ if most == 0 => likeliest(&lines, rules, purpose),
        Purpose::Openings if best.contains(&Notation::Moves) => Notation::Moves,
        _ if best == [Notation::Board, Notation::Columns] => Notation::Board,
        _ if best.len() > 1 => return Err(FileError::Ambiguous(best)),
        _ => best[0],
    };
    let has_zero = || {
        lines
            .iter()
            .any(|line| grammar::as_integers(line).is_some_and(|list| list.iter().any(|number| number.index() == 0)))
    };
    let doubt = match best.iter().find(|other| matches!(other, Notation::Xy | Notation::Offsets)) {
        _ if chosen != Notation::Moves || most == 0 => None,
        Some(pairs) if !rules.has_gravity() => {
            Some(format!("its numbers are read as one move each, but look like the pairs of the notation `{pairs}`"))
        }
        _ => (purpose.is_solving() && rules.has_gravity() && !has_zero())
            .then(|| "its numbers are read as `moves`, which count from 0".to_owned()),
    };
    Ok((chosen, doubt))
}

/// Where none fits, the one whose complaint is likeliest to help.
fn likeliest(lines: &[&str], rules: Rules, purpose: Purpose) -> Notation {
    let first = lines.first().copied().unwrap_or_default();
    if purpose != Purpose::Games
        && (first.contains(['{', '/']) || grammar::as_fields(first).len() >= rules.cell_count())
    {
        Notation::Board
    } else if grammar::as_cells(first).is_some() {
        Notation::Cells
    } else if grammar::as_pairs(first).is_some() && !rules.has_gravity() {
        if first.contains('-') { Notation::Offsets } else { Notation::Xy }
    } else if purpose == Purpose::Openings
        || first.contains([' ', ',']) && !purpose.is_solving()
        || !Notation::Digits.can_write(rules)
    {
        Notation::Moves
    } else {
        Notation::Digits
    }
}
