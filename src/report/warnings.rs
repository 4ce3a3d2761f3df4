//! What a summary's reader should know before trusting its figures.

use std::collections::{BTreeMap, BTreeSet};

use super::figures::{name_of, shown, time_control};
use super::ratings::Ratings;
use crate::record::{Entrant, Header, PooledMatch, Scoreboard};
use crate::remedy::{Advice, Remedy};
use crate::text::{counted, joined, shortened};

/// Of the bots, clocks or files that one warning is about.
const NAMED: usize = 12;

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

/// How the matches of a pool differ in ways that blur the comparison.
pub fn pool_warnings(header: &Header) -> Vec<String> {
    let clocks = variants(header.pooled.iter().map(|pooled| (time_control(&pooled.settings), pooled)));
    let mut warnings =
        Vec::from_iter(clocks.map(|list| {
            format!("The matches have different clocks, and a bot's strength may depend on that: {list}.")
        }));
    let mut entries = BTreeMap::<&str, Vec<(&Entrant, &PooledMatch)>>::new();
    for pooled in &header.pooled {
        for bot in pooled.settings.bots.iter().filter(|bot| bot.left_out.is_none()) {
            entries.entry(&bot.name).or_default().push((bot, pooled));
        }
    }
    for (name, entries) in entries {
        let commands = entries.iter().map(|&(bot, pooled)| (format!("`{}`", without_folders(&bot.command)), pooled));
        let files = entries
            .iter()
            .filter_map(|&(bot, pooled)| Some((format!("the files {}", shortened(bot.digest.as_ref()?, 16)), pooled)));
        warnings.extend(variants(commands).or_else(|| variants(files)).map(|list| {
            format!("The name {} stands for different programs, which are rated as one: {list}.", shown(name))
        }));
    }
    let incomplete = header.pooled.iter().filter(|pooled| pooled.missing_games > 0).take(NAMED);
    warnings.extend(
        incomplete
            .map(|pooled| format!("The match in {} lacks {}.", pooled.file, counted(pooled.missing_games, "game"))),
    );
    warnings
}

/// Each different value with the first file that has it, if there are several.
fn variants<'a>(values: impl Iterator<Item = (String, &'a PooledMatch)>) -> Option<String> {
    let mut seen = BTreeSet::new();
    let firsts = values.filter(|(value, _)| seen.insert(value.clone())).take(NAMED);
    let list = Vec::from_iter(firsts.map(|(value, pooled)| format!("{value} in {}", pooled.file)));
    (list.len() > 1).then(|| list.join("; "))
}

/// A bot that has only been moved is the same program, as its digest shows.
fn without_folders(command: &str) -> String {
    let words = command.split(' ').filter_map(|word| word.rsplit(['/', '\\']).find(|part| !part.is_empty()));
    shortened(&joined(words, " "), 100)
}
