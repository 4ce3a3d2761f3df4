//! Which move to try first. Nothing here can change a score, only the time it takes.

use super::node::Node;
use super::shape::{Bitboard, Shape, line_starts};

/// Lines along rows and diagonals, a bit for each. On the standard board no two share a bit.
pub type LineSet = u64;

/// Joins the first cells of lines in the three directions.
#[inline(always)]
pub fn line_set(across: Bitboard, rising: Bitboard, falling: Bitboard) -> LineSet {
    across.rotate_left(32) | rising | falling
}

#[inline(always)]
pub fn lines_through(cell: Bitboard, shape: &Shape) -> LineSet {
    let [across, rising, falling] = shape.sideways();
    line_set(
        starts_through(cell, across, shape),
        starts_through(cell, rising, shape),
        starts_through(cell, falling, shape),
    )
}

#[inline(always)]
fn starts_through(cell: Bitboard, step: u32, shape: &Shape) -> Bitboard {
    let pair = cell | cell.unbounded_shr(step);
    (pair | pair.unbounded_shr(2 * step)) & line_starts(shape.board, step)
}

/// The lines that hold at least one, and at least two, of a side's pieces.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coverage {
    once: LineSet,
    twice: LineSet,
}

impl Coverage {
    pub fn of(mut pieces: Bitboard, shape: &Shape) -> Self {
        let mut coverage = Self::default();
        while pieces != 0 {
            coverage = coverage.with(lines_through(pieces & pieces.wrapping_neg(), shape));
            pieces &= pieces - 1;
        }
        coverage
    }

    #[inline(always)]
    pub fn with(self, lines: LineSet) -> Self {
        Self { once: self.once | lines, twice: self.twice | self.once & lines }
    }
}

/// A move and what it leads to.
pub struct Candidate {
    pub cell: Bitboard,
    /// The mover's threats after it.
    pub threats: Bitboard,
    /// The other side's safe replies.
    pub replies: Bitboard,
    /// The lines through its cell.
    pub lines: LineSet,
    /// The lines left to the other side if the mover follows up from here on.
    pub open_lines: LineSet,
}

/// The higher, the likelier that the move causes a cutoff, and soon.
#[inline(always)]
pub fn order_score(node: &Node, candidate: &Candidate, shape: &Shape) -> i32 {
    let &Candidate { cell, threats, replies, lines, open_lines } = candidate;
    let (mine, theirs, filled) = (node.my_lines, node.their_lines, node.position.filled() | cell);
    let moves_last = (shape.cell_count() - node.position.played) % 2 == 1;
    let my_rows = if moves_last { shape.top_parity } else { !shape.top_parity };
    let (building, blocking) = (lines & !theirs.once, lines & !mine.once);

    // The first weight is for the side that would fill the last cell. All were tuned for the
    // fewest nodes, by SPSA, on random positions of 13 to 18 moves.
    let weigh = |set: u64, last: i32, other: i32| set.count_ones() as i32 * if moves_last { last } else { other };
    weigh(threats, 77, 82)
        + weigh(threats & my_rows & shape.up_to(node.their_threats & !filled), 8, 43)
        + weigh(threats & shape.playable(filled) << 1, 117, 78)
        + weigh(threats & threats >> 1, 56, 43)
        + weigh(cell << 1 & node.my_threats & my_rows, -184, -172)
        + weigh(replies, -41, -30)
        + weigh(open_lines, -19, -9)
        + weigh(building & !mine.once, 7, 9)
        + weigh(building & mine.once & !mine.twice, 26, 30)
        + weigh(building & mine.twice, -21, -29)
        + weigh(blocking & theirs.once & !theirs.twice, 14, 15)
        + weigh(blocking & theirs.twice, 29, 27)
}

#[inline(always)]
pub fn centrality(column: usize, shape: &Shape) -> i32 {
    48_i32.unbounded_shr((2 * column).abs_diff(shape.columns - 1) as u32)
}
