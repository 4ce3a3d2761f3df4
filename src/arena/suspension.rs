//! Keeps waiting bots off the cores while any bot thinks, in any job.
//!
//! Suspending a process takes longer than an instant bot's move. So bots are left running until a move proves slow.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, Weak};

use crate::parallel::locked;
use crate::process::Suspender;

#[derive(Default)]
pub struct Suspension {
    /// How many bots are in a slow move.
    thinking: AtomicUsize,
    bots: Mutex<Vec<Weak<Suspendable>>>,
}

/// Each bot has its own lock, as jobs that shared one would slow instant bots.
pub struct Suspendable {
    process: Suspender,
    /// Whether it waits, and has not been suspended yet.
    is_idle: Mutex<bool>,
}

/// While this lives, every waiting bot is suspended.
pub struct Thinking<'a>(&'a Suspension);

impl Suspension {
    pub(super) fn add(&self, process: Suspender) -> Arc<Suspendable> {
        let (bot, mut bots) = (Arc::new(Suspendable { process, is_idle: false.into() }), locked(&self.bots));
        bots.retain(|bot| bot.strong_count() > 0);
        bots.push(Arc::downgrade(&bot));
        bot
    }

    /// For a bot that has answered.
    pub(super) fn begin_waiting(&self, bot: &Suspendable) {
        let mut is_idle = locked(&bot.is_idle);
        if self.thinking.load(SeqCst) == 0 { *is_idle = true } else { bot.process.set_suspended(true) }
    }

    pub(super) fn begin_thinking(&self) -> Thinking<'_> {
        self.thinking.fetch_add(1, SeqCst);
        for bot in locked(&self.bots).iter().filter_map(Weak::upgrade) {
            let mut is_idle = locked(&bot.is_idle);
            if std::mem::take(&mut *is_idle) {
                bot.process.set_suspended(true);
            }
        }
        Thinking(self)
    }
}

impl Suspendable {
    /// For a bot that is about to be asked, or to end.
    pub(super) fn end_waiting(&self) {
        *locked(&self.is_idle) = false;
        self.process.set_suspended(false);
    }
}

impl Drop for Thinking<'_> {
    fn drop(&mut self) {
        self.0.thinking.fetch_sub(1, SeqCst);
    }
}
