//! Ratings for three or more bots, of which some may have taken every point or none.
//!
//! Such a sweep shows only that a gap is wide. So these bots are set aside, the rest are fitted, and they are then
//! placed against the rest without moving them.

use super::elo::{least_score, score_of};
use super::graph::{Graph, components};
use super::{Anchor, Fit, HeadToHead, Rating, Results, bisect, rate};

/// Beyond any gap that a match can show.
const WIDEST_GAP: f64 = 10_000.0;

#[derive(Default)]
pub struct Ranking {
    pub ratings: Vec<Rating>,
    /// The bots from the strongest down.
    pub order: Vec<usize>,
    /// For each bot, the likelihood that it is stronger than the next in `order`.
    pub over_next: Vec<Option<f64>>,
    /// The bots that were fitted together. Without an anchor, their mean is zero.
    pub fitted: Vec<usize>,
    /// The bots whose figures rest on a drawn game that was not played.
    pub padded: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sweep {
    WonAll,
    LostAll,
}

struct Field<'a> {
    pairings: &'a [HeadToHead],
    anchored: Vec<usize>,
    /// For each bot, its opponents and its results against them.
    meetings: Vec<Vec<(usize, Results)>>,
}

/// The bots that games join to an anchor. Without one, the largest such group of `bots`.
pub fn rated_group(bot_count: usize, bots: &[usize], pairings: &[HeadToHead], anchors: &[usize]) -> Vec<usize> {
    let mut is_in = vec![false; bot_count];
    bots.iter().for_each(|&bot| is_in[bot] = true);
    let graph =
        Graph::of_games(bot_count, pairings.iter().filter(|pairing| pairing.bots.iter().all(|&bot| is_in[bot])));
    if anchors.is_empty() {
        return components([&graph; 2], bots.iter().copied()).into_iter().next().unwrap_or_default();
    }
    let is_reached = graph.reach(anchors);
    bots.iter().copied().filter(|&bot| is_reached[bot]).collect()
}

impl Ranking {
    /// Chains of games must join all the bots that have played. Nothing if the anchors cannot be fitted.
    pub fn of(bot_count: usize, pairings: &[HeadToHead], anchors: &[Anchor]) -> Option<Self> {
        let field = Field::new(bot_count, pairings, anchors);
        let (fitted, set_aside) = field.set_sweeps_aside();
        let is_fitted = |pairing: &&HeadToHead| pairing.bots.iter().all(|bot| fitted.binary_search(bot).is_ok());
        let inner = Vec::from_iter(pairings.iter().filter(is_fitted).copied());
        let fit = if inner.is_empty() { None } else { Some(Fit::new(bot_count, &inner, anchors)?) };
        let mut ratings = Vec::from_iter((0..bot_count).map(|bot| match (&fit, fitted.contains(&bot)) {
            (Some(fit), _) => fit.rating(bot),
            (None, true) => Rating::fixed(0.0),
            (None, false) => Rating::default(),
        }));
        anchors.iter().for_each(|anchor| ratings[anchor.bot] = Rating::fixed(anchor.elo));
        let mut padded = fit.as_ref().map(|fit| fit.padded.clone()).unwrap_or_default();
        let swept =
            Vec::from_iter((0..bot_count).map(|bot| field.sweep_of(bot, |_| true).filter(|_| !fitted.contains(&bot))));
        for &(bot, sweep) in set_aside.iter().rev() {
            // A bot that has only a bound counts only if there is no other opponent.
            let placed = |counts: &dyn Fn(usize) -> bool| field.placed(bot, sweep, &ratings, counts);
            ratings[bot] = placed(&|other| swept[other].is_none()).or_else(|| placed(&|_| true)).unwrap_or_default();
        }
        for (bot, _) in set_aside {
            ratings[bot].elo.take_if(|_| swept[bot].is_some());
            padded.extend(ratings[bot].elo.map(|_| bot));
        }
        let order = order(&ratings, &swept);
        let mut over_next = vec![None; bot_count];
        for (&bot, &next) in order.iter().zip(order.iter().skip(1)) {
            let direct =
                || field.meetings[bot].iter().find(|(other, _)| *other == next).and_then(|(_, results)| rate(results));
            over_next[bot] = fit.as_ref().and_then(|fit| fit.superiority(bot, next)).or_else(|| Some(direct()?.1));
        }
        Some(Self { ratings, order, over_next, fitted, padded })
    }
}

/// Those that won all come first, and those that lost all last.
fn order(ratings: &[Rating], swept: &[Option<Sweep>]) -> Vec<usize> {
    let mut order = Vec::from_iter(0..ratings.len());
    order.sort_by_key(|&bot| {
        let Rating { elo, low, high } = ratings[bot];
        let tier = swept[bot].map_or(0, |sweep| if sweep == Sweep::WonAll { 1 } else { -1 });
        // Rounded, so that equal bots keep the order of the arguments.
        std::cmp::Reverse((tier, elo.or(low).or(high).map(|elo| (elo * 1000.0).round() as i64)))
    });
    order
}

