use std::collections::BTreeSet;

use super::super::dialect::{Codec, Decoded};
use super::transcript::{LineKind, Transcript};
use crate::engine::protocol::bots::{CommandError, Move};
use crate::engine::text::{Line, shortened, tidy};
use crate::tools::process::{Listener, Stream};
use crate::tools::record::Info;

/// What a bot's lines since the last request amount to.
#[derive(Default)]
pub struct ResponseState {
    pub is_ready: bool,
    pub refusal: Option<String>,
    /// The first answer, with its text.
    pub answer: Option<(Result<Move, CommandError>, String)>,
    pub answer_count: usize,
    /// The last before that answer.
    pub info: Option<Info>,
    pub warnings: BTreeSet<String>,
}

impl ResponseState {
    /// The listener decodes each line, and adds it to this state and to `transcript`.
    pub fn listener<'a>(&'a mut self, codec: &'a mut dyn Codec, transcript: &'a mut Transcript) -> impl Listener {
        move |stream: Stream, line: &Line<'_>| {
            let decoded = codec.decode(stream, line);
            let is_protocol = matches!(decoded, Decoded::Ready | Decoded::Refusal(_) | Decoded::Answer(_));
            transcript.receive(if is_protocol { LineKind::Answer } else { LineKind::Other(stream) }, line.bytes);
            match decoded {
                Decoded::Ready => self.is_ready = true,
                Decoded::Refusal(cause) => _ = self.refusal.get_or_insert(cause),
                Decoded::Answer(answer) => {
                    self.answer_count += 1;
                    self.answer.get_or_insert_with(|| (answer, shortened(&tidy(line.bytes), 40)));
                }
                Decoded::Warning(warning) => _ = self.warnings.insert(warning),
                Decoded::Info(info) if self.answer.is_none() => self.info = Some(info),
                Decoded::Info(_) | Decoded::Other => {}
            }
        }
    }
}
