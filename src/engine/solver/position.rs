use super::bitboard::Bitboard;
use super::shape::Shape;
use crate::engine::game::{Board, Player};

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
        // The board counts rows from the top. So the columns are laid out from the far end, and all is reversed at once.
        let pieces = |player: Player| {
            let column = |column: usize| {
                let place = 64 * B::WORDS as u32 - shape.rows - column as u32 * shape.stride;
                B::narrowed(board.column_of(player, column).into()).up(place)
            };
            (0..shape.columns).fold(B::EMPTY, |all, index| all | column(index)).reversed()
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
