//! Opening a user's file of positions, and suites, which are such files that grow.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::console::{Input, cannot_read, cannot_write, note};
use crate::game::{Game, Kind, Rules};
use crate::notation::{Entry, Hints, Notation, PositionFile, Purpose, rules_words, suite_comment};
use crate::os::save_atomically;
use crate::output::check_no_input;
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
    /// They have been reported on stderr.
    pub bad_lines: usize,
}

impl Suite {
    pub fn read(path: &Path, rules: Rules, notation: Option<Notation>) -> anyhow::Result<Self> {
        let (name, mut file) = open(Input::open(path)?, Hints { rules: Some(rules), notation }, Purpose::Questions)?;
        let (mut suite, mut seen) = (Self { games: Vec::new(), bad_lines: 0 }, HashSet::new());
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
        Ok(suite)
    }
}

/// A suite to add to. Making one reads the file, so that a wrong one is refused before any work is done.
pub struct GrowingSuite<'a> {
    path: &'a Path,
    notation: Notation,
    seen: HashSet<u64>,
    addition: String,
    added: usize,
}

impl<'a> GrowingSuite<'a> {
    /// It must be none of the `inputs`.
    pub fn new(path: &'a Path, rules: Rules, notation: Option<Notation>, inputs: &[PathBuf]) -> anyhow::Result<Self> {
        let addition = suite_comment(rules, Notation::Moves);
        let mut suite = Self { path, notation: Notation::Moves, seen: HashSet::new(), addition, added: 0 };
        check_no_input(path, inputs).with_context(|| cannot_write(path))?;
        if path.is_file() && path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            suite.read(rules, notation).with_context(|| format!("nothing is added to {}", path_name(path)))?;
        }
        Ok(suite)
    }

    fn read(&mut self, rules: Rules, notation: Option<Notation>) -> anyhow::Result<()> {
        let mut file =
            PositionFile::open(File::open(self.path)?, Hints { rules: Some(rules), notation }, Purpose::Questions)?;
        for entry in file.entries() {
            let Entry { line, game, .. } = entry?;
            self.seen
                .insert(game.with_context(|| format!("it is no suite of positions: line {line}"))?.board().digest());
            ensure!(self.seen.len() <= MAX_SUITE, "it holds more than {MAX_SUITE} positions");
        }
        ensure!(!file.is_table(), "it is a table, whose other columns would be missing");
        ensure!(
            file.names_rules || rules == Rules::standard(Kind::ConnectFour),
            "it names no rules, so it is for standard Connect Four; if it is not, begin it with the line `# rules: {}`",
            rules_words(rules)
        );
        if let Some(notation) = file.notation() {
            ensure!(notation.can_write(rules), "it is in `{notation}`, which cannot name every move of this board");
            (self.notation, self.addition) = (notation, String::new());
        }
        Ok(())
    }

    /// `describe` gets the notation that it should name moves in.
    pub fn add(&mut self, game: &Game, describe: impl FnOnce(Notation) -> String) {
        if self.seen.len() < MAX_SUITE && self.seen.insert(game.board().digest()) {
            self.addition += &format!("{}  # {}\n", self.notation.write(game), printable(&describe(self.notation)));
            self.added += 1;
        }
    }

    pub fn save(self) -> anyhow::Result<()> {
        let path = self.path;
        if path.is_file() {
            let file = OpenOptions::new().read(true).write(true).open(path);
            let appended = file.and_then(|file| TextFile::continued(file, false)?.append(self.addition.as_bytes()));
            appended.with_context(|| cannot_write(path))?;
        } else {
            save_atomically(path, self.addition.as_bytes()).with_context(|| cannot_write(path))?;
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
