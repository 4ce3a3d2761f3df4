use super::SolverError;
use super::shape::{Bitboard, Shape};
use crate::game::{Board, Game, Player};

/// The pieces of a game that is still going on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position {
    /// Those of the side to move.
    pub mine: Bitboard,
    pub theirs: Bitboard,
    pub played: usize,
}

impl Position {
    /// Fails if the solver does not take the game's rules.
    pub fn of_game(game: &Game) -> Result<Self, SolverError> {
        Ok(Self::of(game.board(), &Shape::of(game.rules()).ok_or(SolverError::Rules)?))
    }

    pub fn of(board: &Board, shape: &Shape) -> Self {
        let pieces = |player: Player| {
            let column = |column: usize| {
                let from_bottom = board.column_of(player, column).reverse_bits() >> (u32::BITS - shape.rows);
                Bitboard::from(from_bottom) << (column as u32 * shape.stride)
            };
            (0..shape.columns).map(column).sum()
        };
        let mover = Player::after(board.piece_count());
        Self { mine: pieces(mover), theirs: pieces(mover.opponent()), played: board.piece_count() }
    }

    #[inline(always)]
    pub fn filled(&self) -> Bitboard {
        self.mine | self.theirs
    }

    #[inline(always)]
    pub fn after(&self, cell: Bitboard) -> Self {
        Self { mine: self.theirs, theirs: self.mine | cell, played: self.played + 1 }
    }

    pub fn can_win_at_once(&self, shape: &Shape) -> bool {
        shape.threats(self.mine, self.filled()) & shape.playable(self.filled()) != 0
    }
}
