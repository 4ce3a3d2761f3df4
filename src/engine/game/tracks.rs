//! The pieces, kept so that a line through any cell is measured without a loop.

use super::{Cell, Player, Rules};

/// For each row, column and diagonal, a word for each player, with a bit for each piece on it.
/// Since every track has its own word, no line can wrap round an edge.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Tracks(Box<[[u32; 2]]>);

/// The word and the bit of `cell` on its row, its column and its two diagonals.
fn tracks_through(rules: Rules, Cell { column, row }: Cell) -> [(usize, usize); 4] {
    let (rows, sides) = (rules.rows(), rules.rows() + rules.columns());
    [(row, column), (rows + column, row), (sides + column + row, column), (2 * sides + rows + column - row, column)]
}

impl Tracks {
    pub fn empty(rules: Rules) -> Self {
        Self(vec![[0; 2]; 3 * (rules.rows() + rules.columns())].into())
    }

    /// Adds the piece at `cell`, or removes it if it is there.
    pub fn toggle(&mut self, rules: Rules, player: Player, cell: Cell) {
        for (track, bit) in tracks_through(rules, cell) {
            self.0[track][player.index()] ^= 1 << bit;
        }
    }

    /// Bit N is the piece in column N.
    pub fn row(&self, player: Player, row: usize) -> u32 {
        self.0[row][player.index()]
    }

    /// Bit N is the piece in row N.
    pub fn column(&self, rules: Rules, player: Player, column: usize) -> u32 {
        self.0[rules.rows() + column][player.index()]
    }

    /// The longest unbroken line through `cell`, counting a piece there whether or not there is one.
    pub fn longest_through(&self, rules: Rules, player: Player, cell: Cell) -> usize {
        let length = |(track, bit): (usize, usize)| {
            let pieces = self.0[track][player.index()] | 1 << bit;
            (pieces >> bit).trailing_ones() + (pieces << (Rules::MAX_SIDE - 1 - bit)).leading_ones() - 1
        };
        tracks_through(rules, cell).into_iter().map(length).fold(0, u32::max) as usize
    }
}
