//! A whole game on each line, in any notation that has moves.

use std::io::Read;

use super::{Flaw, ForeignGame, ImportError, Take};
use crate::engine::game::Rules;
use crate::engine::notation::{Entry, Hints, PositionFile, Purpose, grammar};

/// A file is refused if so many of its first lines hold single moves and no game.
const LINES_LOOKED_AT: usize = 1000;

pub fn read(input: impl Read, hints: Hints, take: Take<'_>) -> Result<(), ImportError> {
    let mut file = PositionFile::open(input, hints, Purpose::Games)?;
    let (rules, mut entries, mut first) = (file.rules, file.entries(), Vec::new());
    let may_be_game = |entry: &Entry| entry.game.is_ok() && !is_one_move(entry, rules);
    while first.len() < LINES_LOOKED_AT
        && !first.last().is_some_and(may_be_game)
        && let Some(entry) = entries.next()
    {
        first.push(entry?);
    }
    let single_moves = first.iter().filter(|entry| is_one_move(entry, rules)).count();
    if single_moves > 1 && !first.last().is_some_and(may_be_game) && hints.notation.is_none() {
        return Err(ImportError::MoveOnEachLine);
    }
    first.into_iter().map(Ok).chain(entries).try_for_each(|entry| {
        let Entry { line, game, notation, .. } = entry?;
        take(
            game.map(|game| ForeignGame::new(game, Some(line), notation)).map_err(|cause| Flaw::new(Some(line), cause)),
        )
    })
}

/// Gomoku's programs write a move as `x,y,ms`.
fn is_one_move(Entry { text, game, .. }: &Entry, rules: Rules) -> bool {
    let is_triple = || !text.contains(' ') && grammar::as_integers(text).is_some_and(|numbers| numbers.len() == 3);
    game.as_ref().is_ok_and(|game| game.moves().len() == 1) || rules.is_gomoku() && is_triple()
}
