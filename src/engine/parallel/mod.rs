//! Work shared among threads.

mod in_order;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

pub use in_order::map_in_order;

/// The most threads or jobs that a user may ask for.
pub const MAX_THREADS: usize = 1024;

pub fn core_count() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// A panic on another thread ends the program anyway, so a poisoned lock is no error of its own.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on this thread and on up to `threads - 1` more, and waits for them all.
pub fn on_threads<T>(threads: usize, work: impl Fn() -> T + Sync) -> T {
    thread::scope(|scope| {
        for _ in 1..threads {
            // If a thread cannot be started, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, || drop(work()));
        }
        work()
    })
}
