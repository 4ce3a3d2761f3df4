//! Keeps waiting bots that use CPU time off the cores while any bot thinks, in any job.
//!
//! Suspending a bot can harm it: that interrupts some system calls, and it may hold a lock. So a bot that only waits is
//! left alone, and a suspended one runs again while a thinker is blocked.
//!
//! Looking at a process takes longer than an instant bot's move. So a thread of its own does that, and only during moves
//! that have proved slow.

mod thinker;
mod waiter;

use std::io;
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::thread::{self, Thread, ThreadId};
use std::time::Duration;

use crate::engine::parallel::{locked, spawn};
use crate::tools::process::ProcessHandle;
use thinker::Thinker;
pub use waiter::Waiter;

/// The time between two rounds of looking at the bots.
const INTERVAL: Duration = Duration::from_millis(2);

#[derive(Default)]
pub struct Suspension {
    bots: Arc<Bots>,
    /// It starts with the first external bot, and is parked while nobody thinks.
    monitor: OnceLock<Thread>,
}

#[derive(Default)]
struct Bots {
    waiters: Mutex<Vec<Weak<Waiter>>>,
    thinkers: Mutex<Vec<Weak<Thinker>>>,
}

/// A slow move, which lasts as long as this lives.
pub struct Thinking {
    _thinker: Arc<Thinker>,
}

/// One copy of a bot.
#[derive(Clone)]
struct Identity {
    name: Arc<str>,
    job: ThreadId,
}

impl Suspension {
    pub(super) fn add(&self, name: &str, process: ProcessHandle) -> io::Result<Arc<Waiter>> {
        let mut waiters = locked(&self.bots.waiters);
        if self.monitor.get().is_none() {
            let bots = Arc::downgrade(&self.bots);
            let monitor = spawn(Box::new(move || monitor(&bots)))?;
            self.monitor.get_or_init(|| monitor);
        }
        Ok(enlist(&mut waiters, Waiter::new(name, process)))
    }

    /// For a bot with this `process`, or for a level.
    pub(super) fn begin_thinking(&self, name: &str, process: Option<ProcessHandle>) -> Thinking {
        let thinker = Thinker::new(Identity { name: name.into(), job: thread::current().id() }, process);
        let thinking = Thinking { _thinker: enlist(&mut locked(&self.bots.thinkers), thinker) };
        living(&self.bots.waiters).iter().for_each(|waiter| waiter.suspend_if_always_busy());
        self.monitor.get().inspect(|monitor| monitor.unpark());
        thinking
    }
}

impl Drop for Suspension {
    fn drop(&mut self) {
        // The monitor ends when it finds the bots gone.
        self.bots = Arc::default();
        self.monitor.get().inspect(|monitor| monitor.unpark());
    }
}

fn monitor(bots: &Weak<Bots>) {
    while let Some(has_thinkers) = bots.upgrade().map(|bots| bots.look()) {
        if has_thinkers { thread::sleep(INTERVAL) } else { thread::park() }
    }
}

impl Bots {
    /// Suspends and resumes the waiting bots as is due. Returns whether any bot thinks.
    fn look(&self) -> bool {
        let (thinkers, waiters) = (living(&self.thinkers), living(&self.waiters));
        if thinkers.is_empty() {
            return false;
        }
        let is_any_busy = waiters.iter().any(|waiter| waiter.is_busy());
        let thinkers =
            Vec::from_iter(thinkers.iter().map(|thinker| (&thinker.identity, is_any_busy && thinker.is_blocked())));
        waiters.iter().for_each(|waiter| waiter.look(|waiter| may_run(waiter, &thinkers)));
        true
    }
}

/// Each of the `thinkers` comes with whether it is blocked.
///
/// A blocked one may be waiting for any bot, but most likely for a copy of itself. Any other bot stays suspended while
/// its own opponent computes, or a bot that sleeps would free the busy ones of every job.
fn may_run(waiter: &Identity, thinkers: &[(&Identity, bool)]) -> bool {
    let opponent_computes = thinkers.iter().any(|&(thinker, is_blocked)| !is_blocked && thinker.job == waiter.job);
    thinkers.iter().any(|&(thinker, is_blocked)| is_blocked && (thinker.name == waiter.name || !opponent_computes))
}

fn enlist<T>(list: &mut Vec<Weak<T>>, member: T) -> Arc<T> {
    let member = Arc::new(member);
    list.retain(|member| member.strong_count() > 0);
    list.push(Arc::downgrade(&member));
    member
}

fn living<T>(list: &Mutex<Vec<Weak<T>>>) -> Vec<Arc<T>> {
    locked(list).iter().filter_map(Weak::upgrade).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blocked_thinker_frees_its_copies_and_the_bots_whose_opponents_do_not_compute() {
        let [first, second, third] = [(); 3].map(|()| thread::spawn(|| thread::current().id()).join().unwrap());
        let bot = |name: &str, job| Identity { name: name.into(), job };
        let (sleeper, searcher) = (bot("sleeper", first), bot("searcher", second));
        let waiters = [bot("busy", first), bot("busy", second), bot("sleeper", second), bot("busy", third)];
        let freed = |is_blocked| {
            waiters.each_ref().map(|waiter| may_run(waiter, &[(&sleeper, is_blocked), (&searcher, false)]))
        };
        assert_eq!((freed(true), freed(false)), ([true, false, true, true], [false; 4]));
    }
}
