//! What `report`, `replay`, `review` and a resumed match share: reading records.

use std::path::PathBuf;

use anyhow::Context;

use super::console::{Input, warn};
use super::progress::progress_bar;
use crate::record::{Header, PlayedGame, Records};

pub trait GameSink: FnMut(&Header, PlayedGame) -> anyhow::Result<()> {}
impl<F: FnMut(&Header, PlayedGame) -> anyhow::Result<()>> GameSink for F {}

pub fn warn_of_torn_line(name: &str, line: u64) {
    warn(format_args!("{name}:{line}: the last line is torn, so it is dropped"));
}

/// The records of one match, merged.
pub fn read_records(files: &[PathBuf], mut take: impl GameSink) -> anyhow::Result<(Header, Records)> {
    let mut records = Records::default();
    for file in files {
        let Input { name, reader } = Input::open(file)?;
        if let Some(line) = records.read(&name, reader, &mut take)? {
            warn_of_torn_line(&name, line);
        }
    }
    Ok((records.header().cloned().context("no record was given")?, records))
}

/// The same, with a count of the games on a terminal.
pub fn read_records_with_progress(files: &[PathBuf], mut take: impl GameSink) -> anyhow::Result<(Header, Records)> {
    let progress = progress_bar(None, "games read");
    read_records(files, |header, game| {
        progress.inc(1);
        take(header, game)
    })
}

pub fn find_game(files: &[PathBuf], index: u64) -> anyhow::Result<(Header, PlayedGame)> {
    let (mut found, mut indexes) = (None, None);
    let (header, _) = read_records_with_progress(files, |_, game| {
        let (lowest, highest) = indexes.unwrap_or((u64::MAX, 0));
        indexes = Some((lowest.min(game.index), highest.max(game.index)));
        found = found.take().or((game.index == index).then_some(game));
        Ok(())
    })?;
    let range = indexes.map_or("it has no games".to_owned(), |(lowest, highest)| {
        format!("its indexes run from {lowest} to {highest}")
    });
    Ok((header, found.with_context(|| format!("the record has no game {index}; {range}"))?))
}
