//! The ways in which asking a bot can fail.

use std::io;

use crate::engine::computer::SearchError;
use crate::engine::game::{Forfeit, IllegalMove, Reason};
use crate::tools::job::Remedy;

#[derive(Debug)]
pub enum BotError {
    Forfeit(Forfeit),
    Arena(ArenaError),
}

/// No bot is to blame, so the game does not count.
#[derive(Debug, thiserror::Error)]
pub enum ArenaError {
    #[error("stopped")]
    Stopped,
    #[error("this machine cannot run the bots")]
    Host(#[from] io::Error),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Position(#[from] IllegalMove),
}

impl ArenaError {
    pub fn remedy(&self) -> Option<Remedy> {
        matches!(self, Self::Host(_) | Self::Search(_)).then_some(Remedy::FewerJobs)
    }
}

impl BotError {
    pub fn forfeit(reason: Reason, cause: impl Into<String>) -> Self {
        Self::Forfeit(Forfeit::new(reason, cause))
    }

    /// Separates a forfeit from an arena's error, which `?` can then pass on.
    pub fn split<T>(result: Result<T, Self>) -> Result<Result<T, Forfeit>, ArenaError> {
        match result {
            Ok(value) => Ok(Ok(value)),
            Err(Self::Forfeit(forfeit)) => Ok(Err(forfeit)),
            Err(Self::Arena(error)) => Err(error),
        }
    }
}

impl<E: Into<ArenaError>> From<E> for BotError {
    fn from(error: E) -> Self {
        Self::Arena(error.into())
    }
}
