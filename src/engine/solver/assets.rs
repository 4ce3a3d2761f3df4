//! What a side has on a board of known column heights: its pieces, and the lines that it can still complete.
//!
//! A proof is a set of the same kind: the assets that the prover's opponent must not have. Those are the
//! prover's pieces that the proof uses, and the lines that would break it. So one AND tests whether it applies.
//!
//! The prover is the side that turns out to be right about the target. A line is imminent if it has one free cell, and
//! that cell is playable. A proof is made as follows.
//!
//! - The prover moves: the child's, less the move's cell and the lines through it. The same move takes those away in
//!   any position.
//! - The opponent moves: the union of the children's, the imminent lines, and the pieces of each threat that made a
//!   move unsafe. The opponent cannot win at once, and each of its moves loses at once or reaches a proved child.
//! - The prover's move leaves no safe reply: the same, with no children.
//! - The opponent has too few moves left to reach the target: the lines that are imminent when it next moves, less
//!   those through the prover's move before. It cannot win then, and a later win is too late.
//! - Follow-up: the pieces of each threat and line used below, and every line that the leader's cells could fill but
//!   for a piece of the follower's. The same strategy works, with no new line for the leader.
//! - The book: all the prover's pieces. Only that position has them.
//!
//! A position that a proof applies to may give the prover more lines, or its opponent fewer. That can only end the game
//! sooner in the prover's favour, so the bound still holds.

use std::ops::{BitAnd, BitOr, Not};

use super::bitboard::Bitboard;
use super::shape::{Shape, line_starts};

/// In the first word, a filled cell stands for the piece on it, and a free cell for the vertical line that
/// ends there. The other words have the first cell of each line across, rising and falling. With `N` = 2
/// those three share one word, which they can on the standard board alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Assets<B, const N: usize>(pub [B; N]);

impl<B: Bitboard, const N: usize> Assets<B, N> {
    pub const NONE: Self = Self([B::EMPTY; N]);

    /// `cells` and the lines that `starts` gives for each step of `Shape::sideways`.
    #[cfg_attr(optimized, inline(always))]
    pub fn new(cells: B, shape: &Shape<B>, starts: impl Fn(u32) -> B) -> Self {
        let [across, rising, falling] = shape.sideways();
        let (across, rising, falling) = (starts(across), starts(rising), starts(falling));
        let words = if N == 2 {
            [cells, across.up(32) | rising | falling, B::EMPTY, B::EMPTY]
        } else {
            [cells, across, rising, falling]
        };
        Self::from_words(|word| words[word])
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn from_words(word: impl Fn(usize) -> B) -> Self {
        let mut words = [B::EMPTY; N];
        for (index, slot) in words.iter_mut().enumerate() {
            *slot = word(index);
        }
        Self(words)
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn of_cells(cells: B) -> Self {
        Self::from_words(|word| cells.only_if(word == 0))
    }

    /// The lines across and along the diagonals that lie within `cells`.
    #[cfg_attr(optimized, inline(always))]
    pub fn sideways_within(cells: B, shape: &Shape<B>) -> Self {
        Self::new(
            B::EMPTY,
            shape,
            #[cfg_attr(optimized, inline(always))]
            |step| line_starts(cells, step),
        )
    }

    /// The lines within `cells` of every direction, but for the vertical ones that are full.
    #[cfg_attr(optimized, inline(always))]
    pub fn lines_within(cells: B, filled: B, shape: &Shape<B>) -> Self {
        Self::sideways_within(cells, shape) | Self::of_cells(line_starts(cells, 1).up(3) & !filled)
    }

    /// The lines that one move would fill. Full ones are among them, which does no harm, as nobody has those.
    #[cfg_attr(optimized, inline(always))]
    pub fn imminent(filled: B, shape: &Shape<B>) -> Self {
        let playable = shape.playable(filled);
        let reached = filled | playable;
        Self::new(
            playable & filled.up(3) & filled.up(2) & filled.up(1),
            shape,
            #[cfg_attr(optimized, inline(always))]
            |step| {
                // Of the two halves of a line, one is full and the other lacks at most a playable cell.
                let full = filled & filled.down(step);
                let nearly = reached & reached.down(step) & (filled | filled.down(step));
                full & nearly.down(2 * step) | nearly & full.down(2 * step)
            },
        )
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn cells(self) -> B {
        self.0[0]
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_empty(self) -> bool {
        self.0.into_iter().fold(B::EMPTY, BitOr::bitor).is_empty()
    }

    /// How many lines across and along the diagonals it has.
    #[cfg_attr(optimized, inline(always))]
    pub fn count_sideways(self) -> i32 {
        let mut count = 0;
        for word in 1..N {
            count += self.0[word].count();
        }
        count
    }
}

impl<B: Bitboard, const N: usize> BitAnd for Assets<B, N> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn bitand(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] & other.0[word])
    }
}

impl<B: Bitboard, const N: usize> BitOr for Assets<B, N> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn bitor(self, other: Self) -> Self {
        Self::from_words(|word| self.0[word] | other.0[word])
    }
}

impl<B: Bitboard, const N: usize> Not for Assets<B, N> {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn not(self) -> Self {
        Self::from_words(|word| !self.0[word])
    }
}
