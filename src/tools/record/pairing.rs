//! The games of one pairing, joined into pairs, and the run of them that an SPRT takes.

use std::hash::{BuildHasher, Hash};

use foldhash::{HashMap, HashSet};

use super::{PlayedGame, Tally};
use crate::engine::game::Player;
use crate::tools::stats::{Decision, Evidence, Observation, Results, Sprt, UnpairedEvidence};

pub fn digest(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// Every figure is that of the bot that comes first in the header.
#[derive(Default)]
pub struct PairingTotals {
    pub tally: Tally,
    pub evidence: Evidence,
    /// Games from other tools' files, which have no other half.
    pub imported: UnpairedEvidence,
    /// Games whose pair is not complete, by the pair's number.
    unpaired: HashMap<u64, Observation>,
}

impl PairingTotals {
    /// `first` is the side of the bot that comes first. Returns the pair that the game completes.
    pub(super) fn add(&mut self, game: &PlayedGame, first: Player) -> Option<Observation> {
        let half_points = game.half_points(first);
        self.tally.count(half_points);
        let (opening, moves) =
            (digest(&game.moves[..game.opening]), digest((first, game.opening, &game.moves, half_points)));
        if game.origin.is_some() {
            let opening = if game.opening > 0 { digest((first, opening)) } else { game.index };
            self.imported.add(Observation { opening, moves, half_points });
            return None;
        }
        let number = game.index / 2;
        let Some(other) = self.unpaired.remove(&number) else {
            self.unpaired.insert(number, Observation { opening, moves, half_points });
            return None;
        };
        let pair = Observation {
            opening: opening.min(other.opening),
            moves: moves ^ other.moves,
            half_points: half_points + other.half_points,
        };
        self.evidence.add(pair);
        Some(pair)
    }

    /// With replays discounted. A lone game weighs as the average pair does, or nothing if it is a replay.
    pub fn results(&self) -> Results {
        let mut results = Results { pairs: self.evidence.effective_pairs(), ..Results::default() };
        let (count, is_deterministic) = (self.evidence.count(), self.evidence.is_deterministic());
        let weight = if count == 0 || is_deterministic { 1.0 } else { results.samples() / count as f64 };
        let mut seen = HashSet::default();
        let is_new = |game: &&Observation| {
            seen.insert(game.moves) && !(is_deterministic && self.evidence.has_opening(game.opening))
        };
        for game in self.unpaired.values().filter(is_new) {
            results.singles[game.half_points] += 1.0;
        }
        let imported = Results { singles: self.imported.effective_games(), ..Results::default() };
        Results { singles: results.singles.map(|count| count * weight), ..results }.plus(imported)
    }
}

/// The unbroken run of pairs from the first, as far as the test has needed them.
#[derive(Default)]
pub struct SprtState {
    pub evidence: Evidence,
    pub llr: f64,
    /// The pairs that it has not reached, by number.
    waiting: HashMap<u64, Observation>,
}

impl SprtState {
    pub fn decision(&self) -> Option<Decision> {
        Sprt::decide(self.llr)
    }

    /// Whether it has decided, or no further pair could make it.
    pub fn has_ended(&self) -> bool {
        self.decision().is_some() || self.evidence.is_exhausted()
    }

    pub(super) fn add(&mut self, test: Sprt, number: u64, pair: Observation) {
        self.waiting.insert(number, pair);
        while !self.has_ended()
            && let Some(next) = self.waiting.remove(&self.evidence.count())
        {
            self.evidence.add(next);
            self.llr = test.llr(self.evidence.effective_pairs());
        }
    }
}
