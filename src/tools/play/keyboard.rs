//! Answers, and what is typed out of turn, so that a person can leave while the computer plays.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::stop::Stop;
use super::typing::{PlainLines, Typing};

const MAX_TYPED_AHEAD: usize = 256;

pub struct Keyboard {
    typing: Box<dyn Typing>,
    typed_ahead: VecDeque<io::Result<String>>,
    /// Piped answers all arrive at once, so the end of them does not mean that the person wants to leave.
    is_live: bool,
}

impl Keyboard {
    pub fn new(input: impl Read + Send + 'static, is_live: bool) -> io::Result<Self> {
        Ok(Self { typing: Box::new(PlainLines::new(input)?), typed_ahead: VecDeque::new(), is_live })
    }

    /// For a terminal on both stdin and stdout.
    pub fn with_editing() -> io::Result<Self> {
        cfg_select! {
            unix => Ok(Self { typing: Box::new(super::editor::Editor::new()?), typed_ahead: VecDeque::new(), is_live: true }),
            _ => Self::new(io::stdin(), true),
        }
    }

    /// Whether `answer` will draw the prompt.
    pub fn draws_prompt(&self) -> bool {
        self.typed_ahead.is_empty() && self.typing.draws_prompt()
    }

    pub fn is_live(&self) -> bool {
        self.is_live
    }

    /// The next line, unless it is `quit` or the input has ended.
    pub fn answer(&mut self, prompt: (&str, &str)) -> Result<String, Stop> {
        let line = self.typed_ahead.pop_front().or_else(|| self.typing.read(prompt)).ok_or(Stop::Left)?;
        Some(line.map_err(Stop::Input)?).filter(|line| !is_quit(line)).ok_or(Stop::Left)
    }

    /// Stops if Ctrl-D or `quit` was typed out of turn. Returns whether Enter was pressed since the last call.
    pub fn check(&mut self) -> Result<bool, Stop> {
        let mut was_pressed = false;
        while self.is_live && self.typed_ahead.len() < MAX_TYPED_AHEAD {
            match self.typing.poll() {
                // An idle Enter is no answer to the next question.
                Some(Some(Ok(line))) if line.is_empty() => {}
                Some(Some(line)) => self.typed_ahead.push_back(line),
                None => break,
                Some(None) => return Err(Stop::Left),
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
