//! One player's pieces, kept so that a line through any cell is measured without a loop.

use super::{Cell, Rules};

const SIDE: usize = Rules::MAX_SIDE;

/// A word for each row, column and diagonal of the largest board, and a bit for each piece on it.
/// Since every track has its own word, no line can wrap round an edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tracks {
    tracks: [u32; 6 * SIDE],
}

/// The word and the bit of `cell` on its row, its column and its two diagonals.
fn tracks_through(Cell { column, row }: Cell) -> [(usize, usize); 4] {
    [(row, column), (SIDE + column, row), (2 * SIDE + column + row, column), (5 * SIDE + column - row, column)]
}

impl Tracks {
    pub const EMPTY: Self = Self { tracks: [0; 6 * SIDE] };

    /// Adds the piece at `cell`, or removes it if it is there.
    pub fn toggle(&mut self, cell: Cell) {
        for (track, bit) in tracks_through(cell) {
            self.tracks[track] ^= 1 << bit;
        }
    }

    /// Bit N is the piece in column N.
    pub fn row(&self, row: usize) -> u32 {
        self.tracks[row]
    }

    /// Bit N is the piece in row N.
    pub fn column(&self, column: usize) -> u32 {
        self.tracks[SIDE + column]
    }

    /// The longest unbroken line through `cell`, counting a piece there whether or not there is one.
    pub fn longest_through(&self, cell: Cell) -> usize {
        let length = |(track, bit): (usize, usize)| {
            let pieces = self.tracks[track] | 1 << bit;
            (pieces >> bit).trailing_ones() + (pieces << (SIDE - 1 - bit)).leading_ones() - 1
        };
        tracks_through(cell).into_iter().map(length).fold(0, u32::max) as usize
    }
}
