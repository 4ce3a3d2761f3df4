//! Where typed lines come from.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, TryRecvError, sync_channel};
use std::thread;

use crate::engine::text::{LineReader, tidy};

/// A line, or nothing at the end of the input.
pub type Typed = Option<io::Result<String>>;

pub trait Typing {
    /// Whether `read` draws the prompt.
    fn draws_prompt(&self) -> bool {
        false
    }

    /// The prompt comes without and with its colours.
    fn read(&mut self, prompt: (&str, &str)) -> Typed;

    /// The same without waiting, if anything has come.
    fn poll(&mut self) -> Option<Typed>;
}

/// Lines from a pipe, or from a terminal that edits them itself. They are read on a thread of their own.
pub struct PlainLines(Receiver<io::Result<String>>);

impl PlainLines {
    pub fn new(input: impl Read + Send + 'static) -> io::Result<Self> {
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
        Ok(Self(lines))
    }
}

impl Typing for PlainLines {
    fn read(&mut self, _: (&str, &str)) -> Typed {
        self.0.recv().ok()
    }

    fn poll(&mut self) -> Option<Typed> {
        match self.0.try_recv() {
            Ok(line) => Some(Some(line)),
            Err(TryRecvError::Empty) => None,
            Err(TryRecvError::Disconnected) => Some(None),
        }
    }
}
