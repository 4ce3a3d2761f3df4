//! What `report`, `replay` and `review` share: reading games, from match records or other tools' files.

use std::path::PathBuf;

use anyhow::{Context, bail};

use super::console::{Input, cannot_read, note, warn};
use super::exit::Exit;
use super::progress::progress_bar;
use crate::import::{Flaw, Format, Import, sniff};
use crate::notation::Hints;
use crate::record::{GameIndex, Header, PlayedGame, Records};

pub const FILES_HELP: &str =
    "The records of one match, or Kaggle episodes, move scripts, .psq files or lines of moves; `-` is stdin";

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

/// Records are merged and streamed. Other files are read whole first, as they bring new players.
pub fn read_games(files: &[PathBuf], hints: Hints, mut take: impl GameSink) -> anyhow::Result<GamesRead> {
    let (mut records, mut import, mut exit, mut are_records) =
        (Records::default(), Import::default(), Exit::Success, None);
    for file in files {
        let Input { name, reader } = Input::open(file)?;
        let (format, reader) = sniff(reader).with_context(|| cannot_read(&name))?;
        let is_record = format == Format::Record;
        if format != Format::Unknown && *are_records.get_or_insert(is_record) != is_record {
            bail!("{name}: match records and other files of games cannot be read together");
        }
        if is_record {
            records.read(&name, reader, &mut take)?.inspect(|&line| warn_of_torn_line(&name, line));
            continue;
        }
        let report = |Flaw { line, cause }| {
            exit = Exit::Failure;
            note(format_args!("{name}{}: {cause}", line.map(|line| format!(":{line}")).unwrap_or_default()));
        };
        import.read(&name, reader, format, hints, report).with_context(|| cannot_read(&name))?;
    }
    let header = records.header().cloned().or_else(|| import.header()).context("no game could be read")?;
    import.games.into_iter().try_for_each(|game| take(&header, game))?;
    Ok(GamesRead { header, game_index: records.game_index, exit })
}

/// The same, with a count of the games on a terminal.
pub fn read_games_with_progress(files: &[PathBuf], hints: Hints, mut take: impl GameSink) -> anyhow::Result<GamesRead> {
    let progress = progress_bar(None, "games read");
    read_games(files, hints, |header, game| {
        progress.inc(1);
        take(header, game)
    })
}

/// With no index, there must be only one game.
pub fn find_game(files: &[PathBuf], hints: Hints, index: Option<u64>) -> anyhow::Result<(GamesRead, PlayedGame)> {
    let (mut found, mut indexes) = (None, None);
    let read = read_games_with_progress(files, hints, |_, game| {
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
