//! Everything that a match has shown. Its fields are the keys of the JSON summary, which programs rely on.

use serde::Serialize;

use super::figures::shown;
use super::ratings::Ratings;
use crate::game::Rules;
use crate::record::{GameIndex, Header, Reason, Scoreboard, Shard, Tally, UsageFigures, rules_as_keys};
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
    #[serde(flatten)]
    pub usage: UsageFigures,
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
pub struct Test {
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
        let unfinished = (scoreboard.unfinished > 0)
            .then(|| format!("Unfinished, and so not in the standings: {}.", counted(scoreboard.unfinished, "game")));
        let caveat = ratings.caveat.map(str::to_owned);
        let warnings = caveat
            .into_iter()
            .chain(replay_warning(header, scoreboard, advice))
            .chain(change_warnings(header))
            .chain(unfinished);
        Self {
            rules: header.settings.rules,
            games,
            distinct_games,
            missing_games,
            missing,
            bots: (0..ratings.order.len()).map(|bot| standing(header, scoreboard, &ratings, bot)).collect(),
            pairings: pairings(header, scoreboard),
            sprt: header.settings.sprt.map(|sprt| test(sprt, header, scoreboard)),
            forfeits: forfeits(header, scoreboard),
            warnings: warnings.collect(),
            order: ratings.order,
            shard: header.shard,
            advice: advice.clone(),
        }
    }
}

/// Games that are equal by chance count fully, and need no warning.
fn replay_warning(header: &Header, scoreboard: &Scoreboard, advice: &Advice) -> Option<String> {
    let all = || scoreboard.pairings.values().map(|totals| &totals.evidence);
    let pairs: u64 = all().map(|evidence| evidence.count()).sum();
    let independent = all().flat_map(|evidence| evidence.effective_pairs()).sum::<f64>().round() as u64;
    let (repeats, games) = (scoreboard.games - scoreboard.distinct.len() as u64, counted(scoreboard.games, "game"));
    let cause = match repeats {
        0 => "Pairs from the same opening tend to end alike".to_owned(),
        _ => format!("{repeats} of {games} {} another, move for move", if repeats == 1 { "repeats" } else { "repeat" }),
    };
    let cure = advice.on(if header.settings.openings == "none" { Remedy::AddOpenings } else { Remedy::MoreOpenings });
    (independent < pairs).then(|| format!("{cause}, so the figures count {pairs} pairs as {independent}.{cure}"))
}

fn change_warnings(header: &Header) -> impl Iterator<Item = String> {
    let changed = header.settings.bots.iter().filter(|bot| bot.has_changed);
    changed.map(|bot| {
        format!("The files of {} changed during the match, so its figures mix different programs.", shown(&bot.name))
    })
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
        usage: totals.usage.figures(),
        left_out: entrant.left_out.clone(),
        over_next: ratings.over_next[bot],
    }
}

fn pairings(header: &Header, scoreboard: &Scoreboard) -> Vec<Pairing> {
    let rated = scoreboard.pairings.iter().filter_map(|(&bots, totals)| {
        let (results, [bot, opponent]) = (totals.results(), bots.map(|bot| header.settings.bots[bot].name.clone()));
        let ((rating, los), tally, pairs) = (rate(&results)?, totals.tally, totals.evidence.pairs);
        let (samples, elo_error) = (results.samples(), rating.error());
        Some(Pairing { bot, opponent, tally, pairs, samples, rating, elo_error, los, bots })
    });
    rated.collect()
}

fn test(Sprt { elo0, elo1 }: Sprt, header: &Header, scoreboard: &Scoreboard) -> Test {
    let state = &scoreboard.sprt;
    let is_exhausted = state.evidence.is_exhausted();
    let undecided = (is_exhausted || scoreboard.games >= header.games).then_some(Conclusion::Inconclusive);
    let verdict = state.decision().map(Conclusion::Decided).or(undecided);
    Test { elo0, elo1, llr: state.llr, bound: Sprt::bound(), pairs: state.evidence.count(), verdict, is_exhausted }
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
    let schedule = header.schedule();
    let end = match header.settings.sprt {
        Some(_) if scoreboard.sprt.has_ended() => 0,
        Some(_) => scoreboard.highest_index,
        None => schedule.start_of(schedule.rounds()),
    };
    let (mut count, mut gaps, mut index) = (0, Vec::<[u64; 2]>::new(), 0);
    // A huge match that was interrupted misses one long run, which is not gone through game by game.
    let is_complete = header.settings.bots.iter().all(|bot| bot.left_out.is_none());
    let run_end = if is_complete { schedule.start_of(header.games / 2).min(end) } else { 0 };
    while index < end {
        let next = if index > scoreboard.highest_index { run_end.max(index + 1) } else { index + 1 };
        if schedule.game(index).is_some_and(|game| header.is_playable(&game)) && !game_index.has(index) {
            count += next - index;
            if let Some([_, last]) = gaps.last_mut().filter(|[_, last]| *last + 1 == index) {
                *last = next - 1;
            } else if gaps.len() < MAX_GAPS {
                gaps.push([index, next - 1]);
            }
        }
        index = next;
    }
    (count, gaps)
}
