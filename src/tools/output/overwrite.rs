//! What an output may replace: an empty file, or an earlier output of its own kind, and never an input.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use memchr::memmem;

use crate::engine::import::is_record_line;
use crate::engine::protocol::is_command;
use crate::engine::text::LineReader;
use crate::tools::job::{AccessError, cannot_write, path_name};
use crate::tools::os::{file_id, has_extension, link_target, save_atomically};

/// A record or a script is told by this many of its first lines that hold something.
const LINES_READ: usize = 10;
/// A page has its mark below its tables.
const MAX_BYTES_READ: u64 = 64 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputKind {
    Page,
    Junit,
    Golden,
    Log,
}

#[derive(Debug, thiserror::Error)]
pub enum Protected {
    #[error("it is a match record, which is never replaced")]
    Record,
    #[error("it is a move script, which is never replaced")]
    Script,
    #[error("it is not {}, so it is not replaced; name another file, or delete this one", .0.description())]
    Other(OutputKind),
    #[error("it is the input {}, which is never changed", path_name(.0))]
    Input(PathBuf),
    #[error("it cannot be read to see what would be replaced ({0})")]
    Unreadable(#[from] io::Error),
}

/// A file that may be replaced. It is made before the work, so that a wrong name costs none.
pub struct OutputFile<'a> {
    path: &'a Path,
    kind: OutputKind,
}

impl<'a> OutputFile<'a> {
    pub fn new(
        path: &'a Path,
        kind: OutputKind,
        inputs: impl IntoIterator<Item: AsRef<Path>>,
    ) -> Result<Self, AccessError> {
        check_replaceable(path, kind).and_then(|()| check_no_input(path, inputs)).map_err(cannot_write(path))?;
        Ok(Self { path, kind })
    }

    /// It checks again, as something else may have made the file since the call began.
    pub fn save(&self, content: &[u8]) -> Result<(), AccessError> {
        check_replaceable(self.path, self.kind).map_err(cannot_write(self.path))?;
        save_atomically(self.path, content).map_err(cannot_write(self.path))
    }
}

impl OutputKind {
    fn description(self) -> &'static str {
        match self {
            Self::Page => "a page that inarow wrote",
            Self::Junit => "a JUnit report that inarow wrote",
            Self::Golden => "a golden file, but a link to another",
            Self::Log => "a bot's log",
        }
    }

    /// Whether the file `path`, which begins with `bytes`, is one.
    fn is_kind_of(self, path: &Path, bytes: &[u8]) -> io::Result<bool> {
        let has = |start: &str, mark: &str| {
            bytes.starts_with(start.as_bytes()) && memmem::find(bytes, mark.as_bytes()).is_some()
        };
        Ok(match self {
            Self::Page => has("<!DOCTYPE html>", r#"<footer class="muted">Made by inarow "#),
            Self::Junit => has("<?xml", r#"<testsuites name="inarow""#),
            // People edit these, so they may hold anything. Under another name, one is told by a board.
            Self::Golden => has_extension(&link_target(path)?, "golden") || has("", "+-+-+"),
            Self::Log => bytes.starts_with(b"> ") || bytes.starts_with(b"< ") || bytes.starts_with(b"! "),
        })
    }
}

/// A device or a pipe is only written to, so it may be named too.
pub fn check_replaceable(path: &Path, kind: OutputKind) -> Result<(), Protected> {
    let mut bytes = Vec::new();
    if path.is_file() {
        File::open(path)?.take(MAX_BYTES_READ).read_to_end(&mut bytes)?;
    }
    if bytes.is_empty() {
        return Ok(());
    }
    let is_own = kind.is_kind_of(path, &bytes)?;
    // Any other kind may quote commands, and has a mark that neither a record nor a script has.
    if !is_own || kind == OutputKind::Golden {
        check_no_record_or_script(path, &bytes)?;
    }
    if is_own { Ok(()) } else { Err(Protected::Other(kind)) }
}

pub fn check_no_input(path: &Path, inputs: impl IntoIterator<Item: AsRef<Path>>) -> Result<(), Protected> {
    let Some(output) = file_id(path).filter(|_| path.is_file()) else { return Ok(()) };
    match inputs.into_iter().find(|input| file_id(input.as_ref()).as_ref() == Some(&output)) {
        Some(input) => Err(Protected::Input(input.as_ref().to_owned())),
        None => Ok(()),
    }
}

/// Goes by the content too, as neither kind of file needs a particular name.
fn check_no_record_or_script(path: &Path, bytes: &[u8]) -> Result<(), Protected> {
    if has_extension(path, "moves") || has_extension(&link_target(path)?, "moves") {
        return Err(Protected::Script);
    }
    let (mut lines, mut seen) = (LineReader::with_limit(bytes, bytes.len()), 0);
    while let Some(line) = lines.next_line()?.filter(|_| seen < LINES_READ) {
        let content = line.content().unwrap_or_default();
        if is_record_line(line.trimmed()) {
            return Err(Protected::Record);
        } else if is_command(&content) {
            return Err(Protected::Script);
        }
        seen += usize::from(!content.is_empty());
    }
    Ok(())
}