impl<'a> Field<'a> {
    fn new(bot_count: usize, pairings: &'a [HeadToHead], anchors: &[Anchor]) -> Self {
        let mut meetings = vec![Vec::new(); bot_count];
        for (pairing, side) in pairings.iter().flat_map(|pairing| [(pairing, 0), (pairing, 1)]) {
            meetings[pairing.bots[side]].push((pairing.bots[1 - side], pairing.results_of(side)));
        }
        Self { pairings, anchored: anchors.iter().map(|anchor| anchor.bot).collect(), meetings }
    }

    /// The bots to fit, and the others in the order in which they were set aside. Without a bot that lost all,
    /// another may have lost all that is left.
    fn set_sweeps_aside(&self) -> (Vec<usize>, Vec<(usize, Sweep)>) {
        let plays = |&bot: &usize| !self.meetings[bot].is_empty() || self.anchored.contains(&bot);
        let (mut left, mut set_aside) = (Vec::from_iter((0..self.meetings.len()).filter(plays)), Vec::new());
        loop {
            // After the first winners, losers go first, so that one more loser never changes who is left.
            let sweeps =
                if set_aside.is_empty() { [Sweep::WonAll, Sweep::LostAll] } else { [Sweep::LostAll, Sweep::WonAll] };
            let choices = sweeps.into_iter().filter_map(|sweep| {
                let is_swept = |&bot: &usize| {
                    !self.anchored.contains(&bot)
                        && self.sweep_of(bot, |other| left.binary_search(&other).is_ok()) == Some(sweep)
                };
                let (gone, rest): (Vec<usize>, Vec<usize>) = left.iter().copied().partition(is_swept);
                let joined = (!gone.is_empty())
                    .then(|| rated_group(self.meetings.len(), &rest, self.pairings, &self.anchored))?;
                Some((rest.len() - joined.len(), sweep, gone, joined))
            });
            // A gauntlet's first bot may be all that joins the others.
            let Some((_, sweep, gone, joined)) = choices.min_by_key(|&(cut_off, ..)| cut_off) else {
                return (left, set_aside);
            };
            set_aside.extend(gone.into_iter().map(|bot| (bot, sweep)));
            left = joined;
        }
    }

    fn sweep_of(&self, bot: usize, counts: impl Fn(usize) -> bool) -> Option<Sweep> {
        let mut sweeps = self.meetings[bot].iter().filter(|&&(other, _)| counts(other)).map(|(_, results)| {
            [(Sweep::LostAll, *results), (Sweep::WonAll, results.reversed())]
                .into_iter()
                .find(|(_, side)| side.points() == 0.0)
                .map(|(sweep, _)| sweep)
        });
        let first = sweeps.next()?;
        first.filter(|_| sweeps.all(|sweep| sweep == first))
    }

    /// Its performance rating against the bots that have a figure: a bound, and a figure with one more game as a draw.
    fn placed(&self, bot: usize, sweep: Sweep, ratings: &[Rating], counts: &dyn Fn(usize) -> bool) -> Option<Rating> {
        // A loser is placed as a winner on the reversed scale.
        let upright = |rating: Rating| if sweep == Sweep::WonAll { rating } else { rating.reversed() };
        let beaten = Vec::from_iter(self.meetings[bot].iter().filter_map(|&(other, results)| {
            let (Rating { elo, low, .. }, won) =
                (upright(ratings[other]), if sweep == Sweep::WonAll { results } else { results.reversed() });
            Some((elo?, low.or(elo)?, won)).filter(|_| won.reversed().points() == 0.0 && counts(other))
        }));
        let all = beaten.iter().map(|&(.., results)| results).reduce(Results::plus)?;
        let performance = |score: f64, opponent: fn(&(f64, f64, Results)) -> f64| {
            let expected =
                |elo: f64| beaten.iter().map(|met| met.2.games() * score_of(elo - opponent(met))).sum::<f64>();
            let [lowest, highest] =
                [f64::min, f64::max].map(|extreme| beaten.iter().map(opponent).reduce(extreme).unwrap_or_default());
            bisect(lowest - WIDEST_GAP, highest + WIDEST_GAP, 50, |elo| expected(elo) < score * all.games())
        };
        let elo = performance((all.games() + 0.5) / (all.games() + 1.0), |&(elo, ..)| elo);
        Some(upright(Rating {
            elo: Some(elo),
            low: Some(performance(least_score(&all), |&(_, low, _)| low)),
            high: None,
        }))
    }
}
