//! How the matches of a pool differ in ways that blur the comparison.

use std::collections::{BTreeMap, BTreeSet};

use super::figures::{own_clock, shown, time_control};
use crate::engine::text::{counted, joined, shortened};
use crate::tools::record::{Entrant, Header, OwnClock, PooledMatch, TimeControl};

/// Of the bots, clocks or files that one warning is about.
const NAMED: usize = 12;

pub fn pool_warnings(header: &Header) -> Vec<String> {
    let clocks = header.pooled().iter().filter_map(|pooled| Some((time_control(&pooled.settings)?, pooled)));
    let clocks = variants(clocks.map(|(clock, pooled)| (clock.clone(), clock, pooled)));
    let mut warnings =
        Vec::from_iter(clocks.map(|list| {
            format!("The matches have different clocks, and a bot's strength may depend on that: {list}.")
        }));
    warnings.extend(
        shared_names(header).chain(changed_clocks(header).take(NAMED)).chain(renamed_programs(header).take(NAMED)),
    );
    let incomplete = header.pooled().iter().filter(|pooled| pooled.missing_games > 0).take(NAMED);
    warnings.extend(
        incomplete
            .map(|pooled| format!("The match in {} lacks {}.", pooled.file, counted(pooled.missing_games, "game"))),
    );
    warnings
}

type PooledBot<'a> = (&'a Entrant, &'a PooledMatch);

/// The bots that have played and have a key, grouped by it.
fn grouped<'a, K: Ord>(header: &'a Header, key: impl Fn(&'a Entrant) -> Option<K>) -> BTreeMap<K, Vec<PooledBot<'a>>> {
    let mut groups = BTreeMap::<K, Vec<PooledBot<'a>>>::new();
    for pooled in header.pooled() {
        for bot in pooled.settings.bots.iter().filter(|bot| bot.left_out.is_none()) {
            if let Some(key) = key(bot) {
                groups.entry(key).or_default().push((bot, pooled));
            }
        }
    }
    groups
}

fn shared_names(header: &Header) -> impl Iterator<Item = String> {
    grouped(header, |bot| Some(&bot.name)).into_iter().filter_map(|(name, entries)| {
        let commands = entries.iter().map(|&(bot, pooled)| (without_folders(&bot.command), command_of(bot), pooled));
        let files = entries.iter().filter_map(|&(bot, pooled)| Some((bot.digest.as_ref()?, command_of(bot), pooled)));
        let list = variants(commands).or_else(|| Some(variants(files)? + ". Their files differ"))?;
        let (name, cure) = (shown(name), "Give each a name of its own, as NAME=BOT");
        Some(format!("The name {name} stands for different programs, which are rated as one: {list}. {cure}."))
    })
}

/// Where no clock is a bot's own, the warning about the matches says it all.
fn changed_clocks(header: &Header) -> impl Iterator<Item = String> {
    let groups = grouped(header, |bot| Some(&bot.name)).into_iter();
    groups.filter(|(_, entries)| entries.iter().any(|(bot, _)| bot.clock.differs())).filter_map(|(name, entries)| {
        let clocks = entries.iter().filter_map(|&(bot, pooled)| {
            let TimeControl { move_ms, bank_ms, .. } = pooled.settings.time_control?.with(bot.clock);
            let clock = OwnClock { move_ms: Some(move_ms), bank_ms: Some(bank_ms).filter(|&ms| ms > 0) };
            Some((clock, own_clock(clock), pooled))
        });
        Some(format!(
            "{} has played with different clocks, and is rated as one bot: {}.",
            shown(name),
            variants(clocks)?
        ))
    })
}

/// A namesake in a later match changes a bot's default name. Two names within one match are meant.
fn renamed_programs(header: &Header) -> impl Iterator<Item = String> {
    grouped(header, |bot| Some((&bot.command, bot.clock, bot.digest.as_ref().filter(|_| !bot.command.is_empty())?)))
        .into_values()
        .filter_map(|entries| {
            let is_meant = entries.windows(2).any(|pair| std::ptr::eq(pair[0].1, pair[1].1));
            let names = entries.iter().map(|&(bot, pooled)| (&bot.name, shown(&bot.name), pooled));
            let (list, command) = (variants(names).filter(|_| !is_meant)?, command_of(entries[0].0));
            Some(format!("The program {command} has different names, which are rated apart: {list}."))
        })
}

/// It is empty for a person, and in what another bot's author is shown.
fn command_of(bot: &Entrant) -> String {
    if bot.command.is_empty() { "one".to_owned() } else { format!("`{}`", shortened(&bot.command, 100)) }
}

/// The words and the file of the first value with each different key, if there are several keys.
fn variants<'a, K: Ord + Clone>(values: impl Iterator<Item = (K, String, &'a PooledMatch)>) -> Option<String> {
    let mut seen = BTreeSet::new();
    let firsts = values.filter(|(key, ..)| seen.insert(key.clone())).take(NAMED);
    let list = Vec::from_iter(firsts.map(|(_, words, pooled)| format!("{words} in {}", pooled.file)));
    (list.len() > 1).then(|| list.join("; "))
}

/// A bot that has only been moved is the same program, as its digest shows.
fn without_folders(command: &str) -> String {
    let words = command.split(' ').filter_map(|word| word.rsplit(['/', '\\']).find(|part| !part.is_empty()));
    joined(words, " ")
}
