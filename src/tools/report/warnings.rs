//! What a summary's reader should know before trusting its figures.

use super::figures::{name_of, shown};
use super::pool_warnings::pool_warnings;
use crate::engine::text::{counted, joined};
use crate::tools::job::{Advice, Remedy};
use crate::tools::record::{Header, OpeningsLabel, PairingTotals, Scoreboard, Source};
use crate::tools::stats::{Ranking, Rating, Ratings};

pub(super) fn warnings(header: &Header, scoreboard: &Scoreboard, ratings: &Ratings, advice: &Advice) -> Vec<String> {
    let unconnected = (!ratings.unconnected.is_empty()).then(|| {
        let names = joined(ratings.unconnected.iter().map(|&bot| name_of(header, bot)), ", ");
        format!("Not connected to the rated bots, and so without a rating: {names}.")
    });
    let changed = header.settings.bots.iter().filter(|bot| bot.has_changed).map(|bot| {
        format!("The files of {} changed during the match, so its figures mix different programs.", shown(&bot.name))
    });
    let unfinished = (scoreboard.unfinished > 0)
        .then(|| format!("Unfinished, and so not in the standings: {}.", counted(scoreboard.unfinished, "game")));
    let restarted = (scoreboard.restarted > 0).then(|| {
        format!(
            "Played again, as a bot timed out while other work kept the cores busy: {}.",
            counted(scoreboard.restarted, "game")
        )
    });
    (ratings.obstacle.map(str::to_owned).into_iter())
        .chain(sweep_warnings(header, &ratings.ranking))
        .chain(unconnected)
        .chain(replay_warning(header, scoreboard, advice))
        .chain(changed)
        .chain(restarted)
        .chain(unfinished)
        .chain(pool_warnings(header))
        .collect()
}

/// With two bots, the sentence about their Elo says it.
fn sweep_warnings(header: &Header, Ranking { ratings, padded, .. }: &Ranking) -> impl Iterator<Item = String> {
    let names = |bots: &[usize]| (!bots.is_empty()).then(|| joined(bots.iter().map(|&bot| name_of(header, bot)), ", "));
    let is_bound = |&bot: &usize| ratings.len() > 2 && ratings[bot].elo.is_none() && ratings[bot] != Rating::default();
    let bounded = names(&Vec::from_iter((0..ratings.len()).filter(is_bound))).map(|names| {
        format!("A bot that took every point or none has only a bound, and moves no other rating: {names}.")
    });
    let padded = names(padded).map(|names| {
        format!(
            "Against some of the other bots, these won every game, or lost every game: {names}. \
             To put them on one scale, one more game counts as a draw, so the true gap may be far wider."
        )
    });
    bounded.into_iter().chain(padded)
}

/// Games that are equal by chance count fully, and need no warning.
fn replay_warning(header: &Header, scoreboard: &Scoreboard, advice: &Advice) -> Option<String> {
    let (mut count, mut independent) = (0, 0.0);
    for PairingTotals { evidence, imported, .. } in scoreboard.pairings.values() {
        count += evidence.count() + imported.count();
        independent += evidence.effective_pairs().into_iter().chain(imported.effective_games()).sum::<f64>();
    }
    let (units, remedy) = match header.source {
        Source::Import => ("games", None),
        _ if header.settings.openings == OpeningsLabel::None => ("pairs", Some(Remedy::AddOpenings)),
        _ => ("pairs", Some(Remedy::MoreOpenings)),
    };
    let (repeats, games) = (scoreboard.games - scoreboard.distinct.len() as u64, counted(scoreboard.games, "game"));
    let cause = match repeats {
        0 if header.source == Source::Import => "Games from the same opening tend to end alike".to_owned(),
        0 => "Pairs from the same opening tend to end alike".to_owned(),
        _ => format!("{repeats} of {games} {} another, move for move", if repeats == 1 { "repeats" } else { "repeat" }),
    };
    let (independent, cure) = (independent.round() as u64, advice.on(remedy));
    (independent < count).then(|| format!("{cause}, so the figures count {count} {units} as {independent}.{cure}"))
}
