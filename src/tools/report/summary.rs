//! Everything that a match has shown. Its fields are the keys of the JSON summary, which programs rely on.

use serde::Serialize;

use super::warnings::warnings;
use crate::engine::game::{Reason, Rules};
use crate::tools::job::Advice;
use crate::tools::record::{
    GameIndex, Gaps, Header, Occurrences, OwnClock, Scoreboard, Shard, Source, Tally, UsageFigures, rules_as_keys,
};
use crate::tools::stats::{Anchor, Decision, Rating, Ratings, Sprt, rate};

#[derive(Serialize)]
pub struct Summary {
    #[serde(flatten, with = "rules_as_keys")]
    pub(super) rules: Rules,
    pub(super) games: u64,
    pub(super) distinct_games: u64,
    pub(super) restarted_games: u64,
    pub(super) missing_games: u64,
    /// The first and last index of each run of missing games.
    pub(super) missing: Vec<[u64; 2]>,
    pub(super) bots: Vec<Standing>,
    pub(super) pairings: Vec<PairingResult>,
    pub(super) sprt: Option<SprtResult>,
    pub(super) forfeits: Vec<Forfeits>,
    pub(super) warnings: Vec<String>,
    /// The bots whose ratings were given.
    pub(super) anchors: Vec<String>,
    pub(super) unconnected: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) matches: Vec<Match>,
    /// The bots from the strongest down.
    #[serde(skip)]
    pub(super) order: Vec<usize>,
    /// Without an anchor, their mean is zero.
    #[serde(skip)]
    pub(super) fitted: Vec<usize>,
    #[serde(skip)]
    pub(super) shard: Option<Shard>,
    #[serde(skip)]
    pub(super) advice: Advice,
}

/// One of a pool's.
#[derive(Serialize)]
pub struct Match {
    pub file: String,
    pub first_index: u64,
}

#[derive(Serialize)]
pub struct Standing {
    pub name: String,
    pub command: String,
    #[serde(flatten)]
    pub clock: OwnClock,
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
    #[serde(flatten)]
    pub usage: UsageFigures,
    pub left_out: Option<String>,
    #[serde(skip)]
    pub over_next: Option<f64>,
}

/// Every figure is `bot`'s.
#[derive(Serialize)]
pub struct PairingResult {
    pub bot: String,
    pub opponent: String,
    #[serde(flatten)]
    pub tally: Tally,
    pub pairs: [u64; 5],
    /// How many independent samples the figures below rest on.
    pub samples: f64,
    #[serde(flatten)]
    pub rating: Rating,
    pub elo_error: Option<f64>,
    pub los: f64,
    #[serde(skip)]
    pub bots: [usize; 2],
}

#[derive(Serialize)]
pub struct SprtResult {
    pub elo0: f64,
    pub elo1: f64,
    pub llr: f64,
    pub bound: f64,
    pub pairs: u64,
    pub verdict: Option<Conclusion>,
    #[serde(skip)]
    pub is_exhausted: bool,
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
    #[serde(flatten)]
    pub all: Cause,
    pub causes: Vec<Cause>,
}

#[derive(Serialize)]
pub struct Cause {
    pub count: u64,
    /// The index of the first such game, and its detail.
    pub example: u64,
    pub detail: String,
}

impl Summary {
    pub fn of(
        header: &Header,
        scoreboard: &Scoreboard,
        game_index: &GameIndex,
        anchors: &[Anchor],
        advice: &Advice,
    ) -> Self {
        let (games, distinct_games) = (scoreboard.games, scoreboard.distinct.len() as u64);
        let is_pool = header.source != Source::Match;
        let ratings = Ratings::of(scoreboard.head_to_head(), header.settings.bots.len(), anchors, is_pool);
        let Gaps { count: missing_games, runs: missing } = gaps(header, scoreboard, game_index);
        let name = |bot: usize| header.settings.bots[bot].name.clone();
        let matches =
            header.pooled().iter().map(|pooled| Match { file: pooled.file.clone(), first_index: pooled.first_index });
        Self {
            rules: header.settings.rules,
            games,
            distinct_games,
            restarted_games: scoreboard.restarted,
            missing_games,
            missing,
            bots: (0..header.settings.bots.len()).map(|bot| standing(header, scoreboard, &ratings, bot)).collect(),
            pairings: pairings(header, scoreboard),
            sprt: header.settings.sprt.map(|sprt| sprt_result(sprt, header, scoreboard)),
            forfeits: forfeits(header, scoreboard),
            warnings: warnings(header, scoreboard, &ratings, advice),
            anchors: anchors.iter().map(|anchor| name(anchor.bot)).collect(),
            unconnected: ratings.unconnected.iter().copied().map(name).collect(),
            matches: matches.collect(),
            order: ratings.ranking.order,
            fitted: ratings.ranking.fitted,
            shard: header.shard,
            advice: advice.clone(),
        }
    }
}

