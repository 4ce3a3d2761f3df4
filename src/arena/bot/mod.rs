//! Bots, built in or external, as the referee deals with them.

mod builtin;
mod cache;
mod external;
mod instance;
mod naming;
mod response;
mod transcript;

use std::time::Duration;

pub use builtin::Builtin;
pub use cache::BotCache;
pub use external::{EXIT_GRACE, ExternalBot};
pub use instance::BotInstance;
pub use naming::name_bots;
pub use transcript::Transcript;

use super::dialect::{self, Dialect};
use super::error::BotError;
use super::program::Program;
use crate::computer::Level;
use crate::game::Game;
use crate::protocol::bots::{CommandError, Message, Move, TimeLeft};

/// A bot as it was named on the command line.
pub struct BotSpec {
    pub name: String,
    /// As it was given, without the name.
    pub command: String,
    backend: Backend,
}

enum Backend {
    Builtin(Level),
    External(&'static dyn Dialect, Program),
}

impl BotSpec {
    pub(super) fn dialect(&self) -> &'static dyn Dialect {
        match self.backend {
            Backend::Builtin(_) => dialect::NATIVE,
            Backend::External(dialect, _) => dialect,
        }
    }
}

/// A bot that has started. Each keeps its own clock.
trait Bot<'a>: Send {
    /// Tells it the start of a game, a refusal or the end.
    fn notify(&mut self, message: Message<'_>, transcript: &mut Transcript);

    /// Its answer within `time`, which may be an illegal move.
    fn request_move(&mut self, game: &Game, time: TimeLeft, transcript: &mut Transcript) -> Result<Answer, BotError>;

    fn as_external(&mut self) -> Option<&mut ExternalBot<'a>> {
        None
    }
}

pub struct Answer {
    pub chosen: Result<Move, CommandError>,
    /// Its line, short and printable, to quote in a refusal.
    pub text: String,
    pub time: Duration,
}
