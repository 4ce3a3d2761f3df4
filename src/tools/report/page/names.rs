//! Bots' names where room is short. What nearly all names have in common is left out, and hovering shows the whole.

use std::collections::HashMap;

use maud::{Markup, html};

use super::super::figures::name_of;
use crate::engine::computer::Level;
use crate::tools::record::Header;

/// In characters. A name up to this long fits everywhere.
const FITTING_LEN: usize = 14;
/// Leaving out less would gain little.
const LEAST_SHARED_LEN: usize = 5;
/// What fewer share, such as a surname, tells them from the others.
const LEAST_SHARERS_PERCENT: usize = 80;

pub struct Names {
    pub whole: Vec<String>,
    pub short: Vec<String>,
}

impl Names {
    pub fn of(header: &Header) -> Self {
        let whole = Vec::from_iter((0..header.settings.bots.len()).map(|bot| name_of(header, bot)));
        // The built-in levels are in many a class's match, and share nothing with its students.
        let voters = whole.iter().filter(|name| name.parse::<Level>().is_err()).count();
        let reversed = |names: Vec<String>| Vec::from_iter(names.iter().map(|name| name.chars().rev().collect()));
        let short = reversed(without_shared_start(reversed(without_shared_start(whole.clone(), voters)), voters));
        let is_unique =
            |name: &str| short.iter().filter(|other| other.trim_matches('…') == name.trim_matches('…')).count() == 1;
        let short = short
            .iter()
            .zip(&whole)
            .map(|(short, whole)| if is_unique(short) { short } else { whole }.clone())
            .collect();
        Self { whole, short }
    }

    /// `text` may be a name, a rank and a name, or other words.
    pub fn label(&self, text: &str) -> Markup {
        let find = |name: &str| self.whole.iter().position(|whole| whole == name);
        let ranked = || {
            let (rank, name) = text.trim_start().split_once(' ').filter(|(rank, _)| rank.parse::<usize>().is_ok())?;
            Some((format!("{rank} "), find(name)?))
        };
        match find(text).map(|bot| (String::new(), bot)).or_else(ranked) {
            Some((rank, bot)) => html! { span title=(self.whole[bot]) { (rank) (self.short[bot]) } },
            None => html! { (text) },
        }
    }
}

/// Leaves out the longest start that nearly all of `voters` names have.
fn without_shared_start(names: Vec<String>, voters: usize) -> Vec<String> {
    let mut sharers = HashMap::<&str, usize>::new();
    names.iter().flat_map(|name| starts(name)).for_each(|start| *sharers.entry(start).or_default() += 1);
    let is_shared = |start: &&str| sharers[start] > 1 && 100 * sharers[start] >= LEAST_SHARERS_PERCENT * voters;
    let shorten = |name: &String| {
        starts(name).filter(is_shared).last().map_or_else(|| name.clone(), |start| format!("…{}", &name[start.len()..]))
    };
    names.iter().map(shorten).collect()
}

/// Those that end between two words, or between letters and digits.
fn starts(name: &str) -> impl Iterator<Item = &str> {
    let is_long = name.chars().count() > FITTING_LEN;
    let is_break = |before: char, after: char| {
        after.is_alphanumeric()
            && (before.is_ascii_punctuation() || before == ' ' || before.is_numeric() != after.is_numeric())
    };
    let neighbours = name.chars().zip(name.char_indices().skip(1)).skip(LEAST_SHARED_LEN - 1);
    neighbours.filter(move |&(before, (_, after))| is_long && is_break(before, after)).map(|(_, (end, _))| &name[..end])
}
