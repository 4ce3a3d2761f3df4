use std::io;

use super::{MAX_MOVES, MAX_OPENINGS};
use crate::computer::SearchError;
use crate::notation::MoveListError;
use crate::remedy::Remedy;
use crate::text::counted;

#[derive(Debug, thiserror::Error)]
pub enum OpeningsError {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: io::Error },
    #[error("{name}:{line}: {cause}")]
    Line { name: String, line: u64, cause: LineError },
    #[error("{name} holds no opening; write the moves of one on each line, as in `3 3 4`")]
    Empty { name: String },
    #[error("cannot make the openings {label}: {cause}")]
    Generation { label: String, cause: GenerationError },
}

impl OpeningsError {
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Unreadable { .. } => Some(Remedy::OpeningSources),
            Self::Generation { cause: GenerationError::TooSlow(_), .. } => Some(Remedy::EasierOpenings),
            _ => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error("the line is longer than 64 KiB")]
    TooLong,
    #[error("this is binary data, not text; an opening is a line of move numbers, as in `3 3 4`")]
    Binary,
    #[error("this opening ends the game")]
    GameOver,
    #[error(transparent)]
    Moves(#[from] MoveListError),
    #[error(transparent)]
    TooMany(#[from] TooMany),
}

#[derive(Debug, thiserror::Error)]
pub enum GenerationError {
    #[error("every game has ended by move {0}")]
    NoGame(usize),
    #[error("no game is a draw after {}", counted(.0, "move"))]
    NoDraw(usize),
    #[error("games that last so long are too rare to find; ask for fewer moves")]
    TooRare,
    #[error("proving {} takes too long on this board", counted(.0, "draw"))]
    TooSlow(usize),
    #[error(transparent)]
    TooMany(#[from] TooMany),
    #[error(transparent)]
    Search(#[from] SearchError),
}

#[derive(Debug, thiserror::Error)]
#[error("a match takes at most {MAX_OPENINGS} openings, of {MAX_MOVES} moves in all")]
pub struct TooMany;

#[derive(Debug, thiserror::Error)]
#[error("write {0}:N, where N is the number of moves")]
pub struct MissingLength(pub String);
