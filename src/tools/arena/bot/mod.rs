//! Bots, built in or external, as the referee deals with them.

mod builtin;
mod cache;
mod external;
mod instance;
mod naming;
mod response;
mod timeout;
mod transcript;

use std::path::PathBuf;
use std::time::Duration;

pub use builtin::Builtin;
pub use cache::BotCache;
pub use external::{EXIT_GRACE, ExternalBot};
pub use instance::BotInstance;
pub use naming::name_bots;
pub use transcript::Transcript;

use super::dialect::{self, Dialect};
use super::error::BotError;
use crate::engine::computer::Level;
use crate::engine::game::Game;
use crate::engine::protocol::bots::{CommandError, Message, Move, TimeLeft};
use crate::tools::process::{Program, Wrapper};
use crate::tools::record::{Entrant, Info, OwnClock, Usage};

/// A bot as it was named on the command line.
pub struct BotSpec {
    pub name: String,
    /// As it was given, without the name.
    pub command: String,
    pub clock: OwnClock,
    backend: Backend,
}

enum Backend {
    Builtin(Level),
    External(&'static dyn Dialect, Box<Program>),
}

impl BotSpec {
    /// It stands in for a bot of a record that is no longer named, and cannot start.
    pub(super) fn withdrawn(Entrant { name, command, clock, left_out, .. }: &Entrant) -> Self {
        let cause = left_out.clone().unwrap_or("it was no longer named when the match was resumed".to_owned());
        let program = Program::new("", [""; 0], "").with_flaw(Some(cause));
        Self {
            name: name.clone(),
            command: command.clone(),
            clock: *clock,
            backend: Backend::External(dialect::NATIVE, program.into()),
        }
    }

    pub fn wrap(&mut self, wrapper: &Wrapper) {
        if let Backend::External(_, program) = &mut self.backend {
            program.wrap(wrapper);
        }
    }

    /// Nothing for a level, and for a bot of another dialect.
    pub fn into_program(self) -> Option<Program> {
        match self.backend {
            Backend::External(dialect, program) if dialect.prefix().is_empty() => Some(*program),
            _ => None,
        }
    }

    /// Those that its command names, or its folder's code.
    pub fn files(&self) -> Vec<PathBuf> {
        match &self.backend {
            Backend::Builtin(_) => Vec::new(),
            Backend::External(_, program) => program.files(),
        }
    }

    /// Of its files, if it has any.
    pub fn digest(&self) -> Option<String> {
        match &self.backend {
            Backend::Builtin(_) => None,
            Backend::External(_, program) => program.digest(),
        }
    }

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

    /// The CPU time that it has used since the last call, and its peak memory so far.
    fn take_usage(&mut self) -> Usage;

    fn as_external(&mut self) -> Option<&mut ExternalBot<'a>> {
        None
    }
}

pub struct Answer {
    pub chosen: Result<Move, CommandError>,
    /// Its line, short and printable, to quote in a refusal.
    pub text: String,
    pub time: Duration,
    pub info: Option<Info>,
}
