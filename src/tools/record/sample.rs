use std::collections::BTreeMap;

use super::{PlayedGame, Scoreboard};
use crate::engine::search::Rng;

/// The games that a page shows: a random sample that does not depend on the order in which they come.
pub struct GameSample {
    size: usize,
    games: BTreeMap<(u32, u64), PlayedGame>,
}

impl GameSample {
    pub const DEFAULT_SIZE: usize = 200;

    pub fn new(size: usize) -> Self {
        Self { size, games: BTreeMap::new() }
    }

    pub fn offer(&mut self, game: PlayedGame) {
        // The two games of a pair get the same random key.
        self.games.extend((self.size > 0).then(|| ((Rng::new(game.index / 2).draw(), game.index), game)));
        if self.games.len() > self.size {
            self.games.pop_last();
        }
    }

    /// By index, with an example of each cause of forfeits: those of all bots, or only the `author`'s.
    pub fn games(self, scoreboard: &Scoreboard, author: Option<usize>) -> Vec<PlayedGame> {
        let forfeits = scoreboard.forfeits.iter().filter(|((bot, _), _)| author.is_none_or(|author| author == *bot));
        let examples = forfeits.flat_map(|(_, totals)| totals.causes()).map(|cause| cause.example.clone());
        let by_index: BTreeMap<u64, PlayedGame> =
            self.games.into_values().chain(examples).map(|game| (game.index, game)).collect();
        by_index.into_values().collect()
    }
}
