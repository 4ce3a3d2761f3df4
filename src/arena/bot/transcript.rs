//! The lines to and from a bot, in bounded memory.

use std::collections::VecDeque;
use std::fmt::{Display, Write};

use crate::process::Stream;
use crate::text::{printable, shortened};

const TAIL_LINES: usize = 5;
/// In characters, of up to four bytes each.
const MAX_TAIL_LINE_LEN: usize = 200;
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
    output_tail: VecDeque<Vec<u8>>,
    log: Option<String>,
    lines_dropped: u64,
}

impl Transcript {
    pub fn new(keeps_log: bool) -> Self {
        Self { output_tail: VecDeque::new(), log: keeps_log.then(String::new), lines_dropped: 0 }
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
        let head = |length: usize| &line[..line.len().min(length)];
        let text = |out: &mut std::fmt::Formatter<'_>| out.write_str(&printable(&String::from_utf8_lossy(head(8192))));
        self.log(kind, std::fmt::from_fn(text));
        // Java and JavaScript name the error first, and a long stack trace would push it out.
        let is_deep_frame =
            is_stack_frame(line) && self.output_tail.iter().rev().take_while(|kept| is_stack_frame(kept)).count() >= 2;
        if kind != LineKind::Answer && !line.trim_ascii().is_empty() && !is_deep_frame {
            let oldest = (self.output_tail.len() == TAIL_LINES).then(|| self.output_tail.pop_front());
            let mut kept = oldest.flatten().unwrap_or_default();
            kept.clear();
            kept.extend_from_slice(head(4 * MAX_TAIL_LINE_LEN + 1));
            self.output_tail.push_back(kept);
        }
    }

    /// The last lines of its other output, each after a line end.
    pub fn take_output_tail(&mut self) -> String {
        let shown = |line: Vec<u8>| shortened(&String::from_utf8_lossy(&line).replace('\t', " "), MAX_TAIL_LINE_LEN);
        self.output_tail.drain(..).flat_map(|line| ["\n".to_owned(), shown(line)]).collect()
    }

    pub fn take_log(&mut self) -> Option<String> {
        let mut log = std::mem::take(self.log.as_mut()?);
        if self.lines_dropped > 0 {
            log += &format!("# The log is full; lines left out: {}\n", std::mem::take(&mut self.lines_dropped));
        }
        Some(log)
    }
}

fn is_stack_frame(line: &[u8]) -> bool {
    line.first().is_some_and(u8::is_ascii_whitespace) && line.trim_ascii_start().starts_with(b"at ")
}
