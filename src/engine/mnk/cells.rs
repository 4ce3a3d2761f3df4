use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub};

use super::table::{Key, hash};

/// The places of the bits that are set, from the lowest.
#[inline(always)]
pub fn bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || (word != 0).then(|| word.trailing_zeros() as usize).inspect(|_| word &= word - 1))
}

/// A set of up to 64 × `N` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cells<const N: usize>(pub [u64; N]);

impl<const N: usize> Cells<N> {
    pub const NONE: Self = Self([0; N]);
    pub const ALL: Self = Self([u64::MAX; N]);

    pub fn only(cell: usize) -> Self {
        Self(std::array::from_fn(|word| u64::from(word == cell / 64 % N) << (cell % 64)))
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn has(self, cell: usize) -> bool {
        self.0[cell / 64 % N] >> (cell % 64) & 1 == 1
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self - other).is_empty()
    }

    /// Its lowest cell alone, or no cell.
    pub fn lowest(self) -> Self {
        self - self.without_lowest()
    }

    pub fn without_lowest(mut self) -> Self {
        if let Some(word) = self.0.iter_mut().find(|word| **word != 0) {
            *word &= *word - 1;
        }
        self
    }

    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64 % N] |= 1 << (cell % 64);
    }

    pub fn remove(&mut self, cell: usize) {
        self.0[cell / 64 % N] &= !(1 << (cell % 64));
    }

    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> {
        let mut word = 0;
        std::iter::from_fn(move || {
            while *self.0.get(word)? == 0 {
                word += 1;
            }
            let bit = self.0[word].trailing_zeros() as usize;
            self.0[word] &= self.0[word] - 1;
            Some(64 * word + bit)
        })
    }

    pub fn hash(self, salt: u64) -> Key {
        self.0.iter().fold(salt.into(), |key: Key, &word| key.rotate_left(64) ^ hash(word, key as u64))
    }

    fn combined(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|word| combine(self.0[word], other.0[word])))
    }
}

impl<const N: usize> FromIterator<usize> for Cells<N> {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::only(cell))
    }
}

impl<const N: usize> BitAnd for Cells<N> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combined(other, u64::bitand)
    }
}

impl<const N: usize> BitOr for Cells<N> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combined(other, u64::bitor)
    }
}

impl<const N: usize> Sub for Cells<N> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combined(other, |kept, removed| kept & !removed)
    }
}

impl<const N: usize> BitAndAssign for Cells<N> {
    fn bitand_assign(&mut self, other: Self) {
        *self = *self & other;
    }
}

impl<const N: usize> BitOrAssign for Cells<N> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}
