use std::error::Error;

use crate::engine::computer::{SearchError, UnknownLevel};
use crate::engine::game::{IllegalMove, SetupError};
use crate::engine::notation::{FileError, NotationError, RulesWordsError};
use crate::engine::text::joined;
use crate::tools::import::{GamesError, ImportError};
use crate::tools::job::AccessError;
use crate::tools::judge::ReviewError;
use crate::tools::record::RecordError;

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
