//! What the threads of one proof know of each other, besides the table.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::table::{Key, hash};
use crate::engine::search::LimitReached;

const SLOTS: usize = 1024;

pub struct SharedWork {
    /// The moves being searched, if there are several threads. Only the order of work depends on these.
    in_progress: Vec<AtomicU64>,
    is_done: AtomicBool,
}

/// Marks a move as being searched, until it is dropped.
pub struct Claim<'a>(Option<&'a AtomicU64>);

/// Another thread is searching the move, so it is better tried last (ABDADA).
pub struct Taken;

impl SharedWork {
    pub fn new(threads: usize) -> Self {
        let slots = if threads > 1 { SLOTS } else { 0 };
        Self { in_progress: (0..slots).map(|_| AtomicU64::new(0)).collect(), is_done: AtomicBool::new(false) }
    }

    /// Only a move that `may_wait` is marked, or found to be taken.
    pub fn claim(&self, position: Key, cell: usize, may_wait: bool) -> Result<Claim<'_>, Taken> {
        if !may_wait || self.in_progress.is_empty() {
            return Ok(Claim(None));
        }
        let mark = hash(cell as u64, position as u64) as u64;
        let slot = &self.in_progress[mark as usize % SLOTS];
        if slot.swap(mark, Relaxed) == mark { Err(Taken) } else { Ok(Claim(Some(slot))) }
    }

    pub fn finish(&self) {
        self.is_done.store(true, Relaxed);
    }

    /// Fails once any thread has the answer.
    pub fn check(&self) -> Result<(), LimitReached> {
        if self.is_done.load(Relaxed) { Err(LimitReached) } else { Ok(()) }
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.0.inspect(|slot| slot.store(0, Relaxed));
    }
}
