//! Everything that a match has shown. Its fields are the keys of the JSON summary, which programs rely on.

use serde::Serialize;

use super::ratings::Ratings;
use crate::game::Rules;
use crate::record::{GameIndex, Header, Reason, Scoreboard, Shard, Tally, copies, rules_as_keys};
use crate::remedy::{Advice, Remedy};
use crate::stats::{Decision, Rating, Sprt, rate};
use crate::text::counted;

const MAX_GAPS: usize = 1000;

#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten, with = "rules_as_keys")]
    pub(super) rules: Rules,
    pub(super) games: u64,
    pub(super) distinct_games: u64,
    pub(super) missing_games: u64,
    /// The first and last index of each run of missing games.
    pub(super) missing: Vec<[u64; 2]>,
    pub(super) bots: Vec<Standing>,
    pub(super) pairings: Vec<Pairing>,
    pub(super) sprt: Option<Test>,
    pub(super) forfeits: Vec<Forfeits>,
    pub(super) warnings: Vec<String>,
    /// The bots from the strongest down.
    #[serde(skip)]
    pub(super) order: Vec<usize>,
    #[serde(skip)]
    pub(super) shard: Option<Shard>,
    #[serde(skip)]
    pub(super) advice: Advice,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    #[serde(flatten)]
    pub tally: Tally,
    pub forfeits: u64,
    pub score: Option<f64>,
    #[serde(flatten)]
    pub rating: Rating,
    pub as_bot1: Tally,
    pub as_bot2: Tally,
    pub mean_ms: Option<f64>,
    pub max_ms: Option<f64>,
    pub left_out: Option<String>,
    #[serde(skip)]
    pub over_next: Option<f64>,
}

/// Every figure is `bot`'s.
#[derive(Serialize)]
pub struct Pairing {
    pub bot: String,
    pub opponent: String,
    #[serde(flatten)]
    pub tally: Tally,
    pub pairs: [u64; 5],
    #[serde(flatten)]
    pub rating: Rating,
    pub elo_error: Option<f64>,
    pub los: Option<f64>,
    #[serde(skip)]
    pub bots: [usize; 2],
}

#[derive(Serialize)]
pub struct Test {
    pub elo0: f64,
    pub elo1: f64,
    pub llr: f64,
    pub bound: f64,
    pub pairs: u64,
    pub verdict: Option<Conclusion>,
    #[serde(skip)]
    pub is_withheld: bool,
}

#[derive(Clone, Copy, Serialize)]
pub enum Conclusion {
    #[serde(rename = "inconclusive")]
    Inconclusive,
    #[serde(untagged)]
    Decided(Decision),
}

#[derive(Serialize)]
pub struct Forfeits {
    pub bot: String,
    pub reason: Reason,
    pub count: u64,
    /// The index of the first such game, and its detail.
    pub example: u64,
    pub detail: String,
}

impl Summary {
    pub fn of(header: &Header, scoreboard: &Scoreboard, game_index: &GameIndex, advice: &Advice) -> Self {
        let (games, distinct_games) = (scoreboard.games, scoreboard.distinct.len() as u64);
        let ratings = Ratings::of(scoreboard, header.settings.bots.len());
        let (missing_games, missing) = gaps(header, scoreboard, game_index);
        let mut summary = Self {
            rules: header.settings.rules,
            games,
            distinct_games,
            missing_games,
            missing,
            bots: (0..ratings.order.len()).map(|bot| standing(header, scoreboard, &ratings, bot)).collect(),
            pairings: pairings(header, scoreboard),
            sprt: header.settings.sprt.map(|sprt| test(sprt, header, scoreboard)),
            forfeits: forfeits(header, scoreboard),
            warnings: ratings.caveat.map(str::to_owned).into_iter().collect(),
            order: ratings.order,
            shard: header.shard,
            advice: advice.clone(),
        };
        summary.heed_repeats(&header.settings.openings);
        summary
    }

