//! The file of an opening book that is being made.

use std::path::Path;
use std::{fs, io};

use crate::engine::solver::Draft;
use crate::tools::job::{AccessError, cannot_read, cannot_write, path_name};
use crate::tools::os::save_atomically;

/// An empty book if there is no such file. Any other file than a book is refused, and so never replaced.
pub fn read_book(path: &Path) -> Result<Draft, AccessError> {
    let name = path_name(path);
    match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Draft::default()),
        bytes => Draft::from_bytes(&bytes.map_err(cannot_read(&name))?).map_err(cannot_read(&name)),
    }
}

pub fn save_book(path: &Path, bytes: &[u8]) -> Result<(), AccessError> {
    save_atomically(path, bytes).map_err(cannot_write(path))
}
