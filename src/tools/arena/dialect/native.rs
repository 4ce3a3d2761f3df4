//! The bots' protocol of `PROTOCOL.md`.

use std::fmt::Display;

use super::super::Arena;
use super::{CheckStep, Codec, Decoded, Dialect, Hint};
use crate::engine::game::{Reason, Rules};
use crate::engine::protocol::bots::{Message, READY, Response, after_word};
use crate::engine::text::{Line, joined};
use crate::tools::job::Remedy;
use crate::tools::process::{Program, SpecError, Stream};
use crate::tools::record::Info;

pub struct Native;

impl Dialect for Native {
    fn prefix(&self) -> &'static str {
        ""
    }

    fn program(&self, argument: &str, _: Rules) -> Result<Program, SpecError> {
        Program::from_command(argument)
    }

    fn codec(&self, _: &Arena<'_>) -> Box<dyn Codec> {
        Box::<NativeCodec>::default()
    }

    fn advice(&self, step: CheckStep, reason: Reason) -> Hint {
        use CheckStep::{Exit, LegalMoves, ManyGames, OneAnswer, Start, Timing, UnknownInput};
        match (step, reason) {
            (Start, _) => Hint::new("Answer the line `hello` with the line `ready`, and flush stdout"),
            (LegalMoves, Reason::Timeout) | (Timing, _) => {
                Hint::new("Answer each `turn` with the line `move N` within its `ms=`").with(Remedy::MoreMoveTime)
            }
            (LegalMoves | OneAnswer, Reason::Crash) => {
                Hint::new("Read lines until the input ends, and survive every position")
            }
            (LegalMoves, _) => {
                Hint::new("Answer each `turn` with the line `move N`, where N is among its `legal=` numbers")
            }
            (OneAnswer, _) => Hint::new("Write one `move` line for each `turn`, and none for any other line"),
            (UnknownInput, _) => Hint::new("Ignore lines and keys that you do not know, and take keys in any order"),
            (ManyGames, _) => Hint::new("Go on reading after `end`: one process plays many games"),
            (Exit, _) => Hint::new("Exit at the end of the input; a match waits no longer than this"),
        }
    }

    fn timeout_hint(&self, was_busy: bool) -> Hint {
        match was_busy {
            true => Hint::new("it was still computing; make it answer sooner").with(Remedy::MoreMoveTime),
            false => Hint::new("if it is not just slow, it must flush stdout after each line"),
        }
    }

    fn turn_with_unknown_input(&self, turn: Message<'_>) -> Vec<String> {
        let turn = turn.to_string();
        let keys: Vec<&str> = turn.split(' ').skip(1).collect();
        let reordered = format!("turn weather=fine {} nobody=", joined(keys.into_iter().rev(), " "));
        vec!["notice text=hello".to_owned(), "intermission".to_owned(), reordered]
    }
}

#[derive(Default)]
pub struct NativeCodec {
    /// What the bot's lines since the last turn suggest that it does wrong.
    hint: Option<&'static str>,
}

impl Codec for NativeCodec {
    fn encode(&mut self, message: Message<'_>, send: &mut dyn FnMut(&dyn Display)) {
        self.hint = None;
        send(&message);
    }

    fn decode(&mut self, stream: Stream, line: &Line<'_>) -> Decoded {
        if stream == Stream::Stderr && !line.bytes.starts_with(b"move ") && line.bytes != READY.as_bytes() {
            return Decoded::Other;
        }
        if let Some(words) = after_word("info", line) {
            return Decoded::Info(Info::new(words));
        }
        self.hint = match (stream, Response::of(line)) {
            (Stream::Stdout, Response::Ready) => return Decoded::Ready,
            (Stream::Stdout, Response::Answer(answer)) => return Decoded::Answer(answer),
            (Stream::Stdout, Response::BareNumber) => Some("it wrote a bare number; write `move N`"),
            (Stream::Stdout, Response::Other) => {
                self.hint.or(Some("an answer starts a line with `ready` or `move N`, and must be flushed"))
            }
            (Stream::Stderr, Response::Ready | Response::Answer(Ok(_))) => {
                self.hint.or(Some("it answered on stderr; write to stdout, and flush it"))
            }
            (Stream::Stderr, _) => self.hint,
        };
        Decoded::Other
    }

    fn mistake(&self) -> Option<&'static str> {
        self.hint
    }
}
