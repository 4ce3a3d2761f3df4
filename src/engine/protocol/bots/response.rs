use super::super::command::Command;
use super::super::parser;
use super::super::verb::{CommandSpec, Verb};
use super::{CommandError, Move};
use crate::engine::notation::grammar;
use crate::engine::text::{Line, tidy};

pub const READY: &str = "ready";

/// What follows `word` in a line that begins with it, in any case of letters.
pub fn after_word<'a>(word: &str, line: &Line<'a>) -> Option<&'a [u8]> {
    let (start, rest) = line.bytes.trim_ascii().split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word.as_bytes()) && rest.first()?.is_ascii_whitespace()).then_some(rest)
}

/// What a line from a bot amounts to.
#[derive(Debug, PartialEq, Eq)]
pub enum Response {
    Ready,
    /// It starts with `move` or `place`, well-formed or not.
    Answer(Result<Move, CommandError>),
    /// A line that was probably meant as an answer.
    BareNumber,
    Other,
}

impl Response {
    pub fn of(line: &Line<'_>) -> Self {
        // Reading a flood of output takes its bot's time, so most lines are classified by their first byte.
        if line
            .bytes
            .trim_ascii_start()
            .first()
            .is_none_or(|first| first.is_ascii_graphic() && !b"mMpPrR+-0123456789".contains(first))
        {
            return Self::Other;
        }
        let content = line.content();
        let is_whole = content.is_some();
        let text = content.unwrap_or_else(|| tidy(line.bytes).into());
        let (word, _) = grammar::split_verb(&text);
        if CommandSpec::named(word).is_some_and(|spec| matches!(spec.verb, Verb::Move | Verb::Place)) {
            return match parser::parse(&text) {
                _ if !is_whole => Self::Answer(Err(CommandError::LineTooLong)),
                Ok(Command::Play(chosen)) => Self::Answer(Ok(chosen)),
                Ok(_) => Self::Other,
                Err(error) => Self::Answer(Err(error)),
            };
        }
        if word.eq_ignore_ascii_case(READY) {
            Self::Ready
        } else if grammar::as_integer(&text).is_some() {
            Self::BareNumber
        } else {
            Self::Other
        }
    }
}
