//! Reads the games of several files: match records, or those of other tools.

use std::collections::HashSet;
use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::{NamedTempFile, TempPath};

use super::Import;
use crate::engine::import::{FileKind, Flaw, sniff};
use crate::engine::notation::Hints;
use crate::tools::job::{AccessError, Input, Monitor, cannot_read};
use crate::tools::os::file_id;
use crate::tools::record::{
    GameIndex, GameSample, Header, PlayedGame, PoolError, RecordError, Records, Scoreboard, Survey,
};

#[derive(Clone, Copy)]
pub struct GameFiles<'a> {
    pub paths: &'a [PathBuf],
    pub hints: Hints,
    /// Whether records may be of several matches.
    pub is_pool: bool,
    pub monitor: &'a dyn Monitor,
}

pub struct GamesRead {
    pub header: Header,
    pub game_index: GameIndex,
}

#[derive(Debug, thiserror::Error)]
pub enum GamesError {
    #[error(transparent)]
    Access(#[from] AccessError),
    #[error(transparent)]
    Pool(#[from] PoolError),
    #[error("{0}: match records and other files of games cannot be read together")]
    Mixed(String),
    #[error("no game could be read")]
    Nothing,
    #[error(
        "{}; {}",
        .index.map_or("name a game's index after the file".to_owned(), |index| format!("the record has no game {index}")),
        .range.map_or("it has no games".to_owned(), |[lowest, highest]| format!("its indexes run from {lowest} to {highest}"))
    )]
    NoSuchGame { index: Option<u64>, range: Option<[u64; 2]> },
}

pub fn warn_of_torn_line(monitor: &dyn Monitor, name: &str, line: u64) {
    monitor.warn(format_args!("{name}:{line}: the last line is torn, so it is dropped"));
}

impl GameFiles<'_> {
    /// Records are merged and streamed. Other files are read whole first, as they bring new players.
    pub fn read<E: From<GamesError> + From<RecordError>>(
        self,
        mut take: &mut dyn FnMut(&Header, PlayedGame) -> Result<(), E>,
    ) -> Result<GamesRead, E> {
        let (mut records, mut survey, mut surveyed) = (Records::default(), Survey::default(), Vec::new());
        let (mut import, mut are_records, mut seen) = (Import::default(), None, HashSet::new());
        for path in self.paths.iter().filter(|path| file_id(path).is_none_or(|id| seen.insert(id))) {
            let Input { name, reader, .. } = Input::open(path).map_err(GamesError::from)?;
            let (kind, mut reader) = sniff(reader).map_err(unreadable(&name))?;
            let is_record = kind == FileKind::Record;
            let torn = if kind != FileKind::Unknown && *are_records.get_or_insert(is_record) != is_record {
                return Err(GamesError::Mixed(name).into());
            } else if is_record && self.is_pool {
                let stored =
                    surveyed.push_mut(StoredInput::new(name.clone(), path, reader).map_err(unreadable(&name))?);
                survey.read(&name, stored.open()?, || self.monitor.step()).map_err(GamesError::from)?
            } else if is_record {
                records.read(&name, reader, &mut take)?
            } else {
                let place = |line: Option<u64>| line.map(|line| format!(":{line}")).unwrap_or_default();
                let report = |Flaw { line, cause }| self.monitor.reject(format_args!("{name}{}: {cause}", place(line)));
                import.read(&name, &mut reader, kind, self.hints, report).map_err(unreadable(&name))?;
                None
            };
            torn.inspect(|&line| warn_of_torn_line(self.monitor, &name, line));
        }
        if let Some(mut pool) = survey.into_pool().map_err(GamesError::from)? {
            self.monitor.begin(None, "games pooled");
            surveyed.iter().try_for_each(|stored| pool.read(&stored.name, stored.open()?, &mut take))?;
            return Ok(GamesRead { header: pool.header, game_index: pool.game_index });
        }
        let header = records.header().cloned().or_else(|| import.header()).ok_or(GamesError::Nothing)?;
        import.games.into_iter().try_for_each(|game| take(&header, game))?;
        Ok(GamesRead { header, game_index: records.game_index })
    }

    /// The same, while the monitor counts the games.
    fn read_counting<E: From<GamesError> + From<RecordError>>(
        self,
        mut take: impl FnMut(&Header, PlayedGame),
    ) -> Result<GamesRead, E> {
        self.monitor.begin(None, "games read");
        let read = self.read(&mut |header, game| {
            self.monitor.step();
            take(header, game);
            Ok(())
        });
        self.monitor.end();
        read
    }

    /// With no index, there must be only one game.
    pub fn find_game<E: From<GamesError> + From<RecordError>>(
        self,
        index: Option<u64>,
    ) -> Result<(Header, PlayedGame), E> {
        let (mut found, mut range) = (None, None);
        let read = self.read_counting::<E>(|_, game| {
            let [lowest, highest] = range.unwrap_or([u64::MAX, 0]);
            range = Some([lowest.min(game.index), highest.max(game.index)]);
            found = found.take().or(index.is_none_or(|index| index == game.index).then_some(game));
        })?;
        let found = found.filter(|_| index.is_some() || range.is_some_and(|[lowest, highest]| lowest == highest));
        Ok((read.header, found.ok_or(GamesError::NoSuchGame { index, range })?))
    }

    /// Counts every game, and offers `sample` those of the `author`, who is shown no other bot's command or output.
    pub fn tally<E: From<GamesError> + From<RecordError>>(
        self,
        author: Option<&str>,
        sample: &mut GameSample,
    ) -> Result<(GamesRead, Scoreboard), E> {
        let mut scoreboard = Scoreboard::default();
        let read = self.read_counting::<E>(|header, game| {
            let is_wanted = |bot: usize| author.is_none_or(|name| header.settings.bots[bot].name == name);
            let game = game.redacted(is_wanted);
            scoreboard.add(header, &game);
            if game.bots.into_iter().any(is_wanted) {
                sample.offer(game);
            }
        })?;
        Ok((GamesRead { header: read.header.redacted_for(author), ..read }, scoreboard))
    }
}

fn unreadable<E: Error + Send + Sync + 'static>(name: &str) -> impl FnOnce(E) -> GamesError {
    move |cause| cannot_read(name)(cause).into()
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

    fn open(&self) -> Result<impl Read + use<>, GamesError> {
        Ok(File::open(&self.path).map_err(unreadable(&self.name))?.take(self.length))
    }
}
