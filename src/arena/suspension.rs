//! Keeps waiting bots off the cores while any bot thinks, in any job.
//!
//! Suspending a process takes longer than an instant bot's move. So bots are left running until a move proves slow.

use std::sync::Mutex;

use super::transport::Suspender;
use crate::parallel::locked;

#[derive(Default)]
pub struct Suspension(Mutex<State>);

#[derive(Default)]
struct State {
    /// How many bots are in a slow move.
    thinking: usize,
    /// The waiting bots that still run. There are none while a bot is thinking.
    running: Vec<Suspender>,
}

/// While this lives, every waiting bot is suspended.
pub struct Thinking<'a>(&'a Suspension);

impl Suspension {
    /// For a bot that has answered.
    pub(super) fn begin_waiting(&self, bot: Suspender) {
        let mut state = locked(&self.0);
        if state.thinking == 0 { state.running.push(bot) } else { bot.set_suspended(true) }
    }

    /// For a bot that is about to be asked, or to end.
    pub(super) fn end_waiting(&self, bot: &Suspender) {
        locked(&self.0).running.retain(|other| other != bot);
        bot.set_suspended(false);
    }

    pub(super) fn begin_thinking(&self) -> Thinking<'_> {
        let mut state = locked(&self.0);
        state.thinking += 1;
        state.running.drain(..).for_each(|bot| bot.set_suspended(true));
        Thinking(self)
    }
}

impl Drop for Thinking<'_> {
    fn drop(&mut self) {
        locked(&self.0.0).thinking -= 1;
    }
}
