//! Why a record cannot be read.

use std::io;

use super::header::{FORMAT, HeaderError};
use super::{Difference, Shard};
use crate::engine::game::{IllegalMove, Reason, Status};
use crate::engine::text::{quoted, shortened};
use crate::tools::job::Remedy;

#[derive(Debug, thiserror::Error)]
pub enum RecordError {
    #[error("cannot read {name}")]
    Unreadable { name: String, source: io::Error },
    #[error("{name}:{line}: {cause}")]
    Damaged { name: String, line: u64, cause: ParseError },
    #[error("{name} holds no match record")]
    Empty { name: String },
    #[error("{name} changed while it was being read")]
    Changed { name: String },
}

impl RecordError {
    pub fn remedy(&self) -> Option<Remedy> {
        matches!(self, Self::Damaged { cause: ParseError::OtherMatch(_) | ParseError::Conflict(_), .. })
            .then_some(Remedy::PoolMatches)
    }
}

/// What is wrong with a line.
#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    /// The last line is like this if writing it was interrupted.
    #[error("the line stops short; a record has one whole JSON object on each line")]
    Torn,
    #[error("{} ends here in a torn line, and the next record follows it; name the files instead of joining them", .0.map_or("a record".to_owned(), |shard| format!("shard {shard}")))]
    TornBeforeHeader(Option<Shard>),
    #[error("the line is longer than 16 MiB")]
    TooLong,
    #[error("{what}: {}", describe(.cause))]
    Json { what: &'static str, cause: serde_json::Error },
    #[error("the record has format {0}, and this release reads up to format {FORMAT}; upgrade inarow")]
    NewerFormat(u64),
    #[error("the header has no `format` number")]
    NoFormat,
    #[error(transparent)]
    Header(#[from] HeaderError),
    #[error("this is another match: it has {0}")]
    OtherMatch(Box<Difference>),
    #[error("this is no match record: it has no header")]
    NoHeader,
    #[error("a game comes before the header")]
    GameBeforeHeader,
    #[error("the header has no bot named {}", quoted(.0))]
    UnknownBot(String),
    #[error("{} is no status of a finished game", quoted(.0))]
    Status(String),
    #[error("game {0}: {1}")]
    Game(u64, GameError),
    #[error("game {0} differs from an earlier one of that index")]
    Conflict(u64),
}

#[derive(Debug, thiserror::Error)]
pub enum GameError {
    #[error(transparent)]
    Move(IllegalMove),
    #[error("its moves lead to {reached}, which does not fit {status} by `{}`", .reason.name())]
    Result { reached: Status, status: Status, reason: Reason },
    #[error("a match of {0} games for each pairing has no such index")]
    Index(u64),
    #[error("a bot cannot play itself")]
    SameBot,
    #[error("its opening is longer than its moves")]
    Opening,
    #[error("`ms` holds a time that no move can take")]
    Time,
    #[error("`cpu_ms` or `peak_mb` holds a figure that no bot can use")]
    Usage,
}

fn describe(error: &serde_json::Error) -> String {
    // Its line is always 1, and "column" would suggest the board.
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    format!("{} (byte {})", shortened(cause, 200), error.column())
}
