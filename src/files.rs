//! Writing files so that no failure leaves half of one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::os;

/// Replaces the file at `path` with `content`, whole or not at all.
pub fn save_atomically(path: &Path, mut content: impl Read) -> io::Result<()> {
    let existing = fs::metadata(path).ok();
    if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        // A device or a pipe is written to, never replaced.
        return io::copy(&mut content, &mut File::create(path)?).map(drop);
    }
    // Follow a link, so that it stays a link.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft = tempfile::Builder::new().permissions(os::new_file_permissions()).tempfile_in(folder)?;
    if let Some(existing) = existing {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    io::copy(&mut content, draft.as_file_mut())?;
    draft.persist(&path)?;
    Ok(())
}
