//! How a board lies in a bitboard, and the geometry of its columns and threats.
//!
//! Each column takes `stride` bits, lowest cell first, with at least one spare bit on top so that
//! no line runs on into the next column. Everything here is free of branches, so that a loop over
//! a position's moves can compile to vector code.

use super::bitboard::Bitboard;
use crate::engine::game::Rules;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape<B> {
    pub columns: usize,
    pub rows: u32,
    pub stride: u32,
    pub bottom: B,
    pub board: B,
    /// The top row and every second one below it: on six rows, the even ones.
    pub top_parity: B,
}

impl Shape<u64> {
    /// A byte for each column.
    pub const STANDARD: Self = {
        let bottom = 0x01_0101_0101_0101;
        Self { columns: 7, rows: 6, stride: 8, bottom, board: bottom * 0b11_1111, top_parity: bottom * 0b10_1010 }
    };
}

impl<B: Bitboard> Shape<B> {
    pub fn of(rules: Rules) -> Option<Self> {
        let (columns, rows) = (rules.columns(), rules.rows() as u32);
        if !rules.has_gravity() || rules.connect() != 4 || columns * (rules.rows() + 1) > 64 * B::WORDS {
            return None;
        }
        let bottom: u128 = (0..columns as u32).map(|column| 1 << (column * (rows + 1))).sum();
        let alternate = 0xaaaa_aaaa_u128 >> (32 - rows);
        let [bottom, board, top_parity] = [1, (1 << rows) - 1, alternate].map(|column| B::narrowed(bottom * column));
        Some(Self { columns, rows, stride: rows + 1, bottom, board, top_parity })
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn cell_count(&self) -> usize {
        self.columns * self.rows as usize
    }

    /// No cells for a column beyond the board.
    #[cfg_attr(optimized, inline(always))]
    pub fn column(&self, column: usize) -> B {
        B::narrowed((1 << self.rows) - 1).up(column as u32 * self.stride) & self.board
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn playable(&self, filled: B) -> B {
        (filled + self.bottom) & self.board
    }

    /// In each column, the cells up to and including the lowest of `marks`; all if it has none.
    #[cfg_attr(optimized, inline(always))]
    pub fn up_to(&self, marks: B) -> B {
        let marks = marks | self.bottom.up(self.rows);
        (marks ^ (marks - self.bottom)) & self.board
    }

    /// Every cell of the columns that hold one of `marks`.
    #[cfg_attr(optimized, inline(always))]
    pub fn columns_of(&self, marks: B) -> B {
        let spare = self.bottom.up(self.rows);
        let marked = ((marks | spare) - self.bottom) & spare;
        marked - marked.down(self.rows)
    }

    /// `cells` with the order of the columns reversed.
    pub fn mirrored(&self, cells: B) -> B {
        let moved = |column: usize| {
            (cells & self.column(column))
                .down(column as u32 * self.stride)
                .up((self.columns - 1 - column) as u32 * self.stride)
        };
        (0..self.columns).fold(B::EMPTY, |all, column| all | moved(column))
    }

    /// The steps along a row, a rising diagonal and a falling one.
    #[cfg_attr(optimized, inline(always))]
    pub fn sideways(&self) -> [u32; 3] {
        [self.stride, self.stride + 1, self.stride - 1]
    }

    /// The free cells that would give `pieces` a line.
    #[cfg_attr(optimized, inline(always))]
    pub fn threats(&self, pieces: B, filled: B) -> B {
        let [across, rising, falling] = self.sideways();
        let vertical = pieces.up(1) & pieces.up(2) & pieces.up(3);
        (vertical | gaps(pieces, across) | gaps(pieces, rising) | gaps(pieces, falling)) & self.board & !filled
    }

    /// The moves after which the owner of `threats` cannot win at once.
    #[cfg_attr(optimized, inline(always))]
    pub fn safe_moves(&self, filled: B, threats: B) -> B {
        let playable = self.playable(filled);
        let forced = playable & threats;
        (if forced.is_empty() { playable } else { forced.only_if(forced == forced.lowest()) }) & !threats.down(1)
    }
}

/// The first cells of the lines of four within `cells`, in the direction of `step`.
#[cfg_attr(optimized, inline(always))]
pub fn line_starts<B: Bitboard>(cells: B, step: u32) -> B {
    let pairs = cells & cells.down(step);
    pairs & pairs.down(2 * step)
}

/// The cells that would complete a line of `pieces` in the direction of `step`.
#[cfg_attr(optimized, inline(always))]
fn gaps<B: Bitboard>(pieces: B, step: u32) -> B {
    let (before, after) = (pieces.up(step), pieces.down(step));
    let (two_before, two_after) = (before & pieces.up(2 * step), after & pieces.down(2 * step));
    two_before & (pieces.up(3 * step) | after) | two_after & (pieces.down(3 * step) | before)
}
