//! The transposition table, which threads share. It keeps proofs by the column heights that they are for.
//!
//! | A bucket's words | Hold |
//! |---|---|
//! | 0 | a version, which is odd during a write (a seqlock), so that no answer rests on a torn entry |
//! | 1 | a byte for each entry, and in the top byte the entry to replace next |
//! | 2, 3 | the filled cells, whole, so that no answer rests on a hash |
//! | the last | the entries' proofs |
//!
//! An entry's byte is 64 plus the prover's least score, and 128 more if the prover is to move. Zero is no entry.

#[cfg(target_arch = "x86_64")]
mod avx2;

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, fence};

use super::assets::Assets;
use super::bitboard::Bitboard;
use crate::engine::search::{Score, SharedWords};

const ENTRIES: usize = 6;
const HEADER_WORDS: usize = 4;
const LINE_WORDS: usize = 8;
/// The lowest and the highest bit of each entry's byte.
const LOW_BITS: u64 = 0x0101_0101_0101;
const HIGH_BITS: u64 = LOW_BITS << 7;
const SCORE_OFFSET: Score = 64;

/// The answer to whether the mover's score reaches a target. If it does, `score` is a lower bound and the
/// mover is the prover. Otherwise `score` is an upper bound, and the other side is.
#[derive(Clone, Copy, Debug)]
pub struct Bound<B, const N: usize> {
    pub score: Score,
    /// It holds wherever the heights are the same and the prover's opponent has none of these.
    pub proof: Assets<B, N>,
}

impl<B: Bitboard, const N: usize> Bound<B, N> {
    /// Makes this upper bound hold for one more move, which `reply` refutes.
    #[cfg_attr(optimized, inline(always))]
    pub fn include(&mut self, reply: Self) {
        *self = Self { score: self.score.max(-reply.score), proof: self.proof | reply.proof };
    }
}

/// A position as far as the table needs it: the assets of the side to move, and of the other.
#[derive(Clone, Copy)]
pub struct Key<B, const N: usize> {
    pub filled: B,
    pub assets: [Assets<B, N>; 2],
}

impl<B: Bitboard, const N: usize> Key<B, N> {
    /// The key to a bucket that no other position shares.
    #[cfg_attr(optimized, inline(always))]
    pub fn of_position(&self) -> Self {
        Self { filled: self.filled + (self.assets[0].cells() & self.filled), ..*self }
    }
}

/// It must serve one kind of board for all its life.
pub struct TranspositionTable {
    memory: SharedWords,
}

impl TranspositionTable {
    pub fn new(bytes: usize) -> io::Result<Self> {
        SharedWords::new(bytes).map(|memory| Self { memory })
    }

