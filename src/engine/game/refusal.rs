/// Why the rules forbid a move or an undo. It displays as the protocol's sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The cell or column is off the board.
    // The spelling is part of the protocol: users' golden files hold it.
    #[error("Cell is out of bounderies!")]
    OutOfBounds,
    /// The cell holds a piece.
    #[error("Cell is occupied!")]
    Occupied,
    /// The column has no free cell.
    #[error("Column is full!")]
    ColumnFull,
    /// The cell is above a free cell, so the piece would fall past it.
    #[error("Cell is not reachable!")]
    Unreachable,
    /// The game has ended.
    #[error("Game is over!")]
    GameOver,
    /// Fewer moves were played than were to be taken back.
    #[error("Nothing to undo!")]
    NothingToUndo,
}

impl Refusal {
    /// The cause, worded to stand inside a longer message.
    pub(crate) fn cause(self) -> &'static str {
        match self {
            Self::OutOfBounds => "it is off the board",
            Self::Occupied => "the cell is occupied",
            Self::ColumnFull => "the column is full",
            Self::Unreachable => "the cell below it is free",
            Self::GameOver => "the game is already over",
            Self::NothingToUndo => "there is nothing to undo",
        }
    }
}

/// The first move of a list that could not be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("move {} of the list cannot be played: {}", .index + 1, .refusal.cause())]
#[non_exhaustive]
pub struct IllegalMove {
    /// Its place in the list, from 0.
    pub index: usize,
    /// Why it was refused.
    pub refusal: Refusal,
}
