use serde::Serialize;

use crate::engine::game::Player;

/// A move's place in its game, from 0. It is also the count of the moves before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Ply(pub usize);

impl Ply {
    /// In a game from the empty board.
    pub fn mover(self) -> Player {
        Player::after(self.0)
    }

    /// The place as people count it, from 1.
    pub fn ordinal(self) -> usize {
        self.0 + 1
    }
}
