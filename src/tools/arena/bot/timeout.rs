//! Why a bot has not answered in time.

use std::time::{Duration, Instant};

use super::super::Arena;
use super::super::dialect::{Dialect, Hint};
use crate::tools::job::Remedy;
use crate::tools::process::{Connection, CoreDemand};

/// A bot that got less than this share of its time on a core got little.
const ENOUGH_CPU: f64 = 0.8;
/// What it asks of the cores is looked at up to this often in its time.
const LOOKS: u32 = 32;
/// A starved bot has asked for a core on at least this share of the looks.
const MOSTLY: f64 = 0.75;
/// The scheduler lets a thread run for milliseconds. One that leaves its core this soon on average is yielding it.
const YIELDING_SLICE: Duration = Duration::from_micros(50);

/// What a bot gets of the cores during a slow move.
pub struct CpuWatch {
    started: Instant,
    cpu_before: Option<Duration>,
    interval: Duration,
    looks: Vec<CoreDemand>,
    /// The CPU time and the involuntary context switches at the first look.
    first_look: Option<(Duration, u64)>,
}

/// What was seen at the deadline.
pub struct Timeout {
    /// What it has used since it proved slow, if that is little, and why.
    little_cpu: Option<(Duration, Shortage)>,
    was_busy: bool,
    /// What its input or output shows that it does wrong.
    mistake: Option<&'static str>,
}

/// Why a bot got little CPU time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shortage {
    Starved,
    LoweredItself,
    Blocked,
}

impl Shortage {
    /// For a bot that got `share` of a core.
    fn of(share: f64, looks: &[CoreDemand]) -> Self {
        let asked = |least| looks.iter().filter(|&&demand| demand >= least).count() as f64 / looks.len() as f64;
        // The time in which it slept is not time that others took from it.
        let was_denied = |least| asked(least) >= MOSTLY && share < ENOUGH_CPU * asked(least);
        if was_denied(CoreDemand::Full) {
            Self::Starved
        } else if was_denied(CoreDemand::Lowered) {
            Self::LoweredItself
        } else {
            Self::Blocked
        }
    }
}

impl CpuWatch {
    pub fn start(bot: &Connection, limit: Duration) -> Self {
        let cpu_before = bot.process().measure(Duration::MAX).cpu;
        Self { started: Instant::now(), cpu_before, interval: limit / LOOKS, looks: Vec::new(), first_look: None }
    }

    pub fn look_if_due(&mut self, bot: &Connection) {
        if self.started.elapsed() >= self.interval * (self.looks.len() as u32 + 1) {
            self.looks.push(bot.process().demand());
            self.first_look.get_or_insert_with(|| time_and_switches(bot));
        }
    }

    pub fn timeout(mut self, bot: &Connection, mistake: Option<&'static str>) -> Timeout {
        self.looks.push(bot.process().demand());
        let cpu_time = bot.process().measure(Duration::ZERO).cpu.zip(self.cpu_before).map(|(now, before)| now - before);
        if self.has_yielded(bot) {
            self.looks.iter_mut().for_each(|demand| *demand = CoreDemand::Lowered.min(*demand));
        }
        let share = cpu_time.unwrap_or_default().div_duration_f64(self.started.elapsed());
        let little_cpu = cpu_time.filter(|_| share < ENOUGH_CPU).map(|time| (time, Shortage::of(share, &self.looks)));
        let was_busy = cpu_time.is_some() && little_cpu.is_none_or(|(_, cause)| cause != Shortage::Blocked);
        Timeout { little_cpu, was_busy, mistake }
    }

    fn has_yielded(&self, bot: &Connection) -> bool {
        self.first_look.is_some_and(|(time_before, switches_before)| {
            let (time, switches) = time_and_switches(bot);
            time.saturating_sub(time_before) < YIELDING_SLICE.mul_f64(switches.saturating_sub(switches_before) as f64)
        })
    }
}

fn time_and_switches(bot: &Connection) -> (Duration, u64) {
    (bot.process().measure(Duration::MAX).cpu.unwrap_or_default(), bot.process().involuntary_switches())
}

impl Timeout {
    /// Whether it was kept from running, and so has done nothing wrong.
    pub fn is_starvation(&self) -> bool {
        self.mistake.is_none() && matches!(self.little_cpu, Some((_, Shortage::Starved)))
    }

    pub fn explain(&self, arena: &Arena<'_>, dialect: &dyn Dialect) -> String {
        let hint = self
            .mistake
            .map(Hint::new)
            .or_else(|| (!self.is_starvation()).then(|| dialect.timeout_hint(self.was_busy)));
        let remedy = arena.advice.on(if arena.resources.fair { Remedy::FewerJobs } else { Remedy::FairPlay });
        let starved = self.little_cpu.map(|(time, shortage)| {
            let (cause, remedy) = match shortage {
                Shortage::Starved => (", as other processes kept the cores busy", remedy),
                Shortage::LoweredItself => {
                    (", as it had lowered its own priority, or given up or yielded its cores", "")
                }
                Shortage::Blocked => ("", remedy),
            };
            format!("it got little CPU time ({} ms){cause}{remedy}", time.as_millis())
        });
        let hint = hint.map(|Hint { text, remedy }| format!("{text}{}", arena.advice.on(remedy)));
        Vec::from_iter(hint.into_iter().chain(starved)).join("; ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_that_slept_for_a_fifth_of_its_time_was_starved_only_if_it_lacked_more() {
        let looks = [[CoreDemand::None].as_slice(), &[CoreDemand::Full; 4]].concat();
        assert_eq!([0.78, 0.4].map(|share| Shortage::of(share, &looks)), [Shortage::Blocked, Shortage::Starved]);
    }
}
