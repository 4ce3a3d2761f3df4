//! The transposition table, shared between threads without locks.
//!
//! An entry is one atomic word, so it is never torn:
//!
//! | bits  | field |
//! |-------|-------|
//! | 15–63 | the hash's low 49 bits |
//! | 12–14 | the work that the proof took, as a power of four |
//! | 6–11  | 31 minus the upper bound |
//! | 0–5   | 31 plus the lower bound |
//!
//! A word of zeros says only that the score is from −31 to 31, which is always true.
//!
//! No two positions are ever confused. The hash is a bijection of the key; and as there are at
//! least 2¹⁵ buckets, the hashes of one bucket lie within a span of 2⁴⁹ and differ in those bits.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::{MmapMut, MmapRaw};

use super::cpu;
use crate::search::Score;

const TAG_SHIFT: u32 = 15;
const WORK_SHIFT: u32 = 12;
const UPPER_SHIFT: u32 = 6;
const MAX_WORK: u64 = 7;
const BOUND_MASK: u64 = 63;
const LIMIT: Score = 31;

/// The first entry keeps the costlier proof, and the second the newer one.
type Bucket = [AtomicU64; 2];

#[inline(always)]
pub fn hash(key: u64) -> u64 {
    // Any odd factor is a bijection; this one, from the golden ratio, mixes well.
    key.wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The score is at least `lower` and at most `upper`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: Score,
    pub upper: Score,
}

impl Bounds {
    /// What a search for `target` has shown by returning `score`.
    #[inline(always)]
    pub fn shown_by(score: Score, target: Score) -> Self {
        if score >= target { Self { lower: score, upper: LIMIT } } else { Self { lower: -LIMIT, upper: score } }
    }

    /// What a search for `target` may return, if these bounds decide it.
    #[inline(always)]
    pub fn answer(self, target: Score) -> Option<Score> {
        if self.lower >= target { Some(self.lower) } else { (self.upper < target).then_some(self.upper) }
    }

    #[inline(always)]
    fn unpack(entry: u64) -> Self {
        Self {
            lower: (entry & BOUND_MASK) as Score - LIMIT,
            upper: LIMIT - (entry >> UPPER_SHIFT & BOUND_MASK) as Score,
        }
    }

    #[inline(always)]
    fn pack(self) -> u64 {
        ((LIMIT - self.upper) as u64) << UPPER_SHIFT | (LIMIT + self.lower) as u64
    }
}

pub struct TranspositionTable {
    memory: MmapRaw,
}

impl TranspositionTable {
    pub const SMALLEST: usize = size_of::<Bucket>() << TAG_SHIFT;

    /// The memory is only reserved. It becomes resident as it is used.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let memory = MmapRaw::from(MmapMut::map_anon(bytes.max(Self::SMALLEST))?);
        // A large table is much quicker on huge pages. Where they are refused, it still works.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory })
    }

    /// Makes all of the memory resident now.
    pub fn touch(&self) {
        for bucket in self.buckets().iter().step_by(4096 / size_of::<Bucket>()) {
            bucket[0].store(bucket[0].load(Relaxed), Relaxed);
        }
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        cpu::prefetch(self.bucket(hash));
    }

    #[inline(always)]
    pub fn bounds(&self, hash: u64) -> Bounds {
        let [first, second] = self.bucket(hash);
        let (first, second) = (first.load(Relaxed), second.load(Relaxed));
        let second = if is_for(second, hash) { second } else { 0 };
        Bounds::unpack(if is_for(first, hash) { first } else { second })
    }

    /// If two threads race here, one proof may be forgotten, but what stays is true.
    #[inline(always)]
    pub fn store(&self, hash: u64, bounds: Bounds, nodes: u64) {
        let work = u64::from((nodes | 1).ilog2().div_ceil(2)).min(MAX_WORK);
        let entry = |work: u64, bounds: Bounds| hash << TAG_SHIFT | work << WORK_SHIFT | bounds.pack();
        let bucket = self.bucket(hash);
        let old = [bucket[0].load(Relaxed), bucket[1].load(Relaxed)];
        if let Some(slot) = old.iter().position(|&entry| is_for(entry, hash)) {
            let known = Bounds::unpack(old[slot]);
            let both = Bounds { lower: known.lower.max(bounds.lower), upper: known.upper.min(bounds.upper) };
            bucket[slot].store(entry(work.max(work_of(old[slot])), both), Relaxed);
        } else if work >= work_of(old[0]) {
            bucket[1].store(old[0], Relaxed);
            bucket[0].store(entry(work, bounds), Relaxed);
        } else {
            bucket[1].store(entry(work, bounds), Relaxed);
        }
    }

    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket {
        let buckets = self.buckets();
        &buckets[((u128::from(hash) * buckets.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket] {
        // SAFETY: the mapping is page-aligned, zeroed, writable and lives as long as `self`, and
        // it is only ever reached through these atomics. A `Vec` could not ask for huge pages.
        unsafe { std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), self.memory.len() / size_of::<Bucket>()) }
    }
}

#[inline(always)]
fn is_for(entry: u64, hash: u64) -> bool {
    (entry ^ hash << TAG_SHIFT) >> TAG_SHIFT == 0
}

#[inline(always)]
fn work_of(entry: u64) -> u64 {
    entry >> WORK_SHIFT & MAX_WORK
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_that_differ_in_one_bit_are_told_apart() {
        for bytes in [0, 3 * TranspositionTable::SMALLEST] {
            let table = TranspositionTable::new(bytes).unwrap();
            let (stored, exact) = (hash(12_345), Bounds { lower: -28, upper: -28 });
            table.store(stored, Bounds::shown_by(-28, -28), 1);
            table.store(stored, Bounds::shown_by(-28, -27), u64::MAX);
            assert_eq!(table.bounds(stored), exact);
            assert!((0..64).all(|bit| table.bounds(stored ^ 1 << bit) == Bounds::unpack(0)));
        }
    }
}
