//! Adds up a match's games. The sums do not depend on the order in which the games come.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::Serialize;

use super::{Header, PlayedGame, Reason};
use crate::game::Player;
use crate::stats::{Decision, Results, Sprt};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

#[derive(Clone, Copy, Default)]
pub struct BotTotals {
    /// As bot 1 and as bot 2.
    pub sides: [Tally; 2],
    pub moves: u64,
    pub micros: u128,
    pub max_micros: u64,
}

/// For the bot that comes first in the header.
#[derive(Clone, Copy, Default)]
pub struct PairingTotals {
    pub tally: Tally,
    pub results: Results,
    pub distinct: u64,
}

/// If most of the games repeat another, how often the average one was played.
pub fn copies(games: u64, distinct: u64) -> Option<f64> {
    (games > 2 * distinct).then(|| games as f64 / distinct as f64)
}

/// The unbroken run of pairs from the first, as far as the test has needed them.
#[derive(Default)]
pub struct SprtState {
    pub pairs: [u64; 5],
    pub llr: f64,
    /// The digests of its games.
    pub distinct: HashSet<u64>,
    /// The half points and the digest of each game that it has not reached, by index.
    waiting: HashMap<u64, (usize, u64)>,
}

#[derive(Default)]
pub struct Scoreboard {
    pub games: u64,
    pub highest_index: u64,
    pub bots: Vec<BotTotals>,
    pub pairings: BTreeMap<[usize; 2], PairingTotals>,
    /// For each bot and reason: how often, and the game of the lowest index.
    pub forfeits: BTreeMap<(usize, Reason), (u64, PlayedGame)>,
    /// A digest of each game's bots and moves.
    pub distinct: HashSet<u64>,
    pub sprt: SprtState,
    /// The half points of games whose pair is not complete, by pair and bots.
    unpaired: HashMap<(u32, [u8; 2]), u8>,
}

impl Tally {
    pub fn games(self) -> u64 {
        self.wins + self.draws + self.losses
    }

    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / self.games() as f64)
    }

    #[must_use]
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }

    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self { wins: self.wins + other.wins, draws: self.draws + other.draws, losses: self.losses + other.losses }
    }

    fn count(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }
}

impl Scoreboard {
    /// Each game must come once.
    pub fn add(&mut self, header: &Header, game: &PlayedGame) {
        self.games += 1;
        self.highest_index = self.highest_index.max(game.index);
        self.bots.resize(header.settings.bots.len(), BotTotals::default());
        for side in Player::BOTH {
            self.bots[game.bot(side)].sides[side.index()].count(game.half_points(side));
        }
        for (ply, &micros) in (game.opening..game.moves.len()).zip(&game.micros) {
            let bot = &mut self.bots[game.bot(Player::after(ply))];
            (bot.moves, bot.micros) = (bot.moves + 1, bot.micros + u128::from(micros));
            bot.max_micros = bot.max_micros.max(micros);
        }
        if let Some(bot) = game.forfeiter() {
            let (count, example) = self.forfeits.entry((bot, game.reason)).or_insert_with(|| (0, game.clone()));
            *count += 1;
            if game.index < example.index {
                example.clone_from(game);
            }
        }
        let mut hasher = DefaultHasher::new();
        (game.bots, &game.moves).hash(&mut hasher);
        let digest = hasher.finish();
        let first = if game.bots[0] < game.bots[1] { Player::One } else { Player::Two };
        let is_distinct = self.distinct.insert(digest);
        self.add_to_pairing(game, first, is_distinct);
        if let Some(test) = header.settings.sprt {
            self.sprt.waiting.insert(game.index, (game.half_points(first), digest));
            self.sprt.extend(test);
        }
    }

    pub fn games(&self) -> u64 {
        self.games
    }

    /// What the match's SPRT has come to, if it has one.
    pub fn decision(&self) -> Option<Decision> {
        Sprt::decide(self.sprt.llr)
    }

    /// `first` is the side of the bot that comes first in the header.
    fn add_to_pairing(&mut self, game: &PlayedGame, first: Player, is_distinct: bool) {
        let (bots, half_points) = ([game.bot(first), game.bot(first.opponent())], game.half_points(first));
        let PairingTotals { tally, results, distinct } = self.pairings.entry(bots).or_default();
        tally.count(half_points);
        *distinct += u64::from(is_distinct);
        // The header's limits on games and bots make these fit.
        let pair = ((game.index / 2) as u32, bots.map(|bot| bot as u8));
        if let Some(other) = self.unpaired.remove(&pair).map(usize::from) {
            results.singles[other] -= 1;
            results.pairs[other + half_points] += 1;
        } else {
            self.unpaired.insert(pair, half_points as u8);
            results.singles[half_points] += 1;
        }
    }
}

impl SprtState {
    pub fn length(&self) -> u64 {
        self.pairs.iter().sum()
    }

    fn extend(&mut self, test: Sprt) {
        let next = |run: &Self| [0, 1].map(|side| 2 * run.length() + side);
        while Sprt::decide(self.llr).is_none() && next(self).iter().all(|index| self.waiting.contains_key(index)) {
            let games = next(self).map(|index| self.waiting.remove(&index).unwrap_or_default());
            self.distinct.extend(games.map(|(_, digest)| digest));
            self.pairs[games[0].0 + games[1].0] += 1;
            self.llr = test.llr(self.pairs);
        }
    }
}
