//! Writing a record, so that no game written is ever lost and no two matches share a file.

use std::fs::{File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::line::{self};
use super::{Header, PlayedGame, Records};
use crate::engine::import::HEADER_START;
use crate::tools::os::{self, LineFile};

/// The right to write a record. Until `begin`, nothing on the disk has changed.
pub struct RecordLock {
    path: PathBuf,
    /// The record to go on with.
    earlier: Option<File>,
    /// Why the file is not locked, if the file system cannot do that.
    unsupported: Option<io::Error>,
}

/// What reading the record to go on with has shown.
#[derive(Default)]
pub struct Resumption {
    pub records: Records,
    /// The number of its last line, if that is torn.
    pub torn_line: Option<u64>,
}

pub struct Writer {
    file: LineFile,
    header: Header,
    /// For each bot, the digest that the file's header gives.
    stored_digests: Vec<Option<String>>,
    /// Why the file is not locked, if the file system cannot do that.
    pub unlocked: Option<io::Error>,
}

#[derive(Debug, thiserror::Error)]
pub enum LockError {
    #[error("it exists")]
    Exists,
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl RecordLock {
    pub fn new(path: &Path, resumes: bool) -> Result<Self, LockError> {
        let mut this = Self { path: path.to_owned(), earlier: None, unsupported: None };
        if path.is_file() {
            let file = OpenOptions::new().read(true).write(true).open(path)?;
            this.lock(&file)?;
            if !resumes {
                return Err(LockError::Exists);
            }
            this.earlier = Some(file);
        }
        Ok(this)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn earlier(&self) -> Option<&File> {
        self.earlier.as_ref()
    }

    pub fn begin(mut self, header: &Header, resumption: &Resumption) -> io::Result<Writer> {
        let first = resumption.records.first_header.as_ref();
        let file = match (self.earlier.take(), first) {
            (Some(file), Some(first)) => {
                // Saving it as UTF-8 makes a new file, which has no lock yet.
                let (before, mut file) =
                    (os::file_id(&self.path), LineFile::continued(&self.path, file, resumption.torn_line.is_some())?);
                if os::file_id(&self.path) != before {
                    self.lock(&file.0)?;
                }
                update_header(&mut file, header, first, &resumption.records)?;
                file
            }
            (Some(file), None) => file.set_len(0).and_then(|()| start(file, header))?,
            // A device or a pipe.
            _ if self.path.exists() && !self.path.is_file() => {
                start(OpenOptions::new().append(true).open(&self.path)?, header)?
            }
            _ => {
                let file = File::create_new(&self.path)?;
                self.lock(&file)?;
                // An empty file would only stand in the way of the next try.
                start(file, header).inspect_err(|_| drop(std::fs::remove_file(&self.path)))?
            }
        };
        let stored_digests = first.unwrap_or(header).settings.bots.iter().map(|bot| bot.digest.clone()).collect();
        Ok(Writer { file, header: header.clone(), stored_digests, unlocked: self.unsupported })
    }

    fn lock(&mut self, file: &File) -> io::Result<()> {
        match os::try_lock(file) {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => return Err(io::Error::other("another match is writing it")),
            Err(TryLockError::Error(error)) => self.unsupported = Some(error),
        }
        Ok(())
    }
}

impl Writer {
    /// For a record whose number of games is not known in advance. The header must lead the games.
    pub fn set_games(&mut self, games: u64) -> io::Result<()> {
        self.header.games = games;
        let line = line::header_line(&self.header)?;
        let is_replaced = self.file.replace_first_line(HEADER_START, line.trim_ascii_end()).unwrap_or(false);
        if is_replaced { Ok(()) } else { self.file.append(&line) }
    }

    pub fn append(&mut self, game: &PlayedGame) -> io::Result<()> {
        let digest = |bot: usize| &self.header.settings.bots[bot].digest;
        let differs = game.bots.iter().any(|&bot| *digest(bot) != self.stored_digests[bot]);
        let digests = differs.then(|| game.bots.map(|bot| digest(bot).clone()));
        self.file.append(&line::game_line(&self.header, game, digests)?)
    }
}

/// Spaces after the header leave room for any larger number of games.
fn start(file: File, header: &Header) -> io::Result<LineFile> {
    let mut line = line::header_line(header)?;
    let room = Header::MAX_GAMES.ilog10().saturating_sub(header.games.max(1).ilog10());
    line.splice(line.len() - 1..line.len() - 1, (0..room).map(|_| b' '));
    let mut file = LineFile(file);
    file.append(&line).map(|()| file)
}

/// A resumed match may have more games, and other bots left out. The rest stays as `first` has it.
fn update_header(file: &mut LineFile, header: &Header, first: &Header, records: &Records) -> io::Result<()> {
    let summary =
        |header: &Header| (header.games, Vec::from_iter(header.settings.bots.iter().map(|bot| bot.left_out.is_some())));
    if records.header().map(summary) == Some(summary(header)) {
        return Ok(());
    }
    let mut updated = Header { games: header.games, ..first.clone() };
    for (bot, now) in updated.settings.bots.iter_mut().zip(&header.settings.bots) {
        bot.left_out.clone_from(&now.left_out);
    }
    if records.header_count == 1
        && file.replace_first_line(HEADER_START, line::header_line(&updated)?.trim_ascii_end())?
    {
        return Ok(());
    }
    file.append(&line::header_line(&Header { resumed: true, ..updated })?)
}
