//! Openings from a user's file: the moves of one on each line.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::{Openings, fingerprint};
use crate::game::Rules;
use crate::notation::read_moves;
use crate::text::{LineReader, path_name};

pub fn load(path: &Path, rules: Rules) -> Result<Openings, String> {
    let name = path_name(path);
    read(&name, File::open(path).map_err(|error| unreadable(&name, &error))?, rules)
}

fn unreadable(name: &str, error: &io::Error) -> String {
    format!("cannot read {name}: {error}; --openings takes none, random:N, balanced:N or a file")
}

pub fn read(name: &str, input: impl Read, rules: Rules) -> Result<Openings, String> {
    let mut lines = LineReader::new(input);
    let (mut openings, mut seen) = (Openings::default(), HashSet::new());
    while let Some(line) = lines.next_line().map_err(|error| unreadable(name, &error))? {
        let refused = |cause: &str| format!("{name}:{}: {cause}", line.number);
        let text = line.content().ok_or_else(|| refused("the line is longer than 64 KiB"))?;
        if text.contains(|symbol: char| symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER) {
            return Err(refused("this is binary data, not text; an opening is a line of move numbers, as in `3 3 4`"));
        }
        if text.is_empty() {
            continue;
        }
        let game = read_moves(rules, &text).map_err(|cause| refused(&cause.to_string()))?;
        game.turn().ok_or_else(|| refused("this opening ends the game"))?;
        if seen.insert(fingerprint(&game)) {
            openings.add(&game).map_err(|cause| refused(&cause))?;
        }
    }
    if openings.count() == 0 {
        return Err(format!("{name} holds no opening; write the moves of one on each line, as in `3 3 4`"));
    }
    Ok(Openings { label: format!("file:{:016x}", digest(&openings)), ..openings })
}

/// FNV-1a, on whole numbers. Records hold it, so it must never change.
fn digest(openings: &Openings) -> u64 {
    let numbers =
        openings.moves.iter().map(|&number| u64::from(number)).chain(openings.ends.iter().map(|&end| end.into()));
    numbers.fold(0xcbf2_9ce4_8422_2325, |hash, number| (hash ^ number).wrapping_mul(0x0100_0000_01b3))
}
