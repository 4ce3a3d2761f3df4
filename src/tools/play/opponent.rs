//! The computer's turn, at a pace that people can follow.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use super::console::Console;
use super::screen;
use super::series::Series;
use super::stop::Stop;
use crate::engine::computer::{Computer, Level};
use crate::engine::explain::{Explainer, Explanation};
use crate::engine::game::{Cell, Forfeit, Game};
use crate::engine::search::SearchLimits;
use crate::tools::arena::InteractiveBot;

const MAX_SEARCH_TIME: Duration = Duration::from_secs(5);
/// For a hint on a board where a proof may never come.
const PROOF_TIME: Duration = Duration::from_secs(2);
/// A shorter search is over before a person could read that it is going on.
const NOTICEABLE: Duration = Duration::from_millis(500);
/// How often a wait looks whether the person wants to leave.
const TICK: Duration = Duration::from_millis(20);

pub struct Opponent {
    pub computer: Computer,
    pub delay: Duration,
}

impl Opponent {
    pub fn take_turn(&mut self, console: &mut Console<'_>, series: &mut Series, level: Level) -> Result<(), Stop> {
        let computer = &mut self.computer;
        let play =
            |game: &mut Game, limits: &SearchLimits| computer.play_within(game, level, limits).map_err(Stop::Search);
        paced(console, series, self.delay, Arc::default(), play).map(drop)
    }

    pub fn ask_user_bot(
        &self,
        console: &mut Console<'_>,
        series: &mut Series,
        user_bot: &mut InteractiveBot<'_>,
    ) -> Result<Result<(), Forfeit>, Stop> {
        paced(console, series, self.delay, Arc::clone(&user_bot.arena.stop), |game, _| {
            user_bot.take_turn(game).map(|turn| turn.map(drop)).map_err(|error| Stop::Other(error.into()))
        })
    }

    /// The best move, and its reasons. Where no move is proved to be sound in time, it is that of `hard`.
    pub fn hint(&mut self, console: &mut Console<'_>, series: &Series) -> Result<(Cell, Explanation), Stop> {
        let (now, game, computer) = (console.clock.now(), &series.game, &mut self.computer);
        think(console, series, now, Arc::default(), |limits| {
            let (threads, proof_time) =
                (computer.thread_count(), if game.rules().is_standard() { MAX_SEARCH_TIME } else { PROOF_TIME });
            let oracle = computer.prepare(game.rules()).map_err(Stop::Search)?;
            let proved = Explainer::new(oracle, threads, &limits.within(proof_time)).sound_move(game);
            let number = match proved {
                Some(cell) => game.rules().move_to(cell),
                None => computer.choose(game, Level::Hard, limits).map_err(Stop::Search)?.number,
            };
            let (oracle, limits) = (
                computer.prepare(game.rules()).map_err(Stop::Search)?,
                limits.within(if proved.is_some() { proof_time } else { NOTICEABLE }),
            );
            let explanation = Explainer::new(oracle, threads, &limits).of_move(game, number);
            game.board().target(number).and_then(|cell| Ok((cell, explanation?))).or(Err(Stop::Left))
        })
    }
}

/// Shows the move that `play` makes once `delay` has passed since the board was drawn, the search included.
fn paced<T: Send>(
    console: &mut Console<'_>,
    series: &mut Series,
    delay: Duration,
    cancelled: Arc<AtomicBool>,
    play: impl FnOnce(&mut Game, &SearchLimits) -> Result<T, Stop> + Send,
) -> Result<T, Stop> {
    show_waiting(console, series, "")?;
    let due = console.clock.now() + delay;
    let mut game = series.game.clone();
    let result = think(console, series, due, cancelled, |limits| play(&mut game, limits))?;
    while let Some(left) = due.checked_duration_since(console.clock.now()).filter(|left| !left.is_zero()) {
        console.clock.sleep(left.min(TICK));
        // An Enter may have scrolled the header away.
        if console.keyboard.check()? {
            show_waiting(console, series, "")?;
        }
    }
    series.game = game;
    console.keyboard.check().map(|_| result)
}

fn show_waiting(console: &mut Console<'_>, series: &Series, notice: &str) -> Result<(), Stop> {
    console.tell(&screen::game(series, &screen::last_move(series), notice))
}

/// Runs `search` beside the keyboard, and says so on the screen if it goes on past `due`. It raises `cancelled`
/// if the person leaves.
pub(super) fn think<T: Send>(
    console: &mut Console<'_>,
    series: &Series,
    due: Instant,
    cancelled: Arc<AtomicBool>,
    search: impl FnOnce(&SearchLimits) -> Result<T, Stop> + Send,
) -> Result<T, Stop> {
    let limits = SearchLimits::of_time(MAX_SEARCH_TIME).cancelled_by(&cancelled);
    let mut notice_at = Some(due.max(console.clock.now() + NOTICEABLE));
    thread::scope(|scope| {
        let (sender, result) = channel();
        thread::Builder::new().spawn_scoped(scope, move || sender.send(search(&limits))).map_err(Stop::Input)?;
        let mut wait = || loop {
            let was_scrolled = match result.recv_timeout(TICK) {
                Ok(result) => return result,
                Err(RecvTimeoutError::Disconnected) => return Err(Stop::Left),
                Err(RecvTimeoutError::Timeout) => console.keyboard.check()?,
            };
            if notice_at.take_if(|&mut at| console.clock.now() >= at).is_some() || was_scrolled {
                show_waiting(console, series, if notice_at.is_none() { "The computer is thinking..." } else { "" })?;
            }
        };
        wait().inspect_err(|_| cancelled.store(true, Relaxed))
    })
}
