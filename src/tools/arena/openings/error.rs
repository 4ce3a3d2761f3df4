use super::list::TooMany;
use crate::engine::computer::SearchError;
use crate::engine::notation::{FileError, NotationError};
use crate::engine::text::counted;
use crate::tools::job::Remedy;

#[derive(Debug, thiserror::Error)]
pub enum OpeningsError {
    #[error("cannot read {name}: {cause}")]
    Unreadable { name: String, cause: FileError },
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
            Self::Unreadable { cause: FileError::Io(_), .. } => Some(Remedy::OpeningSources),
            Self::Unreadable { cause, .. } => cause.setting().map(Remedy::Name),
            Self::Generation { cause: GenerationError::TooSlow(_), .. } => Some(Remedy::EasierOpenings),
            _ => None,
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum LineError {
    #[error(transparent)]
    Notation(#[from] NotationError),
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
    #[error("they are for boards without gravity")]
    Gravity,
    #[error("every such position that was tried has a forced win; ask for fewer stones")]
    AllForced,
    #[error("bot 1 is far ahead after so few stones; ask for {0} or more")]
    TooFewStones(usize),
    #[error("no such position that was tried looks even; ask for fewer stones")]
    NoneEven,
    #[error("proving {} takes too long on this board", counted(.0, "draw"))]
    TooSlow(usize),
    #[error(transparent)]
    TooMany(#[from] TooMany),
    #[error(transparent)]
    Search(#[from] SearchError),
}

#[derive(Debug, thiserror::Error)]
#[error("write {0}:N, where N is the number of moves")]
pub struct MissingLength(pub String);