fn standing(header: &Header, scoreboard: &Scoreboard, ratings: &Ratings, bot: usize) -> Standing {
    let (entrant, totals) = (&header.settings.bots[bot], scoreboard.bots.get(bot).copied().unwrap_or_default());
    let [as_bot1, as_bot2] = totals.sides;
    let (tally, has_moved) = (as_bot1.plus(as_bot2), totals.moves > 0);
    Standing {
        name: entrant.name.clone(),
        command: entrant.command.clone(),
        clock: entrant.clock,
        tally,
        forfeits: scoreboard
            .forfeits
            .iter()
            .filter(|((loser, _), _)| *loser == bot)
            .map(|(_, totals)| totals.all.count)
            .sum(),
        score: tally.score(),
        rating: ratings.ranking.ratings[bot],
        as_bot1,
        as_bot2,
        mean_ms: has_moved.then(|| (totals.micros / u128::from(totals.moves)) as f64 / 1000.0),
        max_ms: has_moved.then_some(totals.max_micros as f64 / 1000.0),
        usage: totals.usage.figures(),
        left_out: entrant.left_out.clone(),
        over_next: ratings.ranking.over_next[bot],
    }
}

fn pairings(header: &Header, scoreboard: &Scoreboard) -> Vec<PairingResult> {
    let rated = scoreboard.pairings.iter().filter_map(|(&bots, totals)| {
        let (results, [bot, opponent]) = (totals.results(), bots.map(|bot| header.settings.bots[bot].name.clone()));
        let ((rating, los), tally, pairs) = (rate(&results)?, totals.tally, totals.evidence.pairs);
        let (samples, elo_error) = (results.samples(), rating.error());
        Some(PairingResult { bot, opponent, tally, pairs, samples, rating, elo_error, los, bots })
    });
    rated.collect()
}

fn sprt_result(Sprt { elo0, elo1 }: Sprt, header: &Header, scoreboard: &Scoreboard) -> SprtResult {
    let state = &scoreboard.sprt;
    let is_exhausted = state.evidence.is_exhausted();
    let undecided = (is_exhausted || scoreboard.games >= header.games).then_some(Conclusion::Inconclusive);
    let verdict = state.decision().map(Conclusion::Decided).or(undecided);
    SprtResult {
        elo0,
        elo1,
        llr: state.llr,
        bound: Sprt::bound(),
        pairs: state.evidence.count(),
        verdict,
        is_exhausted,
    }
}

fn forfeits(header: &Header, scoreboard: &Scoreboard) -> Vec<Forfeits> {
    let cause = |Occurrences { count, example }: &Occurrences| Cause {
        count: *count,
        example: example.index,
        detail: example.detail.clone().unwrap_or_default(),
    };
    let kinds = scoreboard.forfeits.iter().map(|(&(bot, reason), totals)| Forfeits {
        bot: header.settings.bots[bot].name.clone(),
        reason,
        all: cause(&totals.all),
        causes: totals.causes().into_iter().map(cause).collect(),
    });
    kinds.collect()
}

/// An SPRT misses only the games that break its run. A pool's matches have indexes of their own.
fn gaps(header: &Header, scoreboard: &Scoreboard, game_index: &GameIndex) -> Gaps {
    if let Source::Pool(matches) = &header.source {
        return Gaps { count: matches.iter().map(|pooled| pooled.missing_games).sum(), runs: Vec::new() };
    }
    let end = match header.settings.sprt {
        Some(_) if scoreboard.sprt.has_ended() => 0,
        Some(_) => game_index.end(),
        None => header.schedule().end(),
    };
    game_index.gaps(header, end)
}
