//! The first position or game in a pasted text, of any kind that inarow reads from a file.

use super::error::RequestError;
use crate::game::{Game, Rules};
use crate::import::{FileKind, Import, sniff};
use crate::notation::{Hints, Notation, NotationError, PositionFile, Purpose, grammar, new_command, with_history};
use crate::record::{RecordError, Records};
use crate::text::Line;

/// It has `rules` unless the text names others. Also returns how many the text holds.
pub fn read(text: &str, rules: Rules, notation: Option<Notation>) -> Result<(Game, usize), RequestError> {
    let named =
        PositionFile::open(text.as_bytes(), Hints::default(), Purpose::Games).ok().filter(|file| file.names_rules);
    let hints = Hints::new(named.map_or(rules, |file| file.rules), notation);
    let found = match sniff(text.as_bytes()).map_err(RequestError::other)?.0 {
        _ if text.trim().is_empty() => None,
        FileKind::Record => from_record(text)?,
        FileKind::Script => from_script(text, hints, rules)?,
        kind @ (FileKind::Episode | FileKind::Psq | FileKind::Sgf) => imported(text, kind, hints)?,
        FileKind::Lines | FileKind::Unknown => match from_lines(text, hints, Purpose::Solving) {
            Err(RequestError::Notation(NotationError::GameOver(_))) => from_lines(text, hints, Purpose::Games)?,
            found => found?,
        },
    };
    found.ok_or(RequestError::other("that text holds no position"))
}

type Found = Result<Option<(Game, usize)>, RequestError>;

fn from_record(text: &str) -> Found {
    let (mut first, mut count) = (None, 0);
    Records::default().read("the text", text.as_bytes(), |header, game| {
        first.get_or_insert_with(|| game.position(header.settings.rules, game.moves.len()));
        count += 1;
        Ok::<(), RecordError>(())
    })?;
    Ok(first.map(|game| (game, count)))
}

fn from_script(text: &str, hints: Hints, rules: Rules) -> Found {
    let searches = |line: &str| {
        let content = Line::new(line.as_bytes()).content().unwrap_or_default();
        ["go", "autoplay"].iter().any(|verb| verb.eq_ignore_ascii_case(grammar::split_verb(&content).0))
    };
    if text.split(['\r', '\n']).any(searches) {
        return Err(RequestError::other("`go` and `autoplay` are not run here; paste the moves that they played"));
    }
    imported(&format!("{}\n{text}", new_command(rules)), FileKind::Script, hints)
}

fn imported(text: &str, kind: FileKind, hints: Hints) -> Found {
    let (mut import, mut first_flaw) = (Import::default(), None);
    import.read("the text", text.as_bytes(), kind, hints, |flaw| _ = first_flaw.get_or_insert(flaw.cause))?;
    first_flaw.map_or(Ok(()), |cause| Err(RequestError::Other(cause)))?;
    let first = import.header().zip(import.games.first());
    Ok(first.map(|(header, game)| (game.position(header.settings.rules, game.moves.len()), import.games.len())))
}

fn from_lines(text: &str, hints: Hints, purpose: Purpose) -> Found {
    let mut file = PositionFile::open(text.as_bytes(), hints, purpose)?;
    let mut entries = file.entries();
    let Some(first) = entries.next().transpose()? else { return Ok(None) };
    Ok(Some((with_history(first.game?)?, 1 + entries.map_while(Result::ok).count())))
}
