//! Writing files so that no failure leaves half of one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::os::DeferredInterrupts;

/// A temporary file that replaces its target when it is committed, and is deleted otherwise.
pub struct AtomicFile {
    file: NamedTempFile,
    path: PathBuf,
    /// A signal would end the process with the temporary file still on the disk.
    _held: DeferredInterrupts,
}

impl AtomicFile {
    pub fn of(path: &Path) -> io::Result<Self> {
        let held = DeferredInterrupts::new();
        // Follow a link, so that it stays a link.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        if let Ok(existing) = fs::metadata(&path) {
            file.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self { file, path, _held: held })
    }

    pub fn file(&self) -> &File {
        self.file.as_file()
    }

    pub fn commit(self) -> io::Result<File> {
        Ok(self.file.persist(&self.path)?)
    }
}

/// Replaces the file at `path` with `content`, whole or not at all.
pub fn save_atomically(path: &Path, mut content: impl Read) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        // A device or a pipe is written to, never replaced.
        return io::copy(&mut content, &mut File::create(path)?).map(drop);
    }
    let atomic = AtomicFile::of(path)?;
    io::copy(&mut content, &mut atomic.file())?;
    atomic.commit().map(drop)
}
