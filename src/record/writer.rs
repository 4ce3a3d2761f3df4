//! Writing a record, so that no game written is ever lost and no two matches share a file.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::line::{self, RecordLine};
use super::reader::{json_in, lines_of};
use super::{Header, PlayedGame};
use crate::files::AtomicFile;
use crate::os;

/// The right to write a record. Until `begin`, nothing on the disk has changed.
pub struct RecordLock {
    path: PathBuf,
    /// The record to go on with, locked.
    earlier: Option<File>,
}

pub struct Writer {
    file: File,
    header: Header,
    /// Where the last whole line ends.
    length: u64,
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
        let mut this = Self { path: path.to_owned(), earlier: None };
        if path.is_file() {
            let file = OpenOptions::new().read(true).append(true).open(path)?;
            lock(&file, path)?;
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

    pub fn begin(self, header: &Header) -> io::Result<Writer> {
        let first_line = line::header_line(header)?;
        let mut file = match self.earlier {
            Some(earlier) => renew(&self.path, earlier, &first_line)?,
            // A device or a pipe.
            None if self.path.exists() && !self.path.is_file() => {
                let mut device = OpenOptions::new().append(true).open(&self.path)?;
                device.write_all(&first_line)?;
                device
            }
            None => create(&self.path, &first_line)?,
        };
        Ok(Writer { length: file.stream_position().unwrap_or(0), file, header: header.clone() })
    }
}

impl Writer {
    /// The line goes out in one write, unbuffered, so it survives `kill -9`.
    pub fn append(&mut self, game: &PlayedGame) -> io::Result<()> {
        let line = line::game_line(&self.header, game)?;
        // Should cutting off half a line fail as well, readers drop it.
        self.file.write_all(&line).inspect_err(|_| drop(self.file.set_len(self.length)))?;
        self.length += line.len() as u64;
        Ok(())
    }
}

fn lock(file: &File, path: &Path) -> io::Result<()> {
    match file.try_lock() {
        // Another match may have replaced the file between our opening and our locking it.
        Ok(()) if os::is_same_file(&file.metadata()?, &path.metadata()?) => Ok(()),
        Ok(()) | Err(TryLockError::WouldBlock) => Err(io::Error::other("another match is writing it")),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn create(path: &Path, first_line: &[u8]) -> io::Result<File> {
    let mut file = File::create_new(path)?;
    lock(&file, path)?;
    // An empty file would only stand in the way of the next try.
    file.write_all(first_line).inspect_err(|_| drop(std::fs::remove_file(path)))?;
    Ok(file)
}

/// Replaces the record by a copy under the new header, without a torn line, and in UTF-8 whatever
/// an editor has made of it. `earlier` must have been read without an error.
fn renew(path: &Path, mut earlier: File, first_line: &[u8]) -> io::Result<File> {
    let atomic = AtomicFile::of(path)?;
    atomic.file().try_lock()?;
    let mut copy = BufWriter::new(atomic.file());
    copy.write_all(first_line)?;
    earlier.rewind()?;
    let mut lines = lines_of(&earlier);
    while let Some(line) = lines.next_line()? {
        if let Some(json) =
            json_in(&line).filter(|json| matches!(line::parse(json), Ok(RecordLine::Game(_) | RecordLine::Other)))
        {
            copy.write_all(json)?;
            copy.write_all(b"\n")?;
        }
    }
    copy.into_inner().map_err(io::IntoInnerError::into_error)?.sync_all()?;
    atomic.commit()
}
