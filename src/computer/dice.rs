use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// Seeded random numbers. Users' golden files hold what these choose, so the generator, its
/// seeding and the arithmetic below must never change.
#[derive(Clone, Debug)]
pub struct Dice(Pcg32);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 0))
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
}
