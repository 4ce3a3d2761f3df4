//! A probe that tests four small proofs at a time.

use std::arch::asm;
use std::arch::x86_64::{
    __m256i, _mm_cvtsi64_si128, _mm256_and_si256, _mm256_blendv_pd, _mm256_castpd_si256, _mm256_castsi256_pd,
    _mm256_cmpeq_epi64, _mm256_cvtepi8_epi64, _mm256_movemask_pd, _mm256_or_si256, _mm256_set1_epi64x,
    _mm256_setzero_si256,
};
use std::sync::atomic::AtomicU64;

use super::super::bitboard::Bitboard;
use super::{Bound, ENTRIES, HIGH_BITS, Key, TranspositionTable, place};
use crate::engine::search::Score;

/// Multiplying by it moves bit N of six to the top of byte N. `pdep` would, but is slow on some processors.
const SPREAD: u64 = 0x0408_1020_4080;

impl TranspositionTable {
    /// Answers as `probe` does, for proofs of two words.
    ///
    /// # Safety
    ///
    /// The processor must have AVX2.
    #[cfg_attr(optimized, inline(always))]
    pub unsafe fn probe_with_avx2<B: Bitboard, const N: usize>(
        &self,
        key: &Key<B, N>,
        target: Score,
    ) -> Option<Bound<B, N>> {
        self.probe_by(
            key,
            target,
            #[cfg_attr(optimized, inline(always))]
            // SAFETY: the caller has made sure of AVX2.
            |bucket, bytes, useful| useful & unsafe { applying(bucket, bytes, key) },
        )
    }
}

/// The high bit of each entry's byte, if its proof applies to `key`.
#[target_feature(enable = "avx2")]
#[inline]
fn applying<B: Bitboard, const N: usize>(bucket: &[AtomicU64], bytes: u64, key: &Key<B, N>) -> u64 {
    let mut entries = 0;
    // The two vectors overlap.
    for first in [0, ENTRIES - 4] {
        let prover_moves = _mm256_castsi256_pd(_mm256_cvtepi8_epi64(_mm_cvtsi64_si128((bytes >> (8 * first)) as i64)));
        let mut common = _mm256_setzero_si256();
        for word in 0..N {
            let [mover, other] =
                key.assets.map(|assets| _mm256_castsi256_pd(_mm256_set1_epi64x(assets.0[word].widened() as i64)));
            let opponent = _mm256_castpd_si256(_mm256_blendv_pd(mover, other, prover_moves));
            let proofs = load(&bucket[place::<B, N>(first, word)..]);
            common = _mm256_or_si256(common, _mm256_and_si256(proofs, opponent));
        }
        let is_empty = _mm256_cmpeq_epi64(common, _mm256_setzero_si256());
        entries |= _mm256_movemask_pd(_mm256_castsi256_pd(is_empty)) << first;
    }
    (entries as u64 * SPREAD) & HIGH_BITS
}

/// The first four of `words`.
#[target_feature(enable = "avx2")]
#[inline]
fn load(words: &[AtomicU64]) -> __m256i {
    let address = words[..4].as_ptr();
    let vector;
    // SAFETY: it reads those words, as four relaxed loads would. Rust has no atomic load of a vector.
    unsafe {
        asm!("vmovdqu {}, [{}]", out(ymm_reg) vector, in(reg) address, options(nostack, readonly, preserves_flags))
    };
    vector
}
