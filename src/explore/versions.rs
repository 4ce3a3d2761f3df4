//! Whether files have changed since they were read.

use std::path::{Path, PathBuf};

use xxhash_rust::xxh64::xxh64;

/// Standard input and pipes can be read only once.
fn can_be_read_again(path: &Path) -> bool {
    path.as_os_str() != "-" && path.is_file()
}

/// It changes when one of the files does. It stays the same while one of them cannot be read again.
pub fn version_of(paths: &[PathBuf]) -> String {
    let stamp = |path: &PathBuf| {
        path.metadata().ok().filter(|_| can_be_read_again(path)).map(|file| (file.len(), file.modified().ok()))
    };
    let stamps: Option<Vec<_>> = paths.iter().map(stamp).collect();
    format!("{:x}", xxh64(format!("{stamps:?}").as_bytes(), 0))
}
