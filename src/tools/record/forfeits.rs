//! A bot's forfeits for one reason, told apart by their causes.

use std::collections::BTreeMap;

use super::PlayedGame;
use super::pairing::digest;
use crate::engine::game::Reason;

/// A bot's last output may differ every time.
const MAX_CAUSES: usize = 8;

#[derive(Clone)]
pub struct Occurrences {
    pub count: u64,
    /// The game of the lowest index.
    pub example: PlayedGame,
}

pub struct ForfeitTotals {
    pub all: Occurrences,
    /// Those of the lowest digests are kept, so that the order of the games does not matter.
    causes: BTreeMap<u64, Occurrences>,
}

impl Occurrences {
    fn none_yet(game: &PlayedGame) -> Self {
        Self { count: 0, example: game.clone() }
    }

    fn add(&mut self, game: &PlayedGame) {
        self.count += 1;
        if game.index < self.example.index {
            self.example.clone_from(game);
        }
    }
}

impl ForfeitTotals {
    pub(super) fn none_yet(game: &PlayedGame) -> Self {
        Self { all: Occurrences::none_yet(game), causes: BTreeMap::new() }
    }

    pub(super) fn add(&mut self, game: &PlayedGame) {
        self.all.add(game);
        self.causes.entry(cause(game)).or_insert_with(|| Occurrences::none_yet(game)).add(game);
        if self.causes.len() > MAX_CAUSES {
            self.causes.pop_last();
        }
    }

    /// In the order in which they first occurred.
    pub fn causes(&self) -> Vec<&Occurrences> {
        let mut causes = Vec::from_iter(self.causes.values());
        causes.sort_by_key(|cause| cause.example.index);
        causes
    }
}

/// Times, moves and indexes vary within one cause, so numbers do not count.
fn cause(game: &PlayedGame) -> u64 {
    let words = |line: &str| String::from_iter(line.chars().filter(|symbol| symbol.is_alphabetic()));
    let mut lines = game.detail.as_deref().unwrap_or_default().lines();
    let first = lines.next().unwrap_or_default();
    match game.reason {
        // The exit status matters, and the output names the error.
        Reason::Crash => digest((first, lines.rfind(|line| names_an_error(line)).map(words))),
        _ => digest(words(first)),
    }
}

/// A stack trace's lines are indented, and Node.js ends it with its version.
fn names_an_error(line: &str) -> bool {
    line.starts_with(char::is_alphanumeric) && !line.starts_with("Node.js v")
}
