//! Typed lines, read on a thread of their own so that a person can leave while the computer plays.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::thread;

use super::stop::Stop;
use crate::text::{LineReader, tidy};

const MAX_TYPED_AHEAD: usize = 256;

pub struct Keyboard {
    lines: Receiver<io::Result<String>>,
    typed_ahead: VecDeque<io::Result<String>>,
    /// Piped answers all arrive at once, so the end of them does not mean that the person wants to leave.
    is_live: bool,
}

impl Keyboard {
    pub fn new(input: impl Read + Send + 'static, is_live: bool) -> io::Result<Self> {
        let (sender, lines) = sync_channel(0);
        thread::Builder::new().spawn(move || {
            let mut reader = LineReader::new(input);
            while let Some(line) = reader.next_line().transpose() {
                let has_failed = line.is_err();
                if sender.send(line.map(|line| tidy(line.bytes))).is_err() || has_failed {
                    break;
                }
            }
        })?;
        Ok(Self { lines, typed_ahead: VecDeque::new(), is_live })
    }

    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// The next line, unless it is `quit` or the input has ended.
    pub fn answer(&mut self) -> Result<String, Stop> {
        let line = self.typed_ahead.pop_front().or_else(|| self.lines.recv().ok()).ok_or(Stop::Left)?;
        Some(line.map_err(Stop::Input)?).filter(|line| !is_quit(line)).ok_or(Stop::Left)
    }

    /// Stops if Ctrl-D or `quit` was typed out of turn. Returns whether Enter was pressed since the last call.
    pub fn check(&mut self) -> Result<bool, Stop> {
        let mut was_pressed = false;
        while self.is_live && self.typed_ahead.len() < MAX_TYPED_AHEAD {
            match self.lines.try_recv() {
                // An idle Enter is no answer to the next question.
                Ok(Ok(line)) if line.is_empty() => {}
                Ok(line) => self.typed_ahead.push_back(line),
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => return Err(Stop::Left),
            }
            was_pressed = true;
        }
        if matches!(self.typed_ahead.front(), Some(Ok(line)) if is_quit(line)) {
            Err(Stop::Left)
        } else {
            Ok(was_pressed)
        }
    }
}

fn is_quit(line: &str) -> bool {
    ["quit", "exit"].iter().any(|word| word.eq_ignore_ascii_case(line))
}
