//! The computers that search for the open pages. Each has a table of its own, which is allocated when it is first used.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use crate::engine::computer::Computer;

const MAX_SEARCHES: u64 = 4;
const RETRY_INTERVAL: Duration = Duration::from_millis(1);
/// A page stops its last search as it asks for the next. Waiting for that one to end saves a second table.
const TRIES_OF_THE_FIRST: usize = 200;

pub struct ComputerPool(Vec<Mutex<Computer>>);

impl ComputerPool {
    /// `computer` makes the one with the given number.
    pub fn new(computer: impl Fn(u64) -> Computer) -> Self {
        Self((0..MAX_SEARCHES).map(|number| computer(number).into()).collect())
    }

    /// Nothing if `stop` is raised before the search is done.
    pub fn run<T>(&self, stop: &Arc<AtomicBool>, search: impl FnOnce(&mut Computer) -> T) -> Option<T> {
        let computer = &mut *self.idle_computer(stop)?;
        computer.stop = Arc::clone(stop);
        Some(search(computer)).filter(|_| !stop.load(Relaxed))
    }

    fn idle_computer(&self, stop: &AtomicBool) -> Option<MutexGuard<'_, Computer>> {
        for tries in (0..).take_while(|_| !stop.load(Relaxed)) {
            for computer in if tries < TRIES_OF_THE_FIRST { &self.0[..1] } else { &self.0 } {
                match computer.try_lock() {
                    Ok(idle) => return Some(idle),
                    Err(TryLockError::Poisoned(idle)) => return Some(idle.into_inner()),
                    Err(TryLockError::WouldBlock) => {}
                }
            }
            std::thread::sleep(RETRY_INTERVAL);
        }
        None
    }
}
