use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::BotSpec;
use super::suspension::Suspension;
use crate::engine::game::Rules;
use crate::tools::job::Advice;
use crate::tools::os::Core;
use crate::tools::record::{Resources, TimeControl};

/// What holds for every game.
pub struct Arena<'a> {
    pub rules: Rules,
    pub time_control: TimeControl,
    pub resources: Resources,
    /// In a fair match, one for each job.
    pub cores: Vec<Core>,
    pub suspension: Suspension,
    pub bots: &'a [BotSpec],
    pub keeps_logs: bool,
    /// Raising it abandons the games under way.
    pub stop: Arc<AtomicBool>,
    /// Receives each warning, with the name of the bot or the file that it is about.
    pub warn: Box<Warn>,
    pub advice: &'a Advice,
}

type Warn = dyn Fn(&str, &str) + Sync;

impl<'a> Arena<'a> {
    /// It keeps no logs, and drops its warnings.
    pub fn new(rules: Rules, time_control: TimeControl, bots: &'a [BotSpec], advice: &'a Advice) -> Self {
        let (resources, cores, suspension, stop) = Default::default();
        let warn = Box::new(|_: &str, _: &str| ());
        Self { rules, time_control, resources, cores, suspension, bots, keeps_logs: false, stop, warn, advice }
    }

    pub fn is_stopped(&self) -> bool {
        self.stop.load(Relaxed)
    }
}
