//! Adds up a match's games. The sums do not depend on the order in which the games come.

use std::collections::BTreeMap;

use foldhash::HashSet;
use serde::Serialize;

use super::pairing::{PairingTotals, SprtState, digest};
use super::{ForfeitTotals, Header, PlayedGame, UsageTotals};
use crate::engine::game::{Player, Reason};
use crate::tools::stats::HeadToHead;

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
    pub usage: UsageTotals,
}

#[derive(Default)]
pub struct Scoreboard {
    pub games: u64,
    /// Those of the games that count for nobody.
    pub unfinished: u64,
    /// Those that were begun again, as a bot was kept from running.
    pub restarted: u64,
    pub bots: Vec<BotTotals>,
    pub pairings: BTreeMap<[usize; 2], PairingTotals>,
    /// For each bot and reason.
    pub forfeits: BTreeMap<(usize, Reason), ForfeitTotals>,
    /// A digest of each game's bots and moves.
    pub distinct: HashSet<u64>,
    pub sprt: SprtState,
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

    pub(super) fn count(&mut self, half_points: usize) {
        *[&mut self.losses, &mut self.draws, &mut self.wins][half_points] += 1;
    }
}

impl Scoreboard {
    pub fn head_to_head(&self) -> Vec<HeadToHead> {
        self.pairings.iter().map(|(&bots, totals)| HeadToHead { bots, results: totals.results() }).collect()
    }

    /// Each game must come once.
    pub fn add(&mut self, header: &Header, game: &PlayedGame) {
        self.games += 1;
        self.restarted += u64::from(game.restarts > 0);
        self.distinct.insert(digest((game.bots, &game.moves)));
        if game.reason == Reason::Unfinished {
            self.unfinished += 1;
            return;
        }
        self.bots.resize(header.settings.bots.len(), BotTotals::default());
        for side in Player::BOTH {
            let bot = &mut self.bots[game.bot(side)];
            bot.sides[side.index()].count(game.half_points(side));
            game.usage.inspect(|usage| bot.usage.add(usage[side.index()], game.turns(side)));
        }
        for (ply, micros) in game.moves.iter().enumerate().filter_map(|(ply, played)| Some((ply, played.micros?))) {
            let bot = &mut self.bots[game.bot(Player::after(ply))];
            (bot.moves, bot.micros) = (bot.moves + 1, bot.micros + u128::from(micros));
            bot.max_micros = bot.max_micros.max(micros);
        }
        if let Some(bot) = game.forfeiter() {
            self.forfeits.entry((bot, game.reason)).or_insert_with(|| ForfeitTotals::none_yet(game)).add(game);
        }
        let first = if game.bots[0] < game.bots[1] { Player::One } else { Player::Two };
        let pair = self.pairings.entry([game.bot(first), game.bot(first.opponent())]).or_default().add(game, first);
        if let Some((test, pair)) = header.settings.sprt.zip(pair) {
            self.sprt.add(test, game.index / 2, pair);
        }
    }
}
