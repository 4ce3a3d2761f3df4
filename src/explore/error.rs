use std::error::Error;

use crate::computer::{SearchError, UnknownLevel};
use crate::game::{IllegalMove, SetupError};
use crate::import::{GamesError, ImportError};
use crate::judge::ReviewError;
use crate::notation::{FileError, NotationError, RulesWordsError};
use crate::record::RecordError;
use crate::text::{AccessError, joined};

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
    Review(#[from] ReviewError),
    #[error(transparent)]
    Notation(#[from] NotationError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Import(#[from] ImportError),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Games(#[from] GamesError),
    #[error(transparent)]
    Access(#[from] AccessError),
}

impl RequestError {
    pub fn other(text: impl ToString) -> Self {
        Self::Other(text.to_string())
    }

    /// With its causes.
    pub fn words(&self) -> String {
        match self {
            Self::Json(_) | Self::Move(_) => self.to_string(),
            _ => joined(std::iter::successors(Some(self as &dyn Error), |&cause| cause.source()), ": "),
        }
    }
}
