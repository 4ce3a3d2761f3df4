//! The lines to and from a bot, in bounded memory.

use std::fmt::{Display, Write};

use crate::engine::text::printable;
use crate::tools::process::{OutputTail, Stream};

/// Other output may fill this much of a game's log, and the protocol's lines as much again.
const MAX_OUTPUT_BYTES: usize = 512 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineKind {
    Sent,
    Answer,
    /// Output that is no part of the protocol.
    Other(Stream),
}

pub struct Transcript {
    output_tail: OutputTail,
    log: Option<String>,
    lines_dropped: u64,
}

impl Transcript {
    pub fn new(keeps_log: bool) -> Self {
        Self { output_tail: OutputTail::default(), log: keeps_log.then(String::new), lines_dropped: 0 }
    }

    /// `line` is formatted only if there is a log.
    pub fn log(&mut self, kind: LineKind, line: impl Display) {
        let (mark, room) = match kind {
            LineKind::Sent => ('>', 2 * MAX_OUTPUT_BYTES),
            LineKind::Answer => ('<', 2 * MAX_OUTPUT_BYTES),
            LineKind::Other(Stream::Stdout) => ('<', MAX_OUTPUT_BYTES),
            LineKind::Other(Stream::Stderr) => ('!', MAX_OUTPUT_BYTES),
        };
        match &mut self.log {
            Some(log) if log.len() < room => drop(writeln!(log, "{mark} {line}")),
            Some(_) => self.lines_dropped += 1,
            None => {}
        }
    }

    pub fn receive(&mut self, kind: LineKind, line: &[u8]) {
        let text = |out: &mut std::fmt::Formatter<'_>| {
            out.write_str(&printable(&String::from_utf8_lossy(&line[..line.len().min(8192)])))
        };
        self.log(kind, std::fmt::from_fn(text));
        if kind != LineKind::Answer {
            self.output_tail.push(line);
        }
    }

    /// The last lines of its other output, each after a line end.
    pub fn take_output_tail(&mut self) -> String {
        self.output_tail.take().flat_map(|line| ["\n".to_owned(), line]).collect()
    }

    pub fn take_log(&mut self) -> Option<String> {
        let mut log = std::mem::take(self.log.as_mut()?);
        if self.lines_dropped > 0 {
            log += &format!("# The log is full; lines left out: {}\n", std::mem::take(&mut self.lines_dropped));
        }
        Some(log)
    }
}
