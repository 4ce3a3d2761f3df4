//! The one search at a time. A new one ends the one before it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use crate::engine::computer::Computer;
use crate::engine::parallel::locked;

pub struct LatestSearch {
    computer: Mutex<Computer>,
    /// Raising it ends the newest search.
    newest: Mutex<Arc<AtomicBool>>,
}

impl LatestSearch {
    pub fn new(computer: Computer) -> Self {
        Self { computer: computer.into(), newest: Mutex::default() }
    }

    /// Ends the newest search, and returns the flag of the next.
    pub fn cancel(&self) -> Arc<AtomicBool> {
        let next = Arc::<AtomicBool>::default();
        std::mem::replace(&mut *locked(&self.newest), Arc::clone(&next)).store(true, Relaxed);
        next
    }

    /// Nothing if a newer search has come before it was done.
    pub fn run<T>(&self, search: impl FnOnce(&mut Computer) -> T) -> Option<T> {
        let stop = self.cancel();
        let computer = &mut *locked(&self.computer);
        computer.stop = Arc::clone(&stop);
        (!stop.load(Relaxed)).then(|| search(computer)).filter(|_| !stop.load(Relaxed))
    }
}
