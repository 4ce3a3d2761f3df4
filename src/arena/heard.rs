use super::process::Listener;
use super::transcript::{Transcript, Voice};
use crate::protocol::bots::{CommandError, Move, READY, Response};
use crate::text::{Line, shortened, tidy};

/// How the ConnectX adapter starts a line that is meant for the user.
const WARNING: &[u8] = b"warning ";

/// What the bot's lines since the last question amount to.
#[derive(Default)]
pub struct Heard {
    pub is_ready: bool,
    /// The first, with its text.
    pub answer: Option<(Result<Move, CommandError>, String)>,
    pub answer_count: usize,
    /// What the bot probably meant, should no answer come.
    pub hint: Option<&'static str>,
    pub warning: Option<String>,
}

impl Heard {
    /// It takes note of each line, here and in `transcript`.
    pub fn listener<'a>(&'a mut self, transcript: &'a mut Transcript, is_connectx: bool) -> impl Listener {
        move |voice: Voice, line: &Line<'_>| {
            let may_be_meant =
                voice == Voice::Stdout || line.bytes.starts_with(b"move ") || line.bytes == READY.as_bytes();
            let speech = if may_be_meant { Response::of(line) } else { Response::Chatter };
            let is_protocol = voice == Voice::Stdout && matches!(speech, Response::Ready | Response::Answer(_));
            transcript.hear(if is_protocol { Voice::Answer } else { voice }, line.bytes);
            match (voice, speech) {
                (Voice::Stdout, Response::Ready) => self.is_ready = true,
                (Voice::Stdout, Response::Answer(answer)) => {
                    self.answer_count += 1;
                    self.answer.get_or_insert_with(|| (answer, shortened(&tidy(line.bytes), 40)));
                }
                (Voice::Stdout, Response::BareNumber) => self.hint = Some("it wrote a bare number; write `move N`"),
                (Voice::Stdout, Response::Chatter) if is_connectx => {
                    self.warning = line.bytes.strip_prefix(WARNING).map(tidy)
                }
                (Voice::Stdout, Response::Chatter) => {
                    self.hint.get_or_insert("an answer starts a line with `ready` or `move N`, and must be flushed");
                }
                (_, Response::Ready | Response::Answer(Ok(_))) => {
                    self.hint.get_or_insert("it answered on stderr; write to stdout, and flush it");
                }
                _ => {}
            }
        }
    }
}
