//! Suites: files of positions to ask about, which grow by a bot's mistakes.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::path::{Path, PathBuf};

use super::Grade;
use crate::engine::game::{Game, Kind, Rules};
use crate::engine::notation::{
    Entry, FileError, Hints, Notation, NotationError, PositionFile, Purpose, rules_words, suite_comment,
};
use crate::engine::text::{counted, printable};
use crate::tools::job::{AccessError, Input, Monitor, cannot_read, cannot_write, path_name};
use crate::tools::os::{LineFile, save_atomically};
use crate::tools::output::check_no_input;

pub const MAX_SUITE: usize = 100_000;

#[derive(Debug, thiserror::Error)]
enum SuiteError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("it holds more than {MAX_SUITE} positions")]
    TooMany,
    #[error("it is no suite of positions: line {0}")]
    Line(u64, #[source] NotationError),
    #[error("it is a table, whose other columns would be missing")]
    Table,
    #[error("it names no rules, so it is for standard Connect Four; if it is not, begin it with the line `# rules: {}`", rules_words(*.0))]
    NoRules(Rules),
    #[error("it is in `{0}`, which cannot name every move of this board")]
    Notation(Notation),
}

/// Each position once.
pub fn read_suite(path: &Path, hints: Hints, monitor: &dyn Monitor) -> Result<Vec<Game>, AccessError> {
    let (Input { name, reader, .. }, mut games, mut seen) = (Input::open(path)?, Vec::new(), HashSet::new());
    for entry in PositionFile::open(reader, hints, Purpose::Questions).map_err(cannot_read(&name))?.entries() {
        let Entry { line, game, .. } = entry.map_err(cannot_read(&name))?;
        match game {
            Ok(game) => games.extend(seen.insert(game.board().digest()).then_some(game)),
            Err(cause) => monitor.reject(format_args!("{name}:{line}: {cause}")),
        }
        if games.len() > MAX_SUITE {
            return Err(cannot_read(&name)(SuiteError::TooMany));
        }
    }
    Ok(games)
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
    pub fn new(
        path: &'a Path,
        rules: Rules,
        notation: Option<Notation>,
        inputs: &[PathBuf],
    ) -> Result<Self, AccessError> {
        let addition = suite_comment(rules, Notation::Moves);
        let mut suite = Self { path, notation: Notation::Moves, seen: HashSet::new(), addition, added: 0 };
        check_no_input(path, inputs).map_err(cannot_write(path))?;
        if path.is_file() && path.metadata().is_ok_and(|metadata| metadata.len() > 0) {
            let what = format!("nothing is added to {}", path_name(path));
            suite.read(rules, notation).map_err(|cause| AccessError { what, source: cause.into() })?;
        }
        Ok(suite)
    }

    fn read(&mut self, rules: Rules, notation: Option<Notation>) -> Result<(), SuiteError> {
        let input = File::open(self.path).map_err(FileError::Io)?;
        let mut file = PositionFile::open(input, Hints::new(rules, notation), Purpose::Questions)?;
        for entry in file.entries() {
            let Entry { line, game, .. } = entry?;
            self.seen.insert(game.map_err(|cause| SuiteError::Line(line, cause))?.board().digest());
            if self.seen.len() > MAX_SUITE {
                return Err(SuiteError::TooMany);
            }
        }
        match file.notation() {
            _ if file.is_table() => return Err(SuiteError::Table),
            _ if !file.names_rules && rules != Rules::standard(Kind::ConnectFour) => {
                return Err(SuiteError::NoRules(rules));
            }
            Some(notation) if !notation.can_write(rules) => return Err(SuiteError::Notation(notation)),
            Some(notation) => (self.notation, self.addition) = (notation, String::new()),
            None => {}
        }
        Ok(())
    }

    pub fn add_wrong_answers(&mut self, Grade { bot, rules, answers, .. }: &Grade) {
        for answer in answers.iter().filter(|answer| answer.is_wrong()) {
            let Ok(game) = Game::from_moves(*rules, answer.moves.iter().copied()) else { continue };
            self.add(&game, |notation| format!("{bot} {}", answer.describe(&game, notation)));
        }
    }

    /// `describe` gets the notation that it should name moves in.
    pub fn add(&mut self, game: &Game, describe: impl FnOnce(Notation) -> String) {
        if self.seen.len() < MAX_SUITE && self.seen.insert(game.board().digest()) {
            self.addition += &format!("{}  # {}\n", self.notation.write(game), printable(&describe(self.notation)));
            self.added += 1;
        }
    }

    pub fn save(self, monitor: &dyn Monitor) -> Result<(), AccessError> {
        let path = self.path;
        if path.is_file() {
            let file = OpenOptions::new().read(true).write(true).open(path);
            let appended =
                file.and_then(|file| LineFile::continued(path, file, false)?.append(self.addition.as_bytes()));
            appended.map_err(cannot_write(path))?;
        } else {
            save_atomically(path, self.addition.as_bytes()).map_err(cannot_write(path))?;
        }
        let full = if self.seen.len() >= MAX_SUITE { ", which is the most that a suite holds" } else { "" };
        monitor.note(format_args!(
            "{}: {} added, {} in all{full}",
            path_name(path),
            counted(self.added, "position"),
            self.seen.len()
        ));
        Ok(())
    }
}
