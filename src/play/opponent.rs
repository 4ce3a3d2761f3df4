//! The computer's turn, at a pace that people can follow.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::console::{Console, Stop};
use super::screen;
use super::series::Series;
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
    pub fn take_turn(&mut self, console: &mut Console<'_>, series: &mut Series, level: Level) -> Result<(), Stop> {
        show_waiting(console, series, "")?;
        let due = console.clock.now() + self.delay;
        let mut game = series.game.clone();
        think(console, series, due, |limits| self.computer.play_within(&mut game, level, limits))?;
        while let Some(left) = due.checked_duration_since(console.clock.now()).filter(|left| !left.is_zero()) {
            console.clock.sleep(left.min(TICK));
            // An Enter may have scrolled the header away.
            if console.keyboard.check()? {
                show_waiting(console, series, "")?;
            }
        }
        series.game = game;
        console.keyboard.check().map(drop)
    }

    pub fn hint(&mut self, console: &mut Console<'_>, series: &Series) -> Result<usize, Stop> {
        let now = console.clock.now();
        Ok(think(console, series, now, |limits| self.computer.choose(&series.game, Level::Perfect, limits))?.number)
    }
}

fn show_waiting(console: &mut Console<'_>, series: &Series, notice: &str) -> Result<(), Stop> {
    console.tell(&screen::game(series, &screen::last_move(series), notice))
}

/// Runs `search` beside the keyboard, and says so on the screen if it goes on past `due`.
pub(super) fn think(
    console: &mut Console<'_>,
    series: &Series,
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
                show_waiting(console, series, if notice_at.is_none() { "The computer is thinking..." } else { "" })?;
            }
        };
        let choice = wait();
        cancelled.store(true, Relaxed);
        choice
    })
}
