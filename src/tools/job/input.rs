//! The files that a user names.

use std::error::Error;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::path_name;
use crate::tools::os::stdin_file;

/// What could not be done with a file, and as its source why.
#[derive(Debug, thiserror::Error)]
#[error("{what}")]
pub struct AccessError {
    pub what: String,
    pub source: Box<dyn Error + Send + Sync>,
}

pub fn cannot_read<E: Into<Box<dyn Error + Send + Sync>>>(name: &str) -> impl FnOnce(E) -> AccessError {
    move |cause| AccessError { what: format!("cannot read {name}"), source: cause.into() }
}

pub fn cannot_write<E: Into<Box<dyn Error + Send + Sync>>>(path: &Path) -> impl FnOnce(E) -> AccessError {
    move |cause| AccessError { what: format!("cannot write {}", path_name(path)), source: cause.into() }
}

/// A file, where `-` is stdin.
pub struct Input {
    pub name: String,
    pub reader: Box<dyn Read + Send>,
    /// The same file, unless it is a pipe or a terminal, which can be read only once.
    pub file: Option<File>,
}

impl Input {
    pub fn open(path: &Path) -> Result<Self, AccessError> {
        if path == Path::new("-") {
            return Ok(Self::stdin());
        }
        let name = path_name(path);
        let file = File::open(path).map_err(cannot_read(&name))?;
        Ok(Self { name, file: file.try_clone().ok().filter(is_regular), reader: Box::new(file) })
    }

    pub fn stdin() -> Self {
        Self { name: "<stdin>".to_owned(), reader: Box::new(io::stdin()), file: stdin_file().ok().filter(is_regular) }
    }
}

fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}
