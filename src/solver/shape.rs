//! How a board lies in 64 bits, and the geometry of lines on it.
//!
//! Each column takes `stride` bits, lowest cell first, with at least one spare bit on top so that
//! no line runs on into the next column. Everything here is free of branches, so that a loop over
//! a position's children compiles to vector code.

use crate::game::Rules;

/// A set of cells.
pub type Bitboard = u64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    pub columns: usize,
    pub rows: u32,
    pub stride: u32,
    pub bottom: Bitboard,
    pub board: Bitboard,
    /// The top row and every second one below it: on six rows, the even ones.
    pub top_parity: Bitboard,
}

impl Shape {
    pub const STANDARD: Self = Self::new(7, 6);

    pub fn of(rules: Rules) -> Option<Self> {
        let fits = rules.has_gravity() && rules.connect() == 4 && rules.columns() * (rules.rows() + 1) <= 64;
        fits.then(|| Self::new(rules.columns(), rules.rows() as u32))
    }

    const fn new(columns: usize, rows: u32) -> Self {
        // With a byte for each column, a mirror image is one byte swap.
        let stride = if columns <= 8 && rows < 8 { 8 } else { rows + 1 };
        let (mut bottom, mut column) = (0, 0);
        while column < columns as u32 {
            bottom |= 1 << (column * stride);
            column += 1;
        }
        let alternate = 0xaaaa_aaaa_aaaa_aaaa >> (64 - rows);
        Self { columns, rows, stride, bottom, board: bottom * ((1 << rows) - 1), top_parity: bottom * alternate }
    }

    #[inline(always)]
    pub fn cell_count(&self) -> usize {
        self.columns * self.rows as usize
    }

    /// No cells for a column beyond the board.
    #[inline(always)]
    pub fn column(&self, column: usize) -> Bitboard {
        ((1_u64 << self.rows) - 1).unbounded_shl(column as u32 * self.stride) & self.board
    }

    #[inline(always)]
    pub fn playable(&self, filled: Bitboard) -> Bitboard {
        filled.wrapping_add(self.bottom) & self.board
    }

    /// In each column, the cells up to and including the lowest of `marks`; all if it has none.
    #[inline(always)]
    pub fn up_to(&self, marks: Bitboard) -> Bitboard {
        let marks = marks | self.bottom << self.rows;
        (marks ^ marks.wrapping_sub(self.bottom)) & self.board
    }

    /// Every cell of the columns that hold one of `marks`.
    #[inline(always)]
    pub fn columns_of(&self, marks: Bitboard) -> Bitboard {
        let spare = self.bottom << self.rows;
        let marked = (marks | spare).wrapping_sub(self.bottom) & spare;
        marked.wrapping_sub(marked >> self.rows)
    }

    /// The same number for a position and, where that is cheap, its mirror image; else different ones.
    #[inline(always)]
    pub fn key(&self, movers: Bitboard, filled: Bitboard) -> u64 {
        // A column's sum lies in a range that only its height has, and within that spells its pieces.
        let key = movers.wrapping_add(filled);
        if self.stride == 8 { key.min(key.swap_bytes() >> (64 - 8 * self.columns)) } else { key }
    }

    /// The steps along a row and the two diagonals.
    #[inline(always)]
    pub fn sideways(&self) -> [u32; 3] {
        [self.stride, self.stride + 1, self.stride - 1]
    }

    /// The free cells that would give `pieces` a line.
    #[inline(always)]
    pub fn threats(&self, pieces: Bitboard, filled: Bitboard) -> Bitboard {
        let [across, rising, falling] = self.sideways();
        let vertical = pieces << 1 & pieces << 2 & pieces << 3;
        (vertical | gaps(pieces, across) | gaps(pieces, rising) | gaps(pieces, falling)) & self.board & !filled
    }

    /// The moves after which the owner of `threats` cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, filled: Bitboard, threats: Bitboard) -> Bitboard {
        let playable = self.playable(filled);
        let forced = playable & threats;
        let blocks = if forced & forced.wrapping_sub(1) == 0 { forced } else { 0 };
        (if forced == 0 { playable } else { blocks }) & !(threats >> 1)
    }
}

/// The first cells of the lines of four within `cells`, in the direction of `step`.
#[inline(always)]
pub fn line_starts(cells: Bitboard, step: u32) -> Bitboard {
    let pairs = cells & cells.unbounded_shr(step);
    pairs & pairs.unbounded_shr(2 * step)
}

/// The cells that would complete a line of `pieces` in the direction of `step`.
#[inline(always)]
fn gaps(pieces: Bitboard, step: u32) -> Bitboard {
    let (before, after) = (pieces.unbounded_shl(step), pieces.unbounded_shr(step));
    let two_before = before & pieces.unbounded_shl(2 * step);
    let two_after = after & pieces.unbounded_shr(2 * step);
    two_before & (pieces.unbounded_shl(3 * step) | after) | two_after & (pieces.unbounded_shr(3 * step) | before)
}
