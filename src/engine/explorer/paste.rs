//! The first position or game in a pasted text, of any kind that inarow reads from a file.

use super::error::RequestError;
use super::position::play_on;
use crate::engine::game::{Game, Rules};
use crate::engine::import::{FileKind, read_games, sniff};
use crate::engine::notation::{Hints, Notation, PositionFile, Purpose, Symbol, grammar, new_command};
use crate::engine::text::Line;

pub struct Paste {
    /// A board has no moves: none are invented for it.
    pub game: Game,
    /// So many of its moves were given as an opening.
    pub opening: usize,
    /// Of the positions or games in the text.
    pub count: usize,
    /// Whether the side that began is drawn as O or red.
    pub is_swapped: bool,
    pub notation: Notation,
}

/// It has `rules` unless the text names others.
pub fn read(
    text: &str,
    rules: Rules,
    notation: Option<Notation>,
    from_record: &dyn Fn(&str) -> Read,
) -> Result<Paste, RequestError> {
    let named =
        PositionFile::open(text.as_bytes(), Hints::default(), Purpose::Games).ok().filter(|file| file.names_rules);
    let hints = Hints::new(named.map_or(rules, |file| file.rules), notation);
    let found = match sniff(text.as_bytes()).map_err(RequestError::other)?.0 {
        _ if text.trim().is_empty() => None,
        FileKind::Record => from_record(text)?,
        FileKind::Script => from_script(text, hints, rules)?,
        // The mark overrules the character set that the text was in before it was copied.
        FileKind::Sgf => imported(&format!("\u{feff}{}", text.trim_start_matches('\u{feff}')), FileKind::Sgf, hints)?,
        kind @ (FileKind::Episode | FileKind::Psq) => imported(text, kind, hints)?,
        FileKind::Lines | FileKind::Unknown => from_lines(text, hints)?,
    };
    found.ok_or(RequestError::other("that text holds no position"))
}

type Read = Result<Option<Paste>, RequestError>;

fn from_script(text: &str, hints: Hints, rules: Rules) -> Read {
    let searches = |line: &str| {
        let content = Line::new(line.as_bytes()).content().unwrap_or_default();
        ["go", "autoplay"].iter().any(|verb| verb.eq_ignore_ascii_case(grammar::split_verb(&content).0))
    };
    if text.split(['\r', '\n']).any(searches) {
        return Err(RequestError::other("`go` and `autoplay` are not run here; paste the moves that they played"));
    }
    let script = format!("{}\n{text}", new_command(rules));
    let Some(Paste { game, opening, count, .. }) = imported(&script, FileKind::Script, hints)? else {
        return Ok(None);
    };
    // A script's opening is an order of moves that was found for its `position board=`.
    let start = Game::from_board(game.rules(), &game.rewound(opening).board().to_string())?;
    Ok(Some(Paste {
        game: play_on(start, &game.moves()[opening..])?,
        opening: 0,
        count,
        is_swapped: false,
        notation: Notation::Moves,
    }))
}

fn imported(text: &str, kind: FileKind, hints: Hints) -> Read {
    let (mut first, mut first_flaw, mut count) = (None, None, 0);
    read_games(&mut text.as_bytes(), kind, hints, &mut |imported| {
        match imported {
            Ok(game) => (_, count) = (first.get_or_insert(game), count + 1),
            Err(flaw) => _ = first_flaw.get_or_insert(flaw.cause),
        }
        Ok(())
    })?;
    first_flaw.map_or(Ok(()), |cause| Err(RequestError::Other(cause)))?;
    Ok(first.map(|first| Paste {
        game: first.game,
        opening: first.opening,
        count,
        is_swapped: false,
        notation: first.notation,
    }))
}

fn from_lines(text: &str, hints: Hints) -> Read {
    let mut file = PositionFile::open(text.as_bytes(), hints, Purpose::Solving)?;
    let mut entries = file.entries();
    let Some(first) = entries.next().transpose()? else { return Ok(None) };
    let count = entries.try_fold(1, |count, entry| entry.map(|_| count + 1))?;
    let is_swapped = first.signs.is_some_and(Symbol::are_swapped);
    Ok(Some(Paste { game: first.game?, opening: 0, count, is_swapped, notation: first.notation }))
}
