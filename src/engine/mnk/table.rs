//! The transposition table, which threads share without locks.
//!
//! An entry is a value and the two halves of a 128-bit hash, each XORed with the value (Hyatt's lockless hashing).
//! An entry that is half written therefore matches no key.

use std::io;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::search::SharedWords;

const ENTRY_WORDS: usize = 3;
/// A bucket is a cache line: two entries, and the effort that the first one took.
const BUCKET_WORDS: usize = 8;
const EFFORT: usize = 2 * ENTRY_WORDS;

pub type Key = u128;

/// Spreads `number` over all the bits of a key. Keys are sums of these, so no order matters.
#[inline(always)]
pub fn hash(number: u64, salt: u64) -> Key {
    let fold = |left: u64, right: u64| {
        let product = u128::from(left) * u128::from(right);
        product as u64 ^ (product >> 64) as u64
    };
    let mixed = [0x9e37_79b9_7f4a_7c15, 0xd134_2543_de82_ef95]
        .map(|odd: u64| fold(fold(number ^ odd.rotate_left(29), odd) ^ salt, 0xbf58_476d_1ce4_e5b9));
    Key::from(mixed[0]) << 64 | Key::from(mixed[1])
}

pub struct ProofTable(SharedWords);

/// The threat search stores little, and would take longer to page a large table in than to prove most wins.
pub struct Tables {
    pub prover: ProofTable,
    pub threats: ProofTable,
}

impl Tables {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self { prover: ProofTable::new(bytes - bytes / 16)?, threats: ProofTable::new(bytes / 16)? })
    }
}

impl ProofTable {
    pub fn new(bytes: usize) -> io::Result<Self> {
        SharedWords::new(bytes).map(Self)
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.0.words())
    }

    pub fn probe(&self, key: Key) -> Option<u64> {
        self.bucket(key).chunks_exact(ENTRY_WORDS).find_map(|entry| value_of(entry, key))
    }

    /// The first entry keeps what took the most effort, which fades as other results come. The second takes the rest.
    pub fn store(&self, key: Key, value: u64, effort: u64) {
        let bucket = self.bucket(key);
        let kept = bucket[EFFORT].load(Relaxed);
        let is_first = effort >= kept || value_of(bucket, key).is_some();
        bucket[EFFORT].store(effort.max(kept - kept.div_ceil(16)), Relaxed);
        let entry = &bucket[if is_first { 0 } else { ENTRY_WORDS }..];
        for (word, content) in entry.iter().zip([value, key as u64 ^ value, (key >> 64) as u64 ^ value]) {
            word.store(content, Relaxed);
        }
    }

    fn bucket(&self, key: Key) -> &[AtomicU64] {
        let words = self.0.words();
        let place = (Key::from(key as u64) * (words.len() / BUCKET_WORDS) as Key) >> 64;
        &words[place as usize * BUCKET_WORDS..][..BUCKET_WORDS]
    }
}

fn value_of(entry: &[AtomicU64], key: Key) -> Option<u64> {
    let [value, low, high] = [0, 1, 2].map(|word| entry[word].load(Relaxed));
    (Key::from(high ^ value) << 64 | Key::from(low ^ value) == key).then_some(value)
}
