//! Work shared among threads.

mod in_order;

use std::io;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, Thread};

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

/// Starts a thread that nobody waits for. Its work is boxed, so that the code for that is compiled once.
pub fn spawn(work: Box<dyn FnOnce() + Send>) -> io::Result<Thread> {
    thread::Builder::new().spawn(work).map(|handle| handle.thread().clone())
}

/// Runs `work` on this thread and on up to `threads - 1` more, and waits for them all.
pub fn on_threads<T>(threads: usize, work: impl Fn() -> T + Sync) -> T {
    let mut result = None;
    beside(threads.saturating_sub(1), &|| drop(work()), &mut || result = Some(work()));
    result.expect("this thread has done its work")
}

fn beside(helpers: usize, help: &(dyn Fn() + Sync), work: &mut dyn FnMut()) {
    thread::scope(|scope| {
        for _ in 0..helpers {
            // If a thread cannot be started, the others do its share.
            let _ = thread::Builder::new().spawn_scoped(scope, help);
        }
        work();
    });
}
