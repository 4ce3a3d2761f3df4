//! Opening a user's file of positions, and suites, which are such files that grow.

use std::collections::HashSet;
use std::fs::OpenOptions;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};

use super::console::{Input, cannot_read, cannot_write, note};
use super::flags::OutputFile;
use crate::game::{Game, Rules};
use crate::notation::{Entry, Hints, Notation, PositionFile, Purpose, header_comment};
use crate::text::{TextFile, counted, path_name, printable};

pub const MAX_SUITE: usize = 100_000;

pub type OpenFile = PositionFile<Box<dyn Read + Send>>;

pub fn open(Input { name, reader }: Input, hints: Hints, purpose: Purpose) -> anyhow::Result<(String, OpenFile)> {
    let file = PositionFile::open(reader, hints, purpose).with_context(|| cannot_read(&name))?;
    Ok((name, file))
}

pub struct Suite {
    /// Each position once.
    pub games: Vec<Game>,
    pub notation: Notation,
    /// They have been reported on stderr.
    pub bad_lines: usize,
}

impl Suite {
    pub fn read(path: &Path, rules: Rules, notation: Option<Notation>) -> anyhow::Result<Self> {
        let (name, mut file) = open(Input::open(path)?, Hints { rules: Some(rules), notation }, Purpose::Questions)?;
        let (mut suite, mut seen) =
            (Self { games: Vec::new(), notation: Notation::Moves, bad_lines: 0 }, HashSet::new());
        for entry in file.entries() {
            let Entry { line, game, .. } = entry.with_context(|| cannot_read(&name))?;
            match game {
                Ok(game) => suite.games.extend(seen.insert(game.board().digest()).then_some(game)),
                Err(cause) => {
                    suite.bad_lines += 1;
                    note(format_args!("{name}:{line}: {cause}"));
                }
            }
            ensure!(suite.games.len() <= MAX_SUITE, "{name} holds more than {MAX_SUITE} positions");
        }
        Ok(Self { notation: file.notation().unwrap_or_default(), ..suite })
    }
}

/// A suite to add to. Making one reads the file, so that a wrong one is refused before any work is done.
pub struct GrowingSuite<'a> {
    file: &'a OutputFile,
    notation: Notation,
    seen: HashSet<u64>,
    addition: String,
    added: usize,
}

impl<'a> GrowingSuite<'a> {
    pub fn new(file: &'a OutputFile, rules: Rules, notation: Option<Notation>) -> anyhow::Result<Self> {
        let path = file.path();
        let existing = path.is_file().then(|| Suite::read(path, rules, notation)).transpose()?;
        ensure!(
            existing.as_ref().is_none_or(|suite| suite.bad_lines == 0 || !suite.games.is_empty()),
            "{} is no suite of positions, so nothing is added to it",
            path_name(path)
        );
        let is_new = path.metadata().map_or(true, |metadata| metadata.len() == 0);
        let notation = existing.as_ref().filter(|_| !is_new).map_or(Notation::Moves, |suite| suite.notation);
        ensure!(
            notation.can_write(rules),
            "{} is in `{notation}`, which cannot name every move of this board",
            path_name(path)
        );
        let seen = HashSet::from_iter(existing.iter().flat_map(|suite| &suite.games).map(|game| game.board().digest()));
        let addition = if is_new { header_comment(rules, notation) } else { String::new() };
        Ok(Self { file, notation, seen, addition, added: 0 })
    }

    /// `describe` gets the notation that it should name moves in.
    pub fn add(&mut self, game: &Game, describe: impl FnOnce(Notation) -> String) {
        if self.seen.len() < MAX_SUITE && self.seen.insert(game.board().digest()) {
            self.addition += &format!("{}  # {}\n", self.notation.write(game), printable(&describe(self.notation)));
            self.added += 1;
        }
    }

    pub fn save(self) -> anyhow::Result<()> {
        let path = self.file.path();
        if path.is_file() {
            let file = OpenOptions::new().read(true).write(true).open(path);
            let appended = file.and_then(|file| TextFile::continued(file, false)?.append(self.addition.as_bytes()));
            appended.with_context(|| cannot_write(path))?;
        } else {
            self.file.save(self.addition.as_bytes())?;
        }
        let full = if self.seen.len() >= MAX_SUITE { ", which is the most that a suite holds" } else { "" };
        note(format_args!(
            "{}: {} added, {} in all{full}",
            path_name(path),
            counted(self.added, "position"),
            self.seen.len()
        ));
        Ok(())
    }
}
