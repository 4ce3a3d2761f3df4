//! Line editing, which a Unix terminal does not have. Between two questions the terminal is as it was.

use std::io;

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use super::typing::{Typed, Typing};
use crate::engine::text::tidy;
use crate::tools::os;

pub struct Editor(DefaultEditor);

impl Editor {
    pub fn new() -> io::Result<Self> {
        // Pasted lines are so many answers.
        DefaultEditor::with_config(Config::builder().bracketed_paste(false).build()).map(Self).map_err(io::Error::other)
    }
}

impl Typing for Editor {
    fn draws_prompt(&self) -> bool {
        true
    }

    fn read(&mut self, prompt: (&str, &str)) -> Typed {
        match self.0.readline(&prompt) {
            Ok(line) => Some(Ok(tidy(line.as_bytes()))),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                Some(Ok(char::REPLACEMENT_CHARACTER.into()))
            }
            Err(ReadlineError::Eof) => None,
            Err(ReadlineError::Interrupted) => {
                os::press_interrupt();
                None
            }
            Err(error) => Some(Err(io::Error::other(error))),
        }
    }

    fn poll(&mut self) -> Option<Typed> {
        let line = |bytes: Vec<u8>| (!bytes.is_empty()).then(|| Ok(without_arrow_keys(&tidy(&bytes))));
        os::typed_line().transpose().map(|typed| typed.map_or_else(|error| Some(Err(error)), line))
    }
}

fn without_arrow_keys(line: &str) -> String {
    ["\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"].iter().fold(line.to_owned(), |line, key| line.replace(key, ""))
}
