//! Openings from a user's file: the moves of one on each line.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::error::OpeningsError;
use super::list::Openings;
use crate::engine::game::Rules;
use crate::engine::notation::{Entry, FileError, Hints, Notation, PositionFile, Purpose};
use crate::tools::job::path_name;
use crate::tools::record::OpeningsLabel;

pub fn load(path: &Path, rules: Rules, notation: Option<Notation>) -> Result<Openings, OpeningsError> {
    let name = path_name(path);
    read(&name, File::open(path).map_err(|cause| unreadable(&name, cause))?, rules, notation)
}

fn unreadable(name: &str, cause: impl Into<FileError>) -> OpeningsError {
    OpeningsError::Unreadable { name: name.to_owned(), cause: cause.into() }
}

/// One bad line refuses the file, as a match without that opening would be another match.
pub fn read(name: &str, input: impl Read, rules: Rules, notation: Option<Notation>) -> Result<Openings, OpeningsError> {
    let hints = Hints::new(rules, notation);
    let mut file = PositionFile::open(input, hints, Purpose::Openings).map_err(|cause| unreadable(name, cause))?;
    let (mut openings, mut seen) = (Openings::default(), HashSet::new());
    for entry in file.entries() {
        let Entry { line, game, .. } = entry.map_err(|cause| unreadable(name, cause))?;
        let refused = |cause| OpeningsError::Line { name: name.to_owned(), line, cause };
        let game = game.map_err(|cause| refused(cause.into()))?;
        if seen.insert(game.board().digest()) {
            openings.add(&game).map_err(|cause| refused(cause.into()))?;
        }
    }
    if openings.count() == 0 {
        return Err(OpeningsError::Empty { name: name.to_owned() });
    }
    Ok(Openings { label: OpeningsLabel::Named(format!("file:{:016x}", digest(&openings))), ..openings })
}

/// FNV-1a, on whole numbers. Records hold it, so it must never change.
fn digest(openings: &Openings) -> u64 {
    let numbers =
        openings.moves.iter().map(|&number| u64::from(number)).chain(openings.ends.iter().map(|&end| end.into()));
    numbers.fold(0xcbf2_9ce4_8422_2325, |hash, number| (hash ^ number).wrapping_mul(0x0100_0000_01b3))
}
