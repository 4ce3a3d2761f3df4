use std::error::Error;

use crate::engine::computer::{SearchError, UnknownLevel};
use crate::engine::game::{IllegalMove, SetupError};
use crate::engine::import::ImportError;
use crate::engine::notation::{FileError, NotationError, RulesWordsError};
use crate::engine::text::joined;

/// Why a request is refused. The page shows the words.
#[derive(Debug, thiserror::Error)]
pub enum RequestError {
    #[error("the request is malformed: {0}")]
    Json(#[from] serde_json::Error),
    #[error("move {} cannot be played: {}", .0.index + 1, .0.refusal.cause())]
    Move(#[from] IllegalMove),
    #[error("{0}")]
    Other(String),
    #[error(transparent)]
    Rules(#[from] RulesWordsError),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Level(#[from] UnknownLevel),
    #[error(transparent)]
    Search(#[from] SearchError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Import(#[from] ImportError),
}

impl RequestError {
    /// For an error of the program around the engine.
    pub fn caused_by(cause: impl Error) -> Self {
        Self::Other(with_causes(&cause))
    }

    pub fn other(text: impl ToString) -> Self {
        Self::Other(text.to_string())
    }

    /// With its causes.
    pub fn words(&self) -> String {
        match self {
            Self::Json(_) | Self::Move(_) => self.to_string(),
            _ => with_causes(self),
        }
    }
}

fn with_causes(error: &dyn Error) -> String {
    joined(std::iter::successors(Some(error), |&cause| cause.source()), ": ")
}
