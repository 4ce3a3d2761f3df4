//! How much independent evidence games hold that do not come in pairs, such as those of other tools.
//!
//! Their files seldom say which moves were given, so the copies of a game stand in for the repeats of an opening.
//!
//! - If most games are copies: each distinct game counts once.
//! - If too many are copies for that to be chance: all count, but together only as much as the distinct ones.
//! - Where openings are known, the games from one count at most as [`Evidence`] allows.

use super::evidence::CHANCE_REPLAYS;
use super::{Evidence, Observation};

#[derive(Default)]
pub struct UnpairedEvidence {
    by_game: Evidence,
    by_opening: Evidence,
}

impl UnpairedEvidence {
    /// A game whose opening is not known must have an `opening` that no other has.
    pub fn add(&mut self, game: Observation) {
        self.by_game.add(Observation { opening: game.moves, ..game });
        self.by_opening.add(game);
    }

    pub fn count(&self) -> u64 {
        self.by_game.count()
    }

    /// How many independent losses, draws and wins would hold as much evidence.
    pub fn effective_games(&self) -> [f64; 3] {
        let (count, copies) = (self.count(), self.by_game.repeats());
        let evidence = if 2 * copies > count { &self.by_game } else { &self.by_opening };
        let [losses, draws, wins, ..] = evidence.effective_pairs();
        let share =
            if CHANCE_REPLAYS * copies > count { (count - copies) as f64 / (losses + draws + wins) } else { 1.0 };
        [losses, draws, wins].map(|games| games * share.min(1.0))
    }
}
