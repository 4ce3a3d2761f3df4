//! What `report`, `replay` and `review` share: reading games, from match records or other tools' files.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use tempfile::{NamedTempFile, TempPath};

use super::console::{Input, cannot_read, note, warn};
use super::exit::Exit;
use super::progress::progress_bar;
use crate::import::{FileKind, Flaw, Import, sniff};
use crate::notation::Hints;
use crate::os::file_id;
use crate::record::{GameIndex, Header, PlayedGame, Records, Survey};

pub const FILES_HELP: &str =
    "The records of one match, or Kaggle episodes, move scripts, .psq files or lines of moves; `-` is stdin";
pub const POOL_HELP: &str = "Take the records of several matches together, and join their bots by name";

#[derive(Clone, Copy)]
pub struct GameFiles<'a> {
    pub paths: &'a [PathBuf],
    pub hints: Hints,
    /// Whether records may be of several matches.
    pub is_pool: bool,
}

pub trait GameSink: FnMut(&Header, PlayedGame) -> anyhow::Result<()> {}
impl<F: FnMut(&Header, PlayedGame) -> anyhow::Result<()>> GameSink for F {}

pub struct GamesRead {
    pub header: Header,
    pub game_index: GameIndex,
    /// A failure if a line or a game could not be read, which has been reported on stderr.
    pub exit: Exit,
}

pub fn warn_of_torn_line(name: &str, line: u64) {
    warn(format_args!("{name}:{line}: the last line is torn, so it is dropped"));
}

impl GameFiles<'_> {
    /// Records are merged and streamed. Other files are read whole first, as they bring new players.
    pub fn read(self, mut take: impl GameSink) -> anyhow::Result<GamesRead> {
        let (mut records, mut survey, mut surveyed) = (Records::default(), Survey::default(), Vec::new());
        let (mut import, mut exit, mut are_records) = (Import::default(), Exit::Success, None);
        let mut seen = HashSet::new();
        for path in self.paths.iter().filter(|path| file_id(path).is_none_or(|id| seen.insert(id))) {
            let Input { name, reader } = Input::open(path)?;
            let (kind, reader) = sniff(reader).with_context(|| cannot_read(&name))?;
            let is_record = kind == FileKind::Record;
            let is_mixed = kind != FileKind::Unknown && *are_records.get_or_insert(is_record) != is_record;
            ensure!(!is_mixed, "{name}: match records and other files of games cannot be read together");
            let torn = if is_record && self.is_pool {
                let stored = StoredInput::new(name.clone(), path, reader).with_context(|| cannot_read(&name))?;
                let progress = progress_bar(None, "games surveyed");
                let torn = survey.read(&name, stored.open()?, || progress.inc(1))?;
                surveyed.push(stored);
                torn
            } else if is_record {
                records.read(&name, reader, &mut take)?
            } else {
                let report = |Flaw { line, cause }| {
                    exit = Exit::Failure;
                    note(format_args!("{name}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default()));
                };
                import.read(&name, reader, kind, self.hints, report).with_context(|| cannot_read(&name))?;
                None
            };
            torn.inspect(|&line| warn_of_torn_line(&name, line));
        }
        if let Some(mut pool) = survey.into_pool()? {
            surveyed.iter().try_for_each(|stored| pool.read(&stored.name, stored.open()?, &mut take))?;
            return Ok(GamesRead { header: pool.header, game_index: pool.game_index, exit });
        }
        let Some(header) = records.header().cloned().or_else(|| import.header()) else {
            bail!("no game could be read")
        };
        import.games.into_iter().try_for_each(|game| take(&header, game))?;
        Ok(GamesRead { header, game_index: records.game_index, exit })
    }

    /// The same, with a count of the games on a terminal.
    pub fn read_with_progress(self, mut take: impl GameSink) -> anyhow::Result<GamesRead> {
        let progress = progress_bar(None, "games read");
        self.read(|header, game| {
            progress.inc(1);
            take(header, game)
        })
    }

    /// With no index, there must be only one game.
    pub fn find_game(self, index: Option<u64>) -> anyhow::Result<(GamesRead, PlayedGame)> {
        let (mut found, mut indexes) = (None, None);
        let read = self.read_with_progress(|_, game| {
            let (lowest, highest) = indexes.unwrap_or((u64::MAX, 0));
            indexes = Some((lowest.min(game.index), highest.max(game.index)));
            found = found.take().or(index.is_none_or(|index| index == game.index).then_some(game));
            Ok(())
        })?;
        let range = indexes.map_or("it has no games".to_owned(), |(lowest, highest)| {
            format!("its indexes run from {lowest} to {highest}")
        });
        let found = found.filter(|_| index.is_some() || indexes.is_some_and(|(lowest, highest)| lowest == highest));
        let cause = index
            .map_or("name a game's index after the file".to_owned(), |index| format!("the record has no game {index}"));
        Ok((read, found.with_context(|| format!("{cause}; {range}"))?))
    }
}

/// An input that gives the same bytes each time that it is opened, though a match may still be adding to it.
struct StoredInput {
    name: String,
    path: PathBuf,
    length: u64,
    /// What came through a pipe is kept here.
    _copy: Option<TempPath>,
}

impl StoredInput {
    fn new(name: String, path: &Path, mut reader: impl Read) -> io::Result<Self> {
        if path != "-" && path.is_file() {
            return Ok(Self { name, path: path.to_owned(), length: path.metadata()?.len(), _copy: None });
        }
        let mut copy = NamedTempFile::new()?;
        let length = io::copy(&mut reader, &mut copy)?;
        Ok(Self { name, path: copy.path().to_owned(), length, _copy: Some(copy.into_temp_path()) })
    }

    fn open(&self) -> anyhow::Result<impl Read + use<>> {
        Ok(File::open(&self.path).with_context(|| cannot_read(&self.name))?.take(self.length))
    }
}
