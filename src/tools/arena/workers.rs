//! Work on bots, shared among jobs that each keep their own processes.

use std::fmt;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError, RwLock};

use super::Arena;
use super::bot::BotCache;
use super::error::{ArenaError, BotError};
use crate::engine::game::Forfeit;
use crate::engine::parallel::{locked, on_threads};
use crate::engine::text::joined;

/// How often a task is begun again because other work kept a bot from running.
const MAX_RESTARTS: u32 = 2;

/// For each bot, why it could not start, if it could not. As an error, it names those bots.
#[derive(Debug, thiserror::Error)]
pub struct StartFailures(pub Vec<(String, Option<Forfeit>)>);

impl StartFailures {
    pub fn require_none(self) -> Result<(), Self> {
        if self.0.iter().all(|(_, failure)| failure.is_none()) { Ok(()) } else { Err(self) }
    }
}

impl fmt::Display for StartFailures {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |(name, failure): &(String, Option<Forfeit>)| {
            Some(format!("{name} cannot start: {}", failure.as_ref()?.detail.replace('\n', "\n  | ")))
        };
        out.write_str(&joined(self.0.iter().filter_map(line), "\ninarow: "))
    }
}

pub struct WorkerPool<'a> {
    arena: &'a Arena<'a>,
    caches: Vec<BotCache<'a>>,
}

impl<'a> WorkerPool<'a> {
    pub fn new(arena: &'a Arena<'a>, jobs: usize) -> Self {
        Self { arena, caches: (0..jobs).map(|_| BotCache::new(arena, jobs)).collect() }
    }

    /// Starts each bot once, and returns why each failed, if it did. The last ones stay running.
    pub fn start_all(&mut self) -> Result<StartFailures, ArenaError> {
        let mut failures = self.arena.bots.iter().map(|bot| (bot.name.clone(), None)).collect::<Vec<_>>();
        let start = |cache: &mut BotCache<'a>, bot: usize| Ok((bot, BotError::split(cache.one(bot).start())?.err()));
        self.run(0..failures.len(), start, |(bot, failure)| {
            failures[bot].1 = failure;
            Ok::<(), ArenaError>(())
        })?;
        if self.arena.is_stopped() { Err(ArenaError::Stopped) } else { Ok(StartFailures(failures)) }
    }

    /// Does `work` on each task and hands the results to `take` as they come, until the arena is
    /// stopped. The first error stops it too.
    pub fn run<T: Copy, R, E: From<ArenaError> + Send>(
        &mut self,
        mut tasks: impl Iterator<Item = T> + Send,
        work: impl Fn(&mut BotCache<'a>, T) -> Result<R, ArenaError> + Sync,
        take: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        self.run_batches(move |_| tasks.next().into_iter().collect(), work, take)
    }

    pub fn jobs(&self) -> usize {
        self.caches.len()
    }

    /// The same, with `next_batch` choosing a job's next tasks by the bots that it holds, until it has none.
    pub fn run_batches<T: Copy, R, E: From<ArenaError> + Send>(
        &mut self,
        next_batch: impl FnMut(&BotCache<'a>) -> Vec<T> + Send,
        work: impl Fn(&mut BotCache<'a>, T) -> Result<R, ArenaError> + Sync,
        take: impl FnMut(R) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (Arena { stop, cores, .. }, jobs) = (self.arena, self.caches.len());
        let (caches, next_batch, sink) =
            (Mutex::new(self.caches.iter_mut().enumerate()), Mutex::new(next_batch), Mutex::new((take, Ok(()))));
        let deliver = |result: Result<R, ArenaError>| {
            let (take, status) = &mut *locked(&sink);
            if status.is_ok() && !matches!(result, Err(ArenaError::Stopped)) {
                *status = result.map_err(E::from).and_then(take).inspect_err(|_| stop.store(true, Relaxed));
            }
        };
        let machine = RwLock::new(());
        let work = |cache: &mut BotCache<'a>, task: T| {
            cache.restarts = 0;
            let mut result = machine.read().map_or(Err(ArenaError::Stopped), |_shared| work(cache, task));
            while cache.take_starvation() && result.is_ok() && cache.restarts < MAX_RESTARTS {
                cache.restarts += 1;
                // The other work may be another job's, so those wait.
                result = machine.write().map_or(Err(ArenaError::Stopped), |_alone| work(cache, task));
            }
            result
        };
        on_threads(jobs, || {
            let Some((job, cache)) = locked(&caches).next() else { return };
            let mut work_through = || loop {
                let batch = locked(&next_batch)(cache);
                if batch.is_empty() || stop.load(Relaxed) {
                    break;
                }
                batch.into_iter().take_while(|_| !stop.load(Relaxed)).for_each(|task| deliver(work(cache, task)));
            };
            match cores.get(job) {
                Some(core) => core.run(work_through).unwrap_or_else(|error| deliver(Err(error.into()))),
                None => work_through(),
            }
        });
        sink.into_inner().unwrap_or_else(PoisonError::into_inner).1
    }
}

impl Drop for WorkerPool<'_> {
    /// Each bot may take a while to exit, so they are all ended at once.
    fn drop(&mut self) {
        let instances = Vec::from_iter(self.caches.drain(..).flat_map(BotCache::into_instances));
        let (count, instances) = (instances.len(), Mutex::new(instances));
        on_threads(count, || std::iter::from_fn(|| locked(&instances).pop()).for_each(drop));
    }
}
