//! Everything that can be said of a node's moves without searching, for eight columns at a time.

use super::follow_up::follow_up;
use super::node::Node;
use super::ordering::{Candidate, lines_through, order_score};
use super::shape::{Bitboard, Shape};
use super::table::hash;
use crate::search::{Score, win_at};

pub const LANES: usize = 8;

/// One array for each fact, so that the loops below become vector instructions.
#[derive(Clone, Copy, Default)]
pub struct Children {
    /// No cell where the column has no safe move.
    pub cells: [Bitboard; LANES],
    pub hashes: [u64; LANES],
    /// How promising each move looks.
    pub order_scores: [i32; LANES],
    threats: [Bitboard; LANES],
    replies: [Bitboard; LANES],
    lines: [u64; LANES],
}

impl Children {
    /// Finds the moves in the columns from `first` on. This is apart from `evaluate` so that the
    /// children's table entries can be on their way from memory while that runs.
    #[inline(always)]
    pub fn list(&mut self, node: &Node, first: usize, shape: &Shape) {
        for lane in 0..LANES {
            let cell = node.safe_moves & shape.column(first + lane);
            self.cells[lane] = cell;
            self.hashes[lane] = hash(shape.key(node.position.theirs, node.position.filled() | cell));
        }
    }

    /// Rates the moves, and returns the best score that one of them is sure of, or else `floor`.
    #[inline(always)]
    pub fn evaluate(&mut self, node: &Node, floor: Score, shape: &Shape) -> Score {
        let unanswerable = win_at(shape.cell_count(), node.position.played + 3);
        let mut sure = [floor; LANES];
        #[expect(clippy::needless_range_loop, reason = "the lanes of several arrays go together")]
        for lane in 0..LANES {
            let cell = self.cells[lane];
            let position = node.position.after(cell);
            let threats = shape.threats(position.theirs, position.filled());
            let replies = shape.safe_moves(position.filled(), threats);
            let lines = lines_through(cell, shape);
            let follow_up = follow_up(&position, threats, shape);

            let score = if follow_up.is_proof { follow_up.score } else { floor };
            let score = if replies == 0 { unanswerable } else { score };
            sure[lane] = if cell == 0 { floor } else { score };
            let open_lines = follow_up.open_lines;
            self.order_scores[lane] =
                order_score(node, &Candidate { cell, threats, replies, lines, open_lines }, shape);
            (self.threats[lane], self.replies[lane], self.lines[lane]) = (threats, replies, lines);
        }
        sure.into_iter().fold(floor, Score::max)
    }

    #[inline(always)]
    pub fn node(&self, parent: &Node, lane: usize) -> Node {
        Node {
            position: parent.position.after(self.cells[lane]),
            hash: self.hashes[lane],
            safe_moves: self.replies[lane],
            my_threats: parent.their_threats,
            their_threats: self.threats[lane],
            my_lines: parent.their_lines,
            their_lines: parent.my_lines.with(self.lines[lane]),
        }
    }
}
