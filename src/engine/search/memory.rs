use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// The memory of a transposition table: words that start as zero, and that threads share.
pub struct SharedWords(MmapRaw);

impl SharedWords {
    /// Room for a few buckets of any table.
    const LEAST_BYTES: usize = 4096;

    /// The memory is only reserved. It becomes resident as it is used.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let memory = MmapRaw::from(MmapMut::map_anon(bytes.max(Self::LEAST_BYTES))?);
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
