use super::bitboard::Bitboard;
use super::shape::Shape;
use crate::game::{Board, Player};

/// The pieces of a game that is still going on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Position<B> {
    /// Those of the side to move.
    pub mine: B,
    pub theirs: B,
    pub played: usize,
}

impl<B: Bitboard> Position<B> {
    pub fn of(board: &Board, shape: &Shape<B>) -> Self {
        let pieces = |player: Player| {
            let column = |column: usize| {
                let from_bottom = board.column_of(player, column).reverse_bits() >> (u32::BITS - shape.rows);
                B::narrowed(from_bottom.into()).up(column as u32 * shape.stride)
            };
            (0..shape.columns).fold(B::EMPTY, |all, index| all | column(index))
        };
        let mover = Player::after(board.piece_count());
        Self { mine: pieces(mover), theirs: pieces(mover.opponent()), played: board.piece_count() }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn filled(&self) -> B {
        self.mine | self.theirs
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn after(&self, cell: B) -> Self {
        Self { mine: self.theirs, theirs: self.mine | cell, played: self.played + 1 }
    }

    pub fn can_win_at_once(&self, shape: &Shape<B>) -> bool {
        !(shape.threats(self.mine, self.filled()) & shape.playable(self.filled())).is_empty()
    }
}
