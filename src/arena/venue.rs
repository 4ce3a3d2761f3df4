//! Work on bots, shared among jobs that each keep their own processes.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use super::Bot;
use super::corner::Corner;
use super::lapse::{Halt, Lapse};
use crate::game::Rules;
use crate::parallel::{locked, on_threads};
use crate::protocol::bots::TimeLeft;
use crate::record::{Forfeit, TimeControl};

/// What holds for every game.
pub struct Arena<'a> {
    pub rules: Rules,
    pub time_control: TimeControl,
    pub bots: &'a [Bot],
    pub keeps_logs: bool,
    /// Raising it abandons the games under way.
    pub stop: Arc<AtomicBool>,
    /// Is told what a bot's author should know, each time that it comes up.
    pub warn: Box<Warn>,
}

type Warn = dyn Fn(&Bot, &str) + Sync;

impl Arena<'_> {
    /// What a bot has at the start of a game.
    pub(super) fn full_time(&self) -> TimeLeft {
        TimeLeft::from_millis(self.time_control.move_ms, self.time_control.bank_ms)
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}

pub struct Venue<'a> {
    arena: &'a Arena<'a>,
    corners: Vec<Corner<'a>>,
}

impl<'a> Venue<'a> {
    pub fn new(arena: &'a Arena<'a>, jobs: usize) -> Self {
        Self { arena, corners: (0..jobs).map(|_| Corner::new(arena)).collect() }
    }

    /// Starts each bot once, and gives for each why it failed, if it did. The last stay running.
    pub fn roll_call(&mut self) -> Result<Vec<Option<Forfeit>>, Halt> {
        let mut failures = vec![None; self.arena.bots.len()];
        let call = |corner: &mut Corner<'a>, bot: usize| Ok((bot, Lapse::sift(corner.one(bot).wake())?.err()));
        self.share(0..failures.len(), call, |(bot, failure)| {
            failures[bot] = failure;
            Ok::<(), Halt>(())
        })?;
        if self.arena.is_stopped() { Err(Halt::Stopped) } else { Ok(failures) }
    }

    /// Does `work` on each task and hands the results to `take` as they come, until the arena is
    /// stopped. The first error stops it too.
    pub fn share<T, R, E: From<Halt> + Send>(
        &mut self,
        tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut Corner<'a>, T) -> Result<R, Halt> + Sync,
        take: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (stop, jobs) = (&self.arena.stop, self.corners.len());
        let (corners, tasks, sink) =
            (Mutex::new(self.corners.iter_mut()), Mutex::new(tasks), Mutex::new((take, Ok(()))));
        on_threads(jobs, || {
            let Some(corner) = locked(&corners).next() else { return };
            let next = || locked(&tasks).next();
            while let Some(task) = next().filter(|_| !stop.load(Relaxed)) {
                let result = work(corner, task);
                let (take, status) = &mut *locked(&sink);
                if status.is_ok() && !matches!(result, Err(Halt::Stopped)) {
                    *status = result.map_err(E::from).and_then(take).inspect_err(|_| stop.store(true, Relaxed));
                }
            }
        });
        sink.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }
}

impl Drop for Venue<'_> {
    /// Each bot gets its moment to exit, so the corners are cleared side by side.
    fn drop(&mut self) {
        let (jobs, corners) = (self.corners.len(), Mutex::new(self.corners.drain(..)));
        on_threads(jobs, || std::iter::from_fn(|| locked(&corners).next()).for_each(drop));
    }
}
