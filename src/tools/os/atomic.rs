//! Writing files so that no failure leaves half of one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::DeferredInterrupts;

/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

/// Replaces the file at `path` with `content`, whole or not at all.
pub fn save_atomically(path: &Path, mut content: impl Read) -> io::Result<()> {
    if path.exists() && !path.is_file() {
        // A device or a pipe is written to, never replaced.
        return io::copy(&mut content, &mut File::create(path)?).map(drop);
    }
    let path = link_target(path)?;
    // A signal would end the process with the temporary file still on the disk.
    let _held = DeferredInterrupts::new();
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    if let Ok(existing) = fs::metadata(&path) {
        file.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut content, file.as_file_mut())?;
    // Otherwise a power cut could leave the new name on an empty file.
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}

/// The file that `path` leads to, which need not exist. Writing there keeps a link a link.
pub fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("it is a link that leads back to itself"))
}
