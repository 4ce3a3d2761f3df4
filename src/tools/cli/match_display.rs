//! What a person sees while a match runs: a progress bar, or with `--watch` every move.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::ProgressBar;

use super::console::{OutputError, note, print};
use super::progress::progress_bar;
use crate::engine::game::Game;
use crate::engine::notation::{move_command, new_command};
use crate::engine::protocol::Session;
use crate::tools::arena::{Observer, Tournament};
use crate::tools::record::{Header, PlayedGame, ScheduledGame, Scoreboard};
use crate::tools::report::{caption, running_score};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum WatchOutput {
    Stdout,
    Stderr,
}

pub struct MatchDisplay<'a> {
    header: Header,
    /// Where the moves are printed, if they are.
    watch: Option<WatchOutput>,
    progress: ProgressBar,
    stop: &'a AtomicBool,
    failure: OnceLock<OutputError>,
}

impl<'a> MatchDisplay<'a> {
    pub fn new(tournament: &Tournament, watch: Option<WatchOutput>, stop: &'a AtomicBool) -> Self {
        let header = tournament.header.clone();
        // An SPRT seldom plays all of its games, so it gets no total.
        let total = || header.settings.sprt.is_none().then(|| tournament.remaining().count() as u64);
        let progress = if watch.is_some() { ProgressBar::hidden() } else { progress_bar(total(), "games") };
        Self { header, watch, progress, stop, failure: OnceLock::new() }
    }

    pub fn finish(self) -> Result<(), OutputError> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    fn write(&self, text: &str) {
        if self.watch == Some(WatchOutput::Stderr) {
            note(text.strip_suffix('\n').unwrap_or(text));
        } else if let Err(error) = print(text) {
            self.failure.get_or_init(|| error);
            self.stop.store(true, Relaxed);
        }
    }
}

impl Observer for MatchDisplay<'_> {
    /// Prints what the line protocol would for each new move.
    fn game_started(&self, scheduled: ScheduledGame) -> impl FnMut(&Game) {
        let mut session = self.watch.map(|_| Session::new(Vec::new()));
        move |game| {
            let Some(session) = &mut session else { return };
            let shown = session.game().map(|shown| shown.moves().len());
            if shown.is_none() {
                let [first, second] = scheduled.bots.map(|bot| &self.header.settings.bots[bot].name);
                self.write(&format!("Game {}: {first} is bot 1, {second} is bot 2\n", scheduled.index));
            }
            let moves = game.moves()[shown.unwrap_or(0)..].iter().map(|&number| move_command(number));
            let commands: Vec<String> =
                shown.is_none().then(|| new_command(game.rules())).into_iter().chain(moves).collect();
            // Neither end is a file, so this cannot fail.
            let _ = session.serve(commands.join("\n").as_bytes());
            self.write(&String::from_utf8_lossy(&std::mem::take(session.output())));
        }
    }

    fn game_ended(&self, game: &PlayedGame, scoreboard: &Scoreboard) {
        if self.watch.is_some() {
            self.write(&format!("{}\n\n", caption(&self.header, game)));
        } else if !self.progress.is_hidden() {
            self.progress.set_message(running_score(&self.header, scoreboard));
            self.progress.inc(1);
        }
    }
}
