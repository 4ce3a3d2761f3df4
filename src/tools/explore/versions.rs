//! Whether files have changed since they were read.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh64::{Xxh64, xxh64};

use crate::engine::import::{FileKind, sniff};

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

/// What some files held, as the length and the hash of each.
pub struct Contents(Vec<Option<(u64, u64)>>);

impl Contents {
    pub fn of(paths: &[PathBuf]) -> Self {
        Self(paths.iter().map(|path| hash_start(path, u64::MAX).ok()).collect())
    }

    /// Whether each file still starts with what it held, as a record does while its match adds games.
    pub fn are_kept_in(&self, paths: &[PathBuf]) -> bool {
        let is_kept = |path, held: (u64, u64)| hash_start(path, held.0).is_ok_and(|start| start == held);
        paths.iter().zip(&self.0).all(|(path, held)| held.is_some_and(|held| is_kept(path, held)))
    }
}

fn hash_start(path: &Path, most: u64) -> io::Result<(u64, u64)> {
    if !can_be_read_again(path) {
        return Err(io::ErrorKind::Unsupported.into());
    }
    let mut file = BufReader::new(File::open(path)?);
    // A match that is resumed for more games writes its header again.
    if sniff(file.fill_buf()?)?.0 == FileKind::Record {
        file.skip_until(b'\n')?;
    }
    let (mut file, mut hasher, mut length) = (file.take(most), Xxh64::new(0), 0);
    while let piece @ [_, ..] = file.fill_buf()? {
        let size = piece.len();
        hasher.update(piece);
        file.consume(size);
        length += size as u64;
    }
    Ok((length, hasher.digest()))
}