    /// Copies of a game are no further evidence, though the formulas would take them as such.
    fn heed_repeats(&mut self, openings: &str) {
        let (repeats, are_most) = (self.games - self.distinct_games, copies(self.games, self.distinct_games).is_some());
        if are_most {
            self.bots.iter_mut().for_each(|bot| (bot.rating, bot.over_next) = (bot.rating.without_interval(), None));
        }
        let consequence = match &self.sprt {
            _ if !are_most => "",
            Some(Test { is_withheld: false, .. }) => ", so there is no interval",
            _ => ", so there is no interval and no verdict",
        };
        let cure = self.advice.on(if openings == "none" { Remedy::AddOpenings } else { Remedy::MoreOpenings });
        let (games, verb) = (counted(self.games, "game"), if repeats == 1 { "repeats" } else { "repeat" });
        self.warnings.extend(
            (repeats > 0).then(|| format!("{repeats} of {games} {verb} another, move for move{consequence}.{cure}")),
        );
    }
}

fn standing(header: &Header, scoreboard: &Scoreboard, ratings: &Ratings, bot: usize) -> Standing {
    let (entrant, totals) = (&header.settings.bots[bot], scoreboard.bots.get(bot).copied().unwrap_or_default());
    let [as_bot1, as_bot2] = totals.sides;
    let (tally, has_moved) = (as_bot1.plus(as_bot2), totals.moves > 0);
    Standing {
        name: entrant.name.clone(),
        tally,
        forfeits: scoreboard.forfeits.iter().filter(|((loser, _), _)| *loser == bot).map(|(_, (count, _))| count).sum(),
        score: tally.score(),
        rating: ratings.of_bots[bot],
        as_bot1,
        as_bot2,
        mean_ms: has_moved.then(|| (totals.micros / u128::from(totals.moves)) as f64 / 1000.0),
        max_ms: has_moved.then_some(totals.max_micros as f64 / 1000.0),
        left_out: entrant.left_out.clone(),
        over_next: ratings.over_next[bot],
    }
}

fn pairings(header: &Header, scoreboard: &Scoreboard) -> Vec<Pairing> {
    let rated = scoreboard.pairings.iter().filter_map(|(&bots, totals)| {
        let ([bot, opponent], (rating, los)) =
            (bots.map(|bot| header.settings.bots[bot].name.clone()), rate(&totals.results)?);
        let (tally, pairs) = (totals.tally, totals.results.pairs);
        let (rating, los) = match copies(tally.games(), totals.distinct) {
            Some(_) => (rating.without_interval(), None),
            None => (rating, Some(los)),
        };
        Some(Pairing { bot, opponent, tally, pairs, rating, elo_error: rating.error(), los, bots })
    });
    rated.collect()
}

fn test(Sprt { elo0, elo1 }: Sprt, header: &Header, scoreboard: &Scoreboard) -> Test {
    let (llr, pairs) = (scoreboard.sprt.llr, scoreboard.sprt.length());
    let at_the_cap = (scoreboard.games >= header.games).then_some(Conclusion::Inconclusive);
    let is_withheld = copies(2 * pairs, scoreboard.sprt.distinct.len() as u64).is_some();
    let verdict = scoreboard.decision().map(Conclusion::Decided).or(at_the_cap).filter(|_| !is_withheld);
    Test { elo0, elo1, llr, bound: Sprt::bound(), pairs, verdict, is_withheld }
}

fn forfeits(header: &Header, scoreboard: &Scoreboard) -> Vec<Forfeits> {
    let kinds = scoreboard.forfeits.iter().map(|(&(bot, reason), (count, example))| Forfeits {
        bot: header.settings.bots[bot].name.clone(),
        reason,
        count: *count,
        example: example.index,
        detail: example.detail.clone().unwrap_or_default(),
    });
    kinds.collect()
}

/// An SPRT misses only the games that break its run, and a bot that was left out misses none.
fn gaps(header: &Header, scoreboard: &Scoreboard, game_index: &GameIndex) -> (u64, Vec<[u64; 2]>) {
    let end = match header.settings.sprt {
        Some(_) if scoreboard.decision().is_some() => 0,
        Some(_) => scoreboard.highest_index,
        None => u64::MAX,
    };
    let (mut count, mut gaps, schedule) = (0, Vec::<[u64; 2]>::new(), header.schedule());
    let due = schedule
        .games()
        .take_while(|scheduled| scheduled.index < end)
        .filter(|scheduled| header.is_playable(scheduled));
    for index in due.map(|scheduled| scheduled.index).filter(|&index| !game_index.has(index)) {
        count += 1;
        if let Some([_, last]) = gaps.last_mut().filter(|[_, last]| *last + 1 == index) {
            *last = index;
        } else if gaps.len() < MAX_GAPS {
            gaps.push([index; 2]);
        }
    }
    (count, gaps)
}
