use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng as _;

/// Seeded random numbers. Users' golden files hold what these choose, so the generator, its
/// seeding and the arithmetic below must never change.
#[derive(Clone, Debug)]
pub struct Rng(Pcg32);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self::stream(seed, 0)
    }

    /// One of many unrelated streams that a seed gives, for work that is done in any order.
    pub fn stream(seed: u64, number: u64) -> Self {
        Self(Pcg32::new(scramble(scramble(seed) ^ number), 0))
    }

    pub fn draw(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// A number below `limit`, from exactly one draw.
    pub fn below(&mut self, limit: usize) -> usize {
        ((u64::from(self.draw()) * limit as u64) >> 32) as usize
    }

    /// One of `items`, from exactly one draw.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).copied()
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }
}

/// SplitMix64's mixing step. Without it, some simple seeds are one draw apart on the generator's cycle.
fn scramble(number: u64) -> u64 {
    let number = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}
