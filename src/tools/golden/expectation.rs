//! A golden file, read a line at a time so that its size does not matter.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};

use super::lenient_match::lines_agree;
use crate::engine::text::{LineReader, tidy};

/// Longer than any line that the engine prints: a whole 32×32 game in one JSON object is 5 MB.
const MAX_LINE_LEN: usize = 16 * 1024 * 1024;

pub enum Expectation {
    Exact(BufReader<File>),
    Lenient(LineReader<File>),
}

impl Expectation {
    pub fn new(golden: File, is_exact: bool) -> Self {
        if is_exact {
            Self::Exact(BufReader::new(golden))
        } else {
            Self::Lenient(LineReader::with_limit(golden, MAX_LINE_LEN))
        }
    }

    pub fn is_exact(&self) -> bool {
        matches!(self, Self::Exact(_))
    }

    /// The next line, in the form in which lines are compared.
    pub fn next_line(&mut self) -> io::Result<Option<String>> {
        match self {
            Self::Exact(reader) => {
                let mut line = Vec::new();
                reader.take(MAX_LINE_LEN as u64).read_until(b'\n', &mut line)?;
                Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
            }
            Self::Lenient(reader) => Ok(reader.next_line()?.map(|line| without_trailing_blanks(line.bytes))),
        }
    }

    /// A line of output with its line end, in the form in which lines are compared.
    pub fn comparable<'a>(&self, line: &'a str) -> &'a str {
        if self.is_exact() { line } else { line.trim_end() }
    }

    pub fn agrees(&self, expected: &str, actual: &str) -> bool {
        match self {
            Self::Exact(_) => expected == actual,
            // An editor may have made the tabs and other blanks in the golden file, or the program may print them.
            Self::Lenient(_) => lines_agree(expected, actual) || lines_agree(&with_plain_spaces(expected), actual),
        }
    }
}

fn without_trailing_blanks(line: &[u8]) -> String {
    if tidy(line).is_empty() { String::new() } else { String::from_utf8_lossy(line).trim_end().to_owned() }
}

fn with_plain_spaces(line: &str) -> String {
    " ".repeat(line.len() - line.trim_ascii_start().len()) + &tidy(line.as_bytes())
}
