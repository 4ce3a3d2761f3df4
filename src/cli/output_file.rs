//! The files that flags name to write.

use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::builder::{PathBufValueParser, TypedValueParser};

use super::console::cannot_write;
use crate::os::save_atomically;
use crate::output::{OutputKind, check_no_input, check_replaceable};

/// It refuses `-`, which users would take for stdout and not for the name of a file.
pub fn file_name() -> impl TypedValueParser<Value = PathBuf> {
    let refusal = "name a file; stdout carries the summary";
    PathBufValueParser::new().try_map(move |path| if path.as_os_str() == "-" { Err(refusal) } else { Ok(path) })
}

/// A file that may be replaced. It is made before the work, so that a wrong name costs none.
pub struct OutputFile<'a> {
    path: &'a Path,
    kind: OutputKind,
}

impl<'a> OutputFile<'a> {
    pub fn new(path: &'a Path, kind: OutputKind, inputs: impl IntoIterator<Item: AsRef<Path>>) -> anyhow::Result<Self> {
        check_replaceable(path, kind)
            .and_then(|()| check_no_input(path, inputs))
            .with_context(|| cannot_write(path))?;
        Ok(Self { path, kind })
    }

    /// It checks again, as something else may have made the file since the call began.
    pub fn save(&self, content: &[u8]) -> anyhow::Result<()> {
        check_replaceable(self.path, self.kind).with_context(|| cannot_write(self.path))?;
        save_atomically(self.path, content).with_context(|| cannot_write(self.path))
    }
}
