//! What a position is worth to the levels' searches.

/// Far above any evaluation.
pub const WIN: i64 = 1 << 40;
/// A threat that waits on the rows that its owner gets when the board fills up.
pub const ZUGZWANG_THREAT: i64 = 60;

/// An earlier win is worth more, by more than any noise.
pub fn win_with(last_move: usize) -> i64 {
    WIN - 1000 * last_move as i64
}

/// For a line with so many pieces of one side, and none of the other.
pub fn line_weight(pieces: usize, connect: usize) -> i64 {
    pieces as i64 + (256 >> (2 * (connect - pieces).min(8)))
}
