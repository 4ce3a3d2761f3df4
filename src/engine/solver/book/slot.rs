//! Where a position's score lies in the book, so that no key has to be stored.

use super::super::position::Position;
use super::super::shape::Shape;
use super::Book;
use crate::engine::search::{Score, win_at};

const HEIGHT_BITS: u32 = 3;
const COLUMNS: u32 = Shape::STANDARD.columns as u32;

/// For each set of pieces, as bits: how many smaller numbers have as many bits set.
static RANKS: [u16; 1 << Book::MAX_PLIES] = {
    let (mut ranks, mut counts, mut pieces) = ([0; 1 << Book::MAX_PLIES], [0; Book::MAX_PLIES + 1], 0);
    while pieces < ranks.len() {
        ranks[pieces] = counts[pieces.count_ones() as usize];
        counts[pieces.count_ones() as usize] += 1;
        pieces += 1;
    }
    ranks
};

/// The number of pieces, then the height of each column from the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Heights(pub u32);

impl Heights {
    pub fn played(self) -> usize {
        (self.0 >> (COLUMNS * HEIGHT_BITS)) as usize
    }

    /// The score that an entry of 1 stands for: a loss in two moves. An entry of 0 is no score.
    pub fn lowest_score(self) -> Score {
        -win_at(Shape::STANDARD.cell_count(), self.played() + 2)
    }

    /// Enough for every score up to a win in three moves.
    pub fn entry_bits(self) -> usize {
        let largest_entry = win_at(Shape::STANDARD.cell_count(), self.played() + 3) - self.lowest_score() + 1;
        largest_entry.ilog2() as usize + 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub heights: Heights,
    /// Among all the ways to give the side to move its share of the pieces.
    pub rank: usize,
}

impl Slot {
    /// Mirror images share a slot. The position must have at most `Book::MAX_PLIES` pieces.
    pub fn of(position: &Position<u64>) -> Self {
        let (filled, mine) = canonical(position.filled(), position.mine);
        let (mut heights, mut pieces) = (position.played as u32, 0);
        for (filled, mine) in filled.to_be_bytes().into_iter().zip(mine.to_be_bytes()).skip(1) {
            let height = filled.trailing_ones();
            (heights, pieces) = (heights << HEIGHT_BITS | height, pieces << height | usize::from(mine));
        }
        Self { heights: Heights(heights), rank: RANKS[pieces].into() }
    }
}

/// The filled cells and the mover's pieces, of the position or of its mirror image, whichever are smaller.
pub fn canonical(filled: u64, mine: u64) -> (u64, u64) {
    let mirrored = |cells: u64| cells.swap_bytes() >> Shape::STANDARD.stride;
    (filled, mine).min((mirrored(filled), mirrored(mine)))
}
