//! Whether a bot in a slow move computes, or is blocked.

use std::sync::Mutex;
use std::time::Duration;

use super::Identity;
use crate::engine::parallel::locked;
use crate::tools::process::{CPU_CLOCK_STEP, CpuReading, ProcessHandle};

/// A blocked bot uses less than one part in this many of a core. It may use some, as in polling a lock.
const BLOCKED_SHARE: u32 = 10;

pub struct Thinker {
    pub identity: Identity,
    /// A level has none, and is never blocked.
    process: Option<ProcessHandle>,
    /// With whether it was blocked then.
    last_look: Mutex<Option<(CpuReading, bool)>>,
}

impl Thinker {
    pub fn new(identity: Identity, process: Option<ProcessHandle>) -> Self {
        Self { identity, process, last_look: Mutex::default() }
    }

    pub fn is_blocked(&self) -> bool {
        let Some(process) = &self.process else { return false };
        let mut last_look = locked(&self.last_look);
        let earlier = match *last_look {
            Some((reading, was_blocked)) if reading.at.elapsed() < CPU_CLOCK_STEP => return was_blocked,
            older => older.map(|(reading, _)| reading),
        };
        let now = process.read_cpu(Duration::MAX);
        let is_idle = |earlier| now.used_since(earlier).is_none_or(|used| used < (now.at - earlier.at) / BLOCKED_SHARE);
        // One that other work keeps from running uses no CPU time either.
        let is_blocked = earlier.is_some_and(is_idle) && process.is_runnable() != Some(true);
        *last_look = Some((now, is_blocked));
        is_blocked
    }
}
