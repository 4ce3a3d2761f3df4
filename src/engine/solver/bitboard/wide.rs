//! A bitboard of 128 bits. It is two words, as the compiler makes no vector code of `u128`.

use std::ops::{Add, BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Not, Sub};

use super::{Bitboard, Lanes};

#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Wide {
    low: u64,
    high: u64,
}

impl Bitboard for Wide {
    const EMPTY: Self = Self { low: 0, high: 0 };
    const WORDS: usize = 2;
    type Lanes<const C: usize> = [[u64; C]; 2];

    #[cfg_attr(optimized, inline(always))]
    fn narrowed(bits: u128) -> Self {
        Self { low: bits as u64, high: (bits >> 64) as u64 }
    }

    #[cfg_attr(optimized, inline(always))]
    fn widened(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }

    #[cfg_attr(optimized, inline(always))]
    fn up(self, steps: u32) -> Self {
        let carried = self.low.down(64_u32.wrapping_sub(steps)) | self.low.up(steps.wrapping_sub(64));
        Self { low: self.low.up(steps), high: self.high.up(steps) | carried }
    }

    #[cfg_attr(optimized, inline(always))]
    fn down(self, steps: u32) -> Self {
        let carried = self.high.up(64_u32.wrapping_sub(steps)) | self.high.down(steps.wrapping_sub(64));
        Self { low: self.low.down(steps) | carried, high: self.high.down(steps) }
    }

    fn reversed(self) -> Self {
        Self { low: self.high.reversed(), high: self.low.reversed() }
    }

    #[cfg_attr(optimized, inline(always))]
    fn lowest(self) -> Self {
        Self { low: self.low.lowest(), high: self.high.lowest().only_if(self.low == 0) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn place(self) -> usize {
        (self.widened().trailing_zeros() % u128::BITS) as usize
    }

    #[cfg_attr(optimized, inline(always))]
    fn count(self) -> i32 {
        self.low.count() + self.high.count()
    }

    #[cfg_attr(optimized, inline(always))]
    fn only_if(self, is_kept: bool) -> Self {
        Self { low: self.low.only_if(is_kept), high: self.high.only_if(is_kept) }
    }
}

impl<const C: usize> Lanes<Wide> for [[u64; C]; 2] {
    #[cfg_attr(optimized, inline(always))]
    fn unset() -> Self {
        [Lanes::<u64>::unset(); 2]
    }

    #[cfg_attr(optimized, inline(always))]
    fn at(&self, lane: usize) -> Wide {
        Wide { low: self[0][lane], high: self[1][lane] }
    }

    #[cfg_attr(optimized, inline(always))]
    fn set(&mut self, lane: usize, cells: Wide) {
        (self[0][lane], self[1][lane]) = (cells.low, cells.high);
    }
}

/// The derived one would branch.
impl PartialEq for Wide {
    #[cfg_attr(optimized, inline(always))]
    fn eq(&self, other: &Self) -> bool {
        (self.low ^ other.low) | (self.high ^ other.high) == 0
    }
}

macro_rules! bitwise {
    ($operator:ident, $method:ident $(, $assigning:ident, $assign:ident)?) => {
        impl $operator for Wide {
            type Output = Self;

            #[cfg_attr(optimized, inline(always))]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }

        $(impl $assigning for Wide {
            #[cfg_attr(optimized, inline(always))]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        })?
    };
}

bitwise!(BitAnd, bitand, BitAndAssign, bitand_assign);
bitwise!(BitOr, bitor, BitOrAssign, bitor_assign);
bitwise!(BitXor, bitxor);

impl Not for Wide {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

impl Add for Wide {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn add(self, other: Self) -> Self {
        let low = self.low.wrapping_add(other.low);
        Self { low, high: self.high + other.high + u64::from(low < self.low) }
    }
}

impl Sub for Wide {
    type Output = Self;

    #[cfg_attr(optimized, inline(always))]
    fn sub(self, other: Self) -> Self {
        Self { low: self.low.wrapping_sub(other.low), high: self.high - other.high - u64::from(self.low < other.low) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_computes_as_u128_does() {
        let patterns = [0, 1, u128::MAX, u64::MAX.into(), 0x9e37_79b9_7f4a_7c15_d134_2543_de82_ef95];
        let samples = Vec::from_iter(patterns.iter().flat_map(|&bits| [bits, bits << 63, bits << 64, bits >> 1]));
        for &bits in &samples {
            let wide = Wide::narrowed(bits);
            for steps in 0..200 {
                assert_eq!(wide.up(steps).widened(), bits.unbounded_shl(steps));
                assert_eq!(wide.down(steps).widened(), bits.unbounded_shr(steps));
            }
            assert_eq!(wide.reversed().widened(), bits.reverse_bits());
            assert_eq!(wide.lowest().widened(), bits & bits.wrapping_neg());
            assert_eq!(wide.count(), bits.count_ones() as i32);
            for &other in &samples {
                assert_eq!(wide == Wide::narrowed(other), bits == other);
                bits.checked_add(other).inspect(|&sum| assert_eq!((wide + Wide::narrowed(other)).widened(), sum));
                bits.checked_sub(other).inspect(|&rest| assert_eq!((wide - Wide::narrowed(other)).widened(), rest));
            }
        }
    }
}
