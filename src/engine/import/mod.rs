//! Games as other tools write them, and as move scripts.

mod episode;
mod kind;
mod lines;
mod psq;
mod script;
mod sgf;

use std::io::{self, Read};

use crate::engine::game::{Forfeit, Game, Player, Reason};
use crate::engine::notation::{FileError, Hints, Notation};

pub use kind::{FileKind, HEADER_START, is_record_line, sniff};

pub const MAX_GAMES: usize = 1_000_000;
pub const MAX_PLAYERS: usize = 1000;

/// A game as some file has it.
pub struct ForeignGame {
    pub game: Game,
    /// Where it begins, if the file can hold several.
    pub line: Option<u64>,
    pub notation: Notation,
    pub players: Option<[String; 2]>,
    pub opening: usize,
    pub micros: Vec<u64>,
    pub ruling: Option<Ruling>,
}

/// How a game has ended that is not over on the board.
pub enum Ruling {
    /// With the side that lost.
    Forfeit(Player, Forfeit),
    /// With the side that won, though nobody forfeited.
    Win(Player, Reason),
    Draw,
}

impl ForeignGame {
    fn new(game: Game, line: Option<u64>, notation: Notation) -> Self {
        Self { game, line, notation, players: None, opening: 0, micros: Vec::new(), ruling: None }
    }
}

/// What keeps a line or a game from being read. The rest of the file still is.
pub struct Flaw {
    pub line: Option<u64>,
    pub cause: String,
}

impl Flaw {
    pub fn new(line: Option<u64>, cause: impl ToString) -> Self {
        Self { line, cause: cause.to_string() }
    }
}

pub type Imported = Result<ForeignGame, Flaw>;

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("at most {MAX_GAMES} games, of {MAX_PLAYERS} players, are read from other files than match records")]
    TooMany,
    #[error(
        "it is none of the files that hold games: a match record, a Kaggle ConnectX episode, a move script, Piskvork's .psq, SGF, or lines of moves such as 4453 or 3 3 4"
    )]
    Unknown,
    #[error("it seems to hold one move on each line; write a whole game on each, as in 4453 or 3 3 4")]
    MoveOnEachLine,
    #[error("an SGF file may have at most {} MB; split it between two games", sgf::MAX_MEGABYTES)]
    LargeSgf,
}

impl From<io::Error> for ImportError {
    fn from(error: io::Error) -> Self {
        Self::File(error.into())
    }
}

/// Takes each game of a file, or what keeps it from being read.
pub type Take<'a> = &'a mut dyn FnMut(Imported) -> Result<(), ImportError>;

/// Reads a file that is no match record.
pub fn read_games(input: &mut dyn Read, kind: FileKind, hints: Hints, take: Take<'_>) -> Result<(), ImportError> {
    match kind {
        FileKind::Episode => episode::read(input, take),
        FileKind::Psq => take(psq::read(input)?),
        FileKind::Sgf => sgf::read(input, take),
        FileKind::Script => script::read(input, take),
        FileKind::Record => Err(ImportError::Unknown),
        FileKind::Unknown if hints.notation.is_none() => Err(ImportError::Unknown),
        FileKind::Lines | FileKind::Unknown => lines::read(input, hints, take),
    }
}
