//! Work shared among threads, with its results kept in order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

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

/// Does `work` on each item, and hands the results to `take` in the items' order, until it fails.
pub fn map_in_order<'a, T: Sync, R: Send, E: Send>(
    items: &'a [T],
    threads: usize,
    work: impl Fn(&'a T) -> R + Sync,
    take: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    let queue = Mutex::new(Queue { waiting: BTreeMap::new(), due: 0, take, status: Ok(()) });
    on_threads(threads.min(items.len()), || {
        loop {
            let index = next.fetch_add(1, Relaxed);
            let Some(result) = items.get(index).map(&work) else { break };
            if !locked(&queue).deliver(index, result) {
                break;
            }
        }
    });
    queue.into_inner().unwrap_or_else(PoisonError::into_inner).status
}

struct Queue<R, F, E> {
    waiting: BTreeMap<usize, R>,
    due: usize,
    take: F,
    status: Result<(), E>,
}

impl<R, F: FnMut(R) -> Result<(), E>, E> Queue<R, F, E> {
    /// Returns whether more results are wanted.
    fn deliver(&mut self, index: usize, result: R) -> bool {
        self.waiting.insert(index, result);
        while self.status.is_ok()
            && let Some(result) = self.waiting.remove(&self.due)
        {
            self.due += 1;
            self.status = (self.take)(result);
        }
        self.status.is_ok()
    }
}
