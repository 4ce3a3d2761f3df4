use super::ordering::Coverage;
use super::position::Position;
use super::shape::{Bitboard, Shape};
use super::table::hash;

/// A position with what its parent has already worked out about it.
///
/// The search only visits nodes whose mover has a safe move and cannot win at once.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub position: Position,
    pub hash: u64,
    /// The moves that do not lose at once.
    pub safe_moves: Bitboard,
    pub my_threats: Bitboard,
    pub their_threats: Bitboard,
    pub my_lines: Coverage,
    pub their_lines: Coverage,
}

impl Node {
    pub fn root(position: Position, shape: &Shape) -> Self {
        let filled = position.filled();
        let their_threats = shape.threats(position.theirs, filled);
        Self {
            position,
            hash: hash(shape.key(position.mine, filled)),
            safe_moves: shape.safe_moves(filled, their_threats),
            my_threats: shape.threats(position.mine, filled),
            their_threats,
            my_lines: Coverage::of(position.mine, shape),
            their_lines: Coverage::of(position.theirs, shape),
        }
    }
}
