use std::io;
use std::sync::atomic::AtomicU64;

#[cfg(not(target_family = "wasm"))]
use memmap2::{MmapMut, MmapRaw};

/// Room for a few buckets of any table.
const LEAST_BYTES: usize = 4096;

/// The memory of a transposition table: words that start as zero, and that threads share.
#[cfg(not(target_family = "wasm"))]
pub struct SharedWords(MmapRaw);

#[cfg(not(target_family = "wasm"))]
impl SharedWords {
    /// The memory is only reserved. It becomes resident as it is used.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let memory = MmapRaw::from(MmapMut::map_anon(bytes.max(LEAST_BYTES))?);
        // A large table is much quicker on huge pages. Where they are refused, it still works.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self(memory))
    }

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        // SAFETY: the mapping is page-aligned, zeroed, writable and lives as long as `self`, and
        // it is only ever reached through these atomics. A `Vec` could not ask for huge pages.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), self.0.len() / size_of::<u64>()) }
    }
}

/// WebAssembly cannot map memory. The words begin at a cache line, where a table's buckets expect to.
#[cfg(target_family = "wasm")]
pub struct SharedWords {
    words: Vec<AtomicU64>,
    start: usize,
}

#[cfg(target_family = "wasm")]
impl SharedWords {
    const LINE_BYTES: usize = 128;

    pub fn new(bytes: usize) -> io::Result<Self> {
        let (count, mut words) = (bytes.max(LEAST_BYTES) / size_of::<u64>(), Vec::<AtomicU64>::new());
        words.try_reserve_exact(count + Self::LINE_BYTES / size_of::<u64>())?;
        let start = words.as_ptr().addr().wrapping_neg() % Self::LINE_BYTES / size_of::<u64>();
        words.resize_with(start + count, AtomicU64::default);
        Ok(Self { words, start })
    }

    #[inline(always)]
    pub fn words(&self) -> &[AtomicU64] {
        &self.words[self.start..]
    }
}
