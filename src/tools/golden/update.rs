//! A script's output on its way to becoming the golden file.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

use tempfile::SpooledTempFile;

use super::comparison::ScriptLine;
use super::failure::Failure;
use crate::tools::os::save_atomically;
use crate::tools::output::{OutputKind, check_replaceable};

/// More output than this waits on disk.
const OUTPUT_IN_MEMORY: usize = 4 * 1024 * 1024;
const MAX_WARNINGS: usize = 10;
/// Every format has these words.
const UNKNOWN_COMMAND: &[u8] = b"Error: unknown_command";

pub struct Update {
    output: SpooledTempFile,
    /// The first error in keeping the output.
    spooled: io::Result<()>,
    warnings: Vec<Failure>,
}

impl Default for Update {
    fn default() -> Self {
        Self { output: SpooledTempFile::new(OUTPUT_IN_MEMORY), spooled: Ok(()), warnings: Vec::new() }
    }
}

impl Update {
    pub fn add(&mut self, reply: &[u8], origin: &ScriptLine) {
        if self.spooled.is_ok() {
            self.spooled = self.output.write_all(reply);
        }
        if self.warnings.len() < MAX_WARNINGS && memchr::memmem::find(reply, UNKNOWN_COMMAND).is_some() {
            let summary =
                format!("the golden file now expects `unknown_command` for {}; is it misspelt?", origin.quoted());
            self.warnings.push(Failure { line: Some(origin.line), summary, evidence: Vec::new() });
        }
    }

    /// The warnings about what was written. Nothing if the file holds this output already, and is left alone.
    pub fn save(mut self, golden: &Path) -> io::Result<Option<Vec<Failure>>> {
        self.spooled?;
        check_replaceable(golden, OutputKind::Golden).map_err(io::Error::other)?;
        self.output.rewind()?;
        // Opening a named pipe would wait for a writer.
        if golden.is_file() && File::open(golden).and_then(|old| are_equal(old, &mut self.output)).unwrap_or(false) {
            return Ok(None);
        }
        self.output.rewind()?;
        save_atomically(golden, self.output)?;
        Ok(Some(self.warnings))
    }
}

fn are_equal(one: impl Read, other: impl Read) -> io::Result<bool> {
    let (mut one, mut other) = (BufReader::new(one), BufReader::new(other));
    loop {
        let (left, right) = (one.fill_buf()?, other.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left.is_empty() && right.is_empty());
        }
        one.consume(length);
        other.consume(length);
    }
}
