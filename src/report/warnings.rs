//! What a summary's reader should know before trusting its figures.

use super::figures::{name_of, shown};
use super::pool_warnings::pool_warnings;
use super::ratings::Ratings;
use crate::record::{Header, Scoreboard};
use crate::remedy::{Advice, Remedy};
use crate::text::{counted, joined};

pub(super) fn warnings(header: &Header, scoreboard: &Scoreboard, ratings: &Ratings, advice: &Advice) -> Vec<String> {
    let unconnected = (!ratings.unconnected.is_empty()).then(|| {
        let names = joined(ratings.unconnected.iter().map(|&bot| name_of(header, bot)), ", ");
        format!("Not connected to the rated bots by any game, and so without a rating: {names}.")
    });
    let changed = header.settings.bots.iter().filter(|bot| bot.has_changed).map(|bot| {
        format!("The files of {} changed during the match, so its figures mix different programs.", shown(&bot.name))
    });
    let unfinished = (scoreboard.unfinished > 0)
        .then(|| format!("Unfinished, and so not in the standings: {}.", counted(scoreboard.unfinished, "game")));
    (ratings.caveat.map(str::to_owned).into_iter())
        .chain(unconnected)
        .chain(replay_warning(header, scoreboard, advice))
        .chain(changed)
        .chain(unfinished)
        .chain(pool_warnings(header))
        .collect()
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
