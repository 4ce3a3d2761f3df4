//! Whether a waiting bot is busy, and suspending it if so.

use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::Identity;
use crate::engine::parallel::locked;
use crate::tools::process::{CpuReading, ProcessHandle};

/// A bot is busy if it has used this much CPU time between two looks, and still wants a core.
const BUSY: Duration = Duration::from_millis(1);
/// The looks at a bot grow rarer as its wait goes on, up to this interval.
const MAX_INTERVAL: Duration = Duration::from_millis(20);
/// A bot that was busy in so many waits in a row need not prove it again.
const ALWAYS_BUSY: u32 = 2;

/// Each bot has its own lock, as jobs that shared one would slow instant bots.
pub struct Waiter {
    name: Arc<str>,
    process: ProcessHandle,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// None while the bot is asked.
    wait: Option<Wait>,
    /// Of the waits in which it was looked at.
    busy_waits_in_a_row: u32,
}

struct Wait {
    identity: Identity,
    /// The time of the first look, and the reading of the last.
    looks: Option<(Instant, CpuReading)>,
    is_busy: bool,
    has_been_busy: bool,
    is_suspended: bool,
}

impl Waiter {
    pub(super) fn new(name: &str, process: ProcessHandle) -> Self {
        Self { name: name.into(), process, state: Mutex::default() }
    }

    /// For a bot that has answered. It makes no system call.
    pub fn begin_waiting(&self) {
        locked(&self.state).wait.get_or_insert_with(|| Wait {
            identity: Identity { name: Arc::clone(&self.name), job: thread::current().id() },
            looks: None,
            is_busy: false,
            has_been_busy: false,
            is_suspended: false,
        });
    }

    /// For a bot that is about to be asked, or to end. It makes a system call only if the bot is suspended.
    pub fn end_waiting(&self) {
        let mut state = locked(&self.state);
        if let Some(mut wait) = state.wait.take().filter(|wait| wait.looks.is_some()) {
            state.busy_waits_in_a_row =
                if wait.has_been_busy { ALWAYS_BUSY.min(state.busy_waits_in_a_row + 1) } else { 0 };
            wait.set_suspended(&self.process, false);
        }
    }

    pub(super) fn is_busy(&self) -> bool {
        locked(&self.state).wait.as_ref().is_some_and(|wait| wait.is_busy)
    }

    /// Takes the first look at once, so that such a bot gets no part of a move.
    pub(super) fn suspend_if_always_busy(&self) {
        if let State { wait: Some(wait @ Wait { looks: None, .. }), busy_waits_in_a_row: ALWAYS_BUSY } =
            &mut *locked(&self.state)
        {
            wait.look(&self.process, true, false);
        }
    }

    /// Suspends it if it is busy, unless it `may_run`.
    pub(super) fn look(&self, may_run: impl Fn(&Identity) -> bool) {
        if let State { wait: Some(wait), busy_waits_in_a_row } = &mut *locked(&self.state) {
            wait.look(&self.process, *busy_waits_in_a_row == ALWAYS_BUSY, may_run(&wait.identity));
        }
    }
}

impl Wait {
    fn look(&mut self, process: &ProcessHandle, is_always_busy: bool, may_run: bool) {
        let is_due = |(first, last): (Instant, CpuReading)| last.at.elapsed() >= MAX_INTERVAL.min(last.at - first);
        // A bot is never suspended on an old look, as it may have gone back to reading its input.
        if !self.is_suspended && (self.looks.is_none_or(is_due) || (self.is_busy && !may_run)) {
            let first = self.looks.map_or_else(Instant::now, |(first, _)| first);
            // Finding its new children is slow, so a bot that has long been quiet is seldom searched for them.
            let now = process.read_cpu(MAX_INTERVAL.max(first.elapsed()));
            let has_used_cpu = |(_, last)| now.used_since(last).is_none_or(|used| used >= BUSY);
            let was_busy = self.is_busy || self.looks.map_or(is_always_busy, has_used_cpu);
            self.is_busy = was_busy && process.is_runnable() != Some(false);
            self.has_been_busy |= self.is_busy;
            self.looks = Some((first, now));
        }
        self.set_suspended(process, self.is_busy && !may_run);
    }

    fn set_suspended(&mut self, process: &ProcessHandle, is_suspended: bool) {
        if std::mem::replace(&mut self.is_suspended, is_suspended) != is_suspended {
            process.set_suspended(is_suspended);
        }
    }
}
