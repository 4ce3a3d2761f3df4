//! What a person sees while a match runs: a progress bar, or with `--watch` every move.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use indicatif::ProgressBar;

use super::console::{OutputError, note, print};
use super::progress::progress_bar;
use crate::game::Game;
use crate::notation::{move_command, new_command};
use crate::protocol::Session;
use crate::record::{Header, PlayedGame, ScheduledGame, Scoreboard};
use crate::report::{caption, running_score};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

pub struct MatchDisplay<'a> {
    header: &'a Header,
    /// Where the moves are printed, if they are.
    watch_stream: Option<Stream>,
    progress: ProgressBar,
    stop: &'a AtomicBool,
    failure: OnceLock<OutputError>,
}

impl<'a> MatchDisplay<'a> {
    pub fn new(
        header: &'a Header,
        watch_stream: Option<Stream>,
        stop: &'a AtomicBool,
        count: impl FnOnce() -> u64,
    ) -> Self {
        // An SPRT seldom goes on to its cap.
        let progress = if watch_stream.is_some() {
            ProgressBar::hidden()
        } else {
            progress_bar(header.settings.sprt.is_none().then(count), "games")
        };
        Self { header, watch_stream, progress, stop, failure: OnceLock::new() }
    }

    /// Is shown each position of the game, and prints what the line protocol would for its new moves.
    pub fn watch(&self, scheduled: ScheduledGame) -> impl FnMut(&Game) {
        let mut session = self.watch_stream.map(|_| Session::new(Vec::new()));
        move |game| {
            let Some(session) = &mut session else { return };
            let shown = session.game().map(|shown| shown.moves().len());
            if shown.is_none() {
                let [first, second] = scheduled.bots.map(|bot| &self.header.settings.bots[bot].name);
                self.say(&format!("Game {}: {first} is bot 1, {second} is bot 2\n", scheduled.index));
            }
            let moves = game.moves()[shown.unwrap_or(0)..].iter().map(|&number| move_command(number));
            let commands: Vec<String> =
                shown.is_none().then(|| new_command(game.rules())).into_iter().chain(moves).collect();
            // Neither end is a file, so this cannot fail.
            let _ = session.serve(commands.join("\n").as_bytes());
            self.say(&String::from_utf8_lossy(&std::mem::take(session.output())));
        }
    }

    pub fn count(&self, game: &PlayedGame, scoreboard: &Scoreboard) {
        if self.watch_stream.is_some() {
            self.say(&format!("{}\n\n", caption(self.header, game)));
        } else if !self.progress.is_hidden() {
            self.progress.set_message(running_score(self.header, scoreboard));
            self.progress.inc(1);
        }
    }

    pub fn leave(self) -> Result<(), OutputError> {
        self.failure.into_inner().map_or(Ok(()), Err)
    }

    fn say(&self, text: &str) {
        if self.watch_stream == Some(Stream::Stderr) {
            note(text.strip_suffix('\n').unwrap_or(text));
        } else if let Err(error) = print(text) {
            self.failure.get_or_init(|| error);
            self.stop.store(true, Relaxed);
        }
    }
}
