//! Why a bot has not answered in time.

use std::time::{Duration, Instant};

use super::super::Arena;
use super::super::dialect::{Dialect, Hint};
use crate::process::Connection;
use crate::text::Remedy;

/// A bot that got less than this share of its time on a core got little.
const ENOUGH_CPU: f64 = 0.8;
/// Whether it wants a core is looked at about this often in its time, and it must on three looks in four.
const LOOKS: u32 = 8;

/// What a bot gets of the cores during a slow move.
pub struct CpuWatch {
    started: Instant,
    cpu_before: Option<Duration>,
    interval: Duration,
    looks: u32,
    runnable_looks: u32,
}

/// What was seen at the deadline.
pub struct Timeout {
    /// What it has used since it proved slow, if that is little.
    little_cpu: Option<Duration>,
    was_busy: bool,
    /// Whether it wanted a core, and was not waiting for something else.
    was_runnable: bool,
    /// What its input or output shows that it does wrong.
    mistake: Option<&'static str>,
}

impl CpuWatch {
    pub fn start(bot: &Connection, limit: Duration) -> Self {
        let cpu_before = bot.process().measure(Duration::MAX).cpu;
        Self { started: Instant::now(), cpu_before, interval: limit / LOOKS, looks: 0, runnable_looks: 0 }
    }

    pub fn look_if_due(&mut self, bot: &Connection) {
        if self.started.elapsed() >= self.interval * (self.looks + 1) {
            self.look(bot);
        }
    }

    pub fn timeout(mut self, bot: &Connection, mistake: Option<&'static str>) -> Timeout {
        self.look(bot);
        let cpu_time = bot.process().measure(Duration::ZERO).cpu.zip(self.cpu_before).map(|(now, before)| now - before);
        let little_cpu = cpu_time.filter(|&time| time < self.started.elapsed().mul_f64(ENOUGH_CPU));
        let (was_busy, was_runnable) =
            (cpu_time.is_some() && little_cpu.is_none(), 4 * self.runnable_looks >= 3 * self.looks);
        Timeout { little_cpu, was_busy, was_runnable, mistake }
    }

    fn look(&mut self, bot: &Connection) {
        self.looks += 1;
        self.runnable_looks += u32::from(bot.process().is_runnable());
    }
}

impl Timeout {
    /// Whether it was kept from running, and so has done nothing wrong.
    pub fn is_starvation(&self) -> bool {
        self.mistake.is_none() && self.little_cpu.is_some() && self.was_runnable
    }

    pub fn explain(&self, arena: &Arena<'_>, dialect: &dyn Dialect) -> String {
        let hint = self
            .mistake
            .map(Hint::new)
            .or_else(|| (!self.is_starvation()).then(|| dialect.timeout_hint(self.was_busy)));
        let remedy = arena.advice.on(if arena.resources.fair { Remedy::FewerJobs } else { Remedy::FairPlay });
        let starved = self.little_cpu.map(|time| {
            let cause = if self.was_runnable { ", as other processes kept the cores busy" } else { "" };
            format!("it got little CPU time ({} ms){cause}{remedy}", time.as_millis())
        });
        let hint = hint.map(|Hint { text, remedy }| format!("{text}{}", arena.advice.on(remedy)));
        Vec::from_iter(hint.into_iter().chain(starved)).join("; ")
    }
}
