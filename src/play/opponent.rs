//! The computer's turn, at a pace that people can follow.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::console::{Console, Stop};
use super::screen;
use super::sitting::Sitting;
use crate::computer::{Choice, Computer, Level, SearchError};
use crate::search::SearchLimits;

const MAX_SEARCH_TIME: Duration = Duration::from_secs(5);
/// A shorter search is over before a person could read that it is going on.
const NOTICEABLE: Duration = Duration::from_millis(500);
/// How often a wait looks whether the person wants to leave.
const TICK: Duration = Duration::from_millis(20);

pub struct Opponent {
    pub computer: Computer,
    pub delay: Duration,
}

impl Opponent {
    /// Moves once the delay has passed since the board was drawn, the search included.
    pub fn take_turn(&mut self, console: &mut Console<'_>, sitting: &mut Sitting, level: Level) -> Result<(), Stop> {
        show_waiting(console, sitting, "")?;
        let due = console.clock.now() + self.delay;
        let mut game = sitting.game.clone();
        think(console, sitting, due, |limits| self.computer.play_within(&mut game, level, limits))?;
        while let Some(left) = due.checked_duration_since(console.clock.now()).filter(|left| !left.is_zero()) {
            console.clock.sleep(left.min(TICK));
            // An Enter may have scrolled the header away.
            if console.keyboard.check()? {
                show_waiting(console, sitting, "")?;
            }
        }
        sitting.game = game;
        console.keyboard.check().map(drop)
    }

    pub fn hint(&mut self, console: &mut Console<'_>, sitting: &Sitting) -> Result<usize, Stop> {
        let now = console.clock.now();
        Ok(think(console, sitting, now, |limits| self.computer.choose(&sitting.game, Level::Perfect, limits))?.number)
    }
}

fn show_waiting(console: &mut Console<'_>, sitting: &Sitting, notice: &str) -> Result<(), Stop> {
    console.tell(&screen::game(sitting, &screen::last_move(sitting), notice))
}

/// Runs `search` beside the keyboard, and says so on the screen if it goes on past `due`.
pub(super) fn think(
    console: &mut Console<'_>,
    sitting: &Sitting,
    due: Instant,
    search: impl FnOnce(&SearchLimits) -> Result<Choice, SearchError> + Send,
) -> Result<Choice, Stop> {
    let cancelled = Arc::new(AtomicBool::new(false));
    let limits = SearchLimits::of_time(MAX_SEARCH_TIME).cancelled_by(&cancelled);
    let mut notice_at = Some(due.max(console.clock.now() + NOTICEABLE));
    thread::scope(|scope| {
        let (sender, result) = channel();
        thread::Builder::new().spawn_scoped(scope, move || sender.send(search(&limits))).map_err(Stop::Input)?;
        let mut wait = || loop {
            let was_scrolled = match result.recv_timeout(TICK) {
                Ok(choice) => return choice.map_err(Stop::Search),
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::Left),
                Err(RecvTimeoutError::Timeout) => console.keyboard.check()?,
            };
            if notice_at.take_if(|&mut at| console.clock.now() >= at).is_some() || was_scrolled {
                show_waiting(console, sitting, if notice_at.is_none() { "The computer is thinking..." } else { "" })?;
            }
        };
        let choice = wait();
        cancelled.store(true, Relaxed);
        choice
    })
}