    /// Makes all of the memory resident now.
    pub fn touch(&self) {
        self.words().iter().step_by(512).for_each(|word| word.store(word.load(Relaxed), Relaxed));
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn prefetch<B: Bitboard, const N: usize>(&self, filled: B) {
        let bucket = self.bucket::<B, N>(filled);
        for line in 0..bucket_words::<B, N>() / LINE_WORDS {
            prefetch(&bucket[line * LINE_WORDS]);
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn probe<B: Bitboard, const N: usize>(&self, key: &Key<B, N>, target: Score) -> Option<Bound<B, N>> {
        self.probe_by(
            key,
            target,
            #[cfg_attr(optimized, inline(always))]
            |bucket, bytes, useful| {
                let applies = |entry: usize| {
                    (proof_in(bucket, entry) & key.assets[(bytes >> (8 * entry + 7) & 1) as usize]).is_empty()
                };
                // Small entries are quicker to test all than to branch on.
                match N {
                    2 => {
                        useful & (0..ENTRIES).fold(0, |hits, entry| hits | u64::from(applies(entry)) << (8 * entry + 7))
                    }
                    // `find` would not be inlined.
                    _ => {
                        let mut rest = useful;
                        while rest != 0 && !applies(rest.place() / 8) {
                            rest &= rest - 1;
                        }
                        rest
                    }
                }
            },
        )
    }

    /// `select` gets the bucket, its entries' bytes, and the high bits of those whose score would decide. It keeps
    /// some whose proof applies, if there are any.
    #[cfg_attr(optimized, inline(always))]
    fn probe_by<B: Bitboard, const N: usize>(
        &self,
        key: &Key<B, N>,
        target: Score,
        select: impl FnOnce(&[AtomicU64], u64, u64) -> u64,
    ) -> Option<Bound<B, N>> {
        let bucket = self.bucket::<B, N>(key.filled);
        let version = bucket[0].load(Acquire);
        let bytes = bucket[1].load(Relaxed).only_if(load::<B>(&bucket[2..]) == key.filled);
        let at_least = |score: Score| (bytes | HIGH_BITS) - LOW_BITS * (score + SCORE_OFFSET) as u64;
        let hits = select(bucket, bytes, (at_least(target) & bytes | at_least(1 - target) & !bytes) & HIGH_BITS);
        if hits == 0 {
            return None;
        }
        let entry = hits.place() / 8;
        let (byte, proof) = ((bytes >> (8 * entry)) as u8, proof_in(bucket, entry));
        let score = Score::from(byte & 127) - SCORE_OFFSET;
        fence(Acquire);
        (bucket[0].load(Relaxed) == version & !1)
            .then_some(Bound { score: if byte > 127 { score } else { -score }, proof })
    }

    /// Stores the answer for `target` in the place of the oldest entry. If another thread is writing the
    /// bucket, it is dropped.
    #[cfg_attr(optimized, inline(always))]
    pub fn store<B: Bitboard, const N: usize>(&self, filled: B, target: Score, Bound { score, proof }: Bound<B, N>) {
        let bucket = self.bucket::<B, N>(filled);
        let version = bucket[0].load(Relaxed) & !1;
        if bucket[0].compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let bytes = if load::<B>(&bucket[2..]) == filled { bucket[1].load(Relaxed) } else { 0 };
        let byte = if score >= target { 128 + SCORE_OFFSET + score } else { SCORE_OFFSET - score } as u64;
        let entry = (bytes >> 56) as usize;
        let next = if entry + 1 == ENTRIES { 0 } else { entry as u64 + 1 };
        bucket[1].store(bytes & (255 * LOW_BITS) & !(255 << (8 * entry)) | byte << (8 * entry) | next << 56, Relaxed);
        save(&bucket[2..], filled);
        for word in 0..N {
            save(&bucket[place::<B, N>(entry, word)..], proof.0[word]);
        }
        bucket[0].store(version + 2, Release);
    }

    /// Each entry: its filled cells, whether the prover is to move, and the prover's least score with its proof.
    #[cfg(test)]
    pub fn entries<B: Bitboard, const N: usize>(&self) -> Vec<(B, bool, Bound<B, N>)> {
        let entry = |bucket: &[AtomicU64], entry: usize| {
            let byte = (bucket[1].load(Relaxed) >> (8 * entry)) as u8;
            let bound = Bound { score: Score::from(byte & 127) - SCORE_OFFSET, proof: proof_in(bucket, entry) };
            (byte != 0).then(|| (load(&bucket[2..]), byte > 127, bound))
        };
        self.words()
            .chunks_exact(bucket_words::<B, N>())
            .flat_map(|bucket| (0..ENTRIES).filter_map(move |index| entry(bucket, index)))
            .collect()
    }

    #[cfg_attr(optimized, inline(always))]
    fn bucket<B: Bitboard, const N: usize>(&self, filled: B) -> &[AtomicU64] {
        let (words, size) = (self.words(), bucket_words::<B, N>());
        let index = match usize::BITS {
            64 => ((u128::from(filled.hash()) * (words.len() / size) as u128) >> 64) as usize,
            // WebAssembly has no multiplication of 128 bits.
            _ => (((filled.hash() >> 32) * (words.len() / size) as u64) >> 32) as usize,
        };
        // SAFETY: `index` is below the number of whole buckets. This is the search's hottest path.
        unsafe { words.get_unchecked(index * size..(index + 1) * size) }
    }

    #[cfg_attr(optimized, inline(always))]
    fn words(&self) -> &[AtomicU64] {
        self.memory.words()
    }
}

/// Whole cache lines.
const fn bucket_words<B: Bitboard, const N: usize>() -> usize {
    (HEADER_WORDS + ENTRIES * N * B::WORDS).next_multiple_of(LINE_WORDS)
}

#[cfg_attr(optimized, inline(always))]
fn proof_in<B: Bitboard, const N: usize>(bucket: &[AtomicU64], entry: usize) -> Assets<B, N> {
    Assets::from_words(|word| load(&bucket[place::<B, N>(entry, word)..]))
}

/// Where a word of a proof lies. Small proofs lie word by word, so that a vector holds the same word of several.
#[cfg_attr(optimized, inline(always))]
const fn place<B: Bitboard, const N: usize>(entry: usize, word: usize) -> usize {
    // They end with the bucket, so that none lies across two cache lines.
    let first = bucket_words::<B, N>() - ENTRIES * N * B::WORDS;
    first + if N == 2 { word * ENTRIES + entry } else { (entry * N + word) * B::WORDS }
}

#[cfg_attr(optimized, inline(always))]
fn load<B: Bitboard>(words: &[AtomicU64]) -> B {
    B::narrowed((0..B::WORDS).fold(0, |bits, word| bits | u128::from(words[word].load(Relaxed)) << (64 * word)))
}

#[cfg_attr(optimized, inline(always))]
fn save<B: Bitboard>(words: &[AtomicU64], cells: B) {
    (0..B::WORDS).for_each(|word| words[word].store((cells.widened() >> (64 * word)) as u64, Relaxed));
}

/// Asks for `place` to be brought into the cache.
#[cfg_attr(optimized, inline(always))]
fn prefetch(place: &AtomicU64) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch has no effect that a program can see.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(std::ptr::from_ref(place).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every AArch64 processor has this instruction, and it has no effect that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) place, options(nostack, readonly, preserves_flags));
    }
    // Without such an instruction, a load whose result nothing waits for does much the same.
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    std::hint::black_box(place.load(Relaxed));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::parallel::on_threads;
    use crate::engine::solver::bitboard::Wide;

    #[test]
    fn threads_that_fight_over_one_bucket_never_read_a_torn_entry() {
        let (table, threads) = (TranspositionTable::new(0).unwrap(), AtomicU64::new(0));
        let (filled, proof_of) =
            (Wide::narrowed(7), |score| Assets([Wide::narrowed(score as u128 * (1 << 64 | 1)); 4]));
        let hits = on_threads(4, || {
            let first = threads.fetch_add(1, Relaxed);
            let is_hit = |&round: &u64| {
                let score = (round % 50) as Score;
                table.store(filled, 0, Bound { score, proof: proof_of(score) });
                let found = table.probe(&Key { filled, assets: [Assets::NONE; 2] }, 0);
                found.inspect(|bound| assert_eq!(bound.proof, proof_of(bound.score))).is_some()
            };
            (first..1_000_000).filter(is_hit).count()
        });
        assert!(hits > 0);
    }
}
