//! What a bot has heard and said, in bounded memory.

use std::collections::VecDeque;
use std::fmt::{Display, Write};

use crate::text::{printable, shortened};

const LAST_LINES: usize = 5;
/// In characters, of up to four bytes each.
const MAX_LAST_LINE_LEN: usize = 200;
/// Chatter may fill this much of a game's log, and the protocol's lines as much again.
const CHATTER_BYTES: usize = 512 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Arena,
    Answer,
    Stdout,
    Stderr,
}

pub struct Transcript {
    last_words: VecDeque<Vec<u8>>,
    log: Option<String>,
    lines_dropped: u64,
}

impl Transcript {
    pub fn new(keeps_log: bool) -> Self {
        Self { last_words: VecDeque::new(), log: keeps_log.then(String::new), lines_dropped: 0 }
    }

    /// Logs a line that is made only if there is a log.
    pub fn note(&mut self, voice: Voice, line: impl Display) {
        let (mark, room) = match voice {
            Voice::Arena => ('>', 2 * CHATTER_BYTES),
            Voice::Answer => ('<', 2 * CHATTER_BYTES),
            Voice::Stdout => ('<', CHATTER_BYTES),
            Voice::Stderr => ('!', CHATTER_BYTES),
        };
        match &mut self.log {
            Some(log) if log.len() < room => drop(writeln!(log, "{mark} {line}")),
            Some(_) => self.lines_dropped += 1,
            None => {}
        }
    }

    pub fn hear(&mut self, voice: Voice, line: &[u8]) {
        let head = |length: usize| &line[..line.len().min(length)];
        let text = |out: &mut std::fmt::Formatter<'_>| out.write_str(&printable(&String::from_utf8_lossy(head(8192))));
        self.note(voice, std::fmt::from_fn(text));
        if voice != Voice::Answer && !line.trim_ascii().is_empty() {
            let oldest = (self.last_words.len() == LAST_LINES).then(|| self.last_words.pop_front());
            let mut kept = oldest.flatten().unwrap_or_default();
            kept.clear();
            kept.extend_from_slice(head(4 * MAX_LAST_LINE_LEN + 1));
            self.last_words.push_back(kept);
        }
    }

    /// The last lines of chatter, each after a line end.
    pub fn take_last_words(&mut self) -> String {
        let shown = |line: Vec<u8>| shortened(&String::from_utf8_lossy(&line).replace('\t', " "), MAX_LAST_LINE_LEN);
        self.last_words.drain(..).flat_map(|line| ["\n".to_owned(), shown(line)]).collect()
    }

    pub fn take_log(&mut self) -> Option<String> {
        let mut log = std::mem::take(self.log.as_mut()?);
        if self.lines_dropped > 0 {
            log += &format!("# The log is full; lines left out: {}\n", std::mem::take(&mut self.lines_dropped));
        }
        Some(log)
    }
}
