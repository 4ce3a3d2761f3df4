//! Openings from a user's file: the moves of one on each line.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::error::LineError;
use super::{Openings, OpeningsError, fingerprint};
use crate::game::{Game, Rules};
use crate::notation::read_moves;
use crate::text::{Line, LineReader, path_name};

pub fn load(path: &Path, rules: Rules) -> Result<Openings, OpeningsError> {
    let name = path_name(path);
    read(&name, File::open(path).map_err(|cause| unreadable(&name, cause))?, rules)
}

fn unreadable(name: &str, cause: io::Error) -> OpeningsError {
    OpeningsError::Unreadable { name: name.to_owned(), cause }
}

pub fn read(name: &str, input: impl Read, rules: Rules) -> Result<Openings, OpeningsError> {
    let mut lines = LineReader::new(input);
    let (mut openings, mut seen) = (Openings::default(), HashSet::new());
    while let Some(line) = lines.next_line().map_err(|cause| unreadable(name, cause))? {
        let refused = |cause| OpeningsError::Line { name: name.to_owned(), line: line.number, cause };
        if let Some(game) = read_line(&line, rules).map_err(refused)?.filter(|game| seen.insert(fingerprint(game))) {
            openings.add(&game).map_err(|cause| refused(cause.into()))?;
        }
    }
    if openings.count() == 0 {
        return Err(OpeningsError::Empty { name: name.to_owned() });
    }
    Ok(Openings { label: format!("file:{:016x}", digest(&openings)), ..openings })
}

/// Returns nothing for an empty or comment line.
fn read_line(line: &Line<'_>, rules: Rules) -> Result<Option<Game>, LineError> {
    let text = line.content().ok_or(LineError::TooLong)?;
    if text.contains(|symbol: char| symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER) {
        return Err(LineError::Binary);
    }
    if text.is_empty() {
        return Ok(None);
    }
    let game = read_moves(rules, &text)?;
    game.turn().ok_or(LineError::GameOver)?;
    Ok(Some(game))
}

/// FNV-1a, on whole numbers. Records hold it, so it must never change.
fn digest(openings: &Openings) -> u64 {
    let numbers =
        openings.moves.iter().map(|&number| u64::from(number)).chain(openings.ends.iter().map(|&end| end.into()));
    numbers.fold(0xcbf2_9ce4_8422_2325, |hash, number| (hash ^ number).wrapping_mul(0x0100_0000_01b3))
}
