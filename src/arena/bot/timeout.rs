//! Why a bot has not answered in time.

use std::time::Duration;

use super::super::Arena;
use super::super::dialect::{Dialect, Hint};
use crate::remedy::Remedy;

/// A bot that got less than this share of its time on a core got little.
const ENOUGH_CPU: f64 = 0.8;

/// What was seen at the deadline.
pub struct Timeout {
    pub limit: Duration,
    /// What it has used since the request, where that can be measured.
    pub cpu_time: Option<Duration>,
    pub is_runnable: bool,
    /// What its input or output shows that it does wrong.
    pub mistake: Option<&'static str>,
}

impl Timeout {
    pub fn explain(&self, arena: &Arena<'_>, dialect: &dyn Dialect) -> String {
        let little = self.cpu_time.filter(|&time| time < self.limit.mul_f64(ENOUGH_CPU));
        let hint = match self.mistake {
            Some(mistake) => Some(Hint::new(mistake)),
            // It was kept from running, and so has done nothing wrong.
            None if little.is_some() && self.is_runnable => None,
            None => Some(dialect.timeout_hint(self.cpu_time.is_some() && little.is_none())),
        };
        let remedy = arena.advice.on(if arena.resources.fair { Remedy::FewerJobs } else { Remedy::FairPlay });
        let starved = little.map(|time| {
            let cause = if self.is_runnable { ", as other processes kept the cores busy" } else { "" };
            format!("it got little CPU time ({} ms){cause}{remedy}", time.as_millis())
        });
        let hint = hint.map(|Hint { text, remedy }| format!("{text}{}", arena.advice.on(remedy)));
        Vec::from_iter(hint.into_iter().chain(starved)).join("; ")
    }
}
