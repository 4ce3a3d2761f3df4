//! The ways in which asking a bot can fail.

use std::io;

use crate::game::IllegalMove;
use crate::record::{Forfeit, Reason};

#[derive(Debug, thiserror::Error)]
pub enum Lapse {
    #[error("{}", .0.detail)]
    Forfeit(Forfeit),
    #[error(transparent)]
    Halt(#[from] Halt),
}

/// No bot's fault, so the game does not count.
#[derive(Debug, thiserror::Error)]
pub enum Halt {
    #[error("stopped")]
    Stopped,
    #[error("{0}")]
    Host(String),
    #[error(transparent)]
    Position(#[from] IllegalMove),
}

impl Lapse {
    pub fn forfeit(reason: Reason, cause: impl Into<String>) -> Self {
        Self::Forfeit(Forfeit { reason, detail: cause.into() })
    }

    /// Sets a forfeit apart from a halt, which `?` can then pass on.
    pub fn sift<T>(result: Result<T, Self>) -> Result<Result<T, Forfeit>, Halt> {
        match result {
            Ok(value) => Ok(Ok(value)),
            Err(Self::Forfeit(forfeit)) => Ok(Err(forfeit)),
            Err(Self::Halt(halt)) => Err(halt),
        }
    }
}

impl From<io::Error> for Lapse {
    fn from(error: io::Error) -> Self {
        Self::Halt(Halt::Host(format!("this machine cannot run the bots: {error}; fewer --jobs may help")))
    }
}
