//! The files that no output may replace: match records and move scripts.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::files::{has_extension, link_target};
use crate::protocol::is_command;
use crate::record::is_record_line;
use crate::text::LineReader;

/// A file is told by this many of its first lines that hold something.
const LINES_READ: usize = 10;
const MAX_BYTES_READ: u64 = 32 << 20;

#[derive(Debug, thiserror::Error)]
pub enum Protected {
    #[error("it is a match record, which is never replaced")]
    Record,
    #[error("it is a move script, which is never replaced")]
    Script,
    #[error("it cannot be read to see what would be replaced ({0})")]
    Unreadable(#[from] io::Error),
}

/// Goes by the content too, as neither kind of file needs a particular name.
pub fn check_replaceable(path: &Path) -> Result<(), Protected> {
    if !path.is_file() {
        return Ok(());
    }
    if has_extension(path, "moves") || has_extension(&link_target(path)?, "moves") {
        return Err(Protected::Script);
    }
    let mut lines = LineReader::with_limit(File::open(path)?.take(MAX_BYTES_READ), MAX_BYTES_READ as usize);
    let mut seen = 0;
    while let Some(line) = lines.next_line()?.filter(|_| seen < LINES_READ) {
        let content = line.content().unwrap_or_default();
        // An earlier page or JUnit report may quote commands.
        if seen == 0 && content.starts_with('<') {
            break;
        } else if is_record_line(line.trimmed()) {
            return Err(Protected::Record);
        } else if is_command(&content) {
            return Err(Protected::Script);
        }
        seen += usize::from(!content.is_empty());
    }
    Ok(())
}
