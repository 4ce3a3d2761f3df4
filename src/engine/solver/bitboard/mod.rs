//! A set of cells, in 64 or 128 bits.

mod wide;

use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Sub};

pub use wide::Wide;

pub trait Bitboard:
    Copy
    + Debug
    + Default
    + Eq
    + Send
    + Sync
    + 'static
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + BitAndAssign
    + BitOrAssign
    + Add<Output = Self>
    + Sub<Output = Self>
{
    const EMPTY: Self;
    /// How many 64-bit words it takes.
    const WORDS: usize;
    type Lanes<const C: usize>: Lanes<Self>;

    /// Keeps the bits that fit.
    fn narrowed(bits: u128) -> Self;
    fn widened(self) -> u128;
    /// Shifts towards higher cells. Those that go off the end are lost.
    fn up(self, steps: u32) -> Self;
    fn down(self, steps: u32) -> Self;
    fn reversed(self) -> Self;
    fn lowest(self) -> Self;
    /// The place of its lowest cell.
    fn place(self) -> usize;
    fn count(self) -> i32;

    #[cfg_attr(optimized, inline(always))]
    fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// Itself if `is_kept`, and otherwise nothing.
    #[cfg_attr(optimized, inline(always))]
    fn only_if(self, is_kept: bool) -> Self {
        if is_kept { self } else { Self::EMPTY }
    }

    /// Each cell as a set of its own, from the lowest.
    #[cfg_attr(optimized, inline(always))]
    fn cells(self) -> Cells<Self> {
        Cells(self)
    }

    #[cfg_attr(optimized, inline(always))]
    fn hash(self) -> u64 {
        let bits = self.widened();
        (bits as u64 ^ ((bits >> 64) as u64).wrapping_mul(0xd134_2543_de82_ef95)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// A row of bitboards with an array for each word, so that a loop over them becomes vector code.
pub trait Lanes<B>: Copy {
    /// Each must be set before it is read.
    fn unset() -> Self;
    fn at(&self, lane: usize) -> B;
    fn set(&mut self, lane: usize, cells: B);
}

pub struct Cells<B>(B);

impl<B: Bitboard> Cells<B> {
    /// No cell once all are taken, so it needs no branch.
    #[cfg_attr(optimized, inline(always))]
    pub fn take_lowest(&mut self) -> B {
        let cell = self.0.lowest();
        self.0 = self.0 ^ cell;
        cell
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<B: Bitboard> Iterator for Cells<B> {
    type Item = B;

    #[cfg_attr(optimized, inline(always))]
    fn next(&mut self) -> Option<B> {
        if self.is_empty() { None } else { Some(self.take_lowest()) }
    }
}

impl Bitboard for u64 {
    const EMPTY: Self = 0;
    const WORDS: usize = 1;
    type Lanes<const C: usize> = [Self; C];

    #[cfg_attr(optimized, inline(always))]
    fn narrowed(bits: u128) -> Self {
        bits as Self
    }

    #[cfg_attr(optimized, inline(always))]
    fn widened(self) -> u128 {
        self.into()
    }

    #[cfg_attr(optimized, inline(always))]
    fn up(self, steps: u32) -> Self {
        self.unbounded_shl(steps)
    }

    #[cfg_attr(optimized, inline(always))]
    fn down(self, steps: u32) -> Self {
        self.unbounded_shr(steps)
    }

    fn reversed(self) -> Self {
        self.reverse_bits()
    }

    #[cfg_attr(optimized, inline(always))]
    fn lowest(self) -> Self {
        self & self.wrapping_neg()
    }

    #[cfg_attr(optimized, inline(always))]
    fn place(self) -> usize {
        (self.trailing_zeros() % Self::BITS) as usize
    }

    #[cfg_attr(optimized, inline(always))]
    fn count(self) -> i32 {
        self.count_ones() as i32
    }
}

impl<const C: usize> Lanes<u64> for [u64; C] {
    #[cfg_attr(optimized, inline(always))]
    fn unset() -> Self {
        // Zeros would become `memory.fill` in WebAssembly, which calls out of the module.
        [cfg!(target_family = "wasm").into(); C]
    }

    #[cfg_attr(optimized, inline(always))]
    fn at(&self, lane: usize) -> u64 {
        self[lane]
    }

    #[cfg_attr(optimized, inline(always))]
    fn set(&mut self, lane: usize, cells: u64) {
        self[lane] = cells;
    }
}
