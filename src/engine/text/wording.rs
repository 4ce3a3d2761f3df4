//! Plurals and lists for messages.

use std::fmt::Display;

/// `1 game`, `2 games`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `3`, `3 or 4`, `2, 3 or 4`.
pub fn any_of(moves: impl Iterator<Item = String>) -> String {
    listed(moves, "or").unwrap_or("another move".to_owned())
}

/// `3`, `3 and 4`, `2, 3 and 4`.
pub fn all_of(items: impl Iterator<Item = String>) -> String {
    listed(items, "and").unwrap_or_default()
}

fn listed(items: impl Iterator<Item = String>, conjunction: &str) -> Option<String> {
    match &Vec::from_iter(items)[..] {
        [] => None,
        [only] => Some(only.clone()),
        [rest @ .., last] => Some(format!("{} {conjunction} {last}", joined(rest, ", "))),
    }
}

/// A user's share in percent, with or without its sign.
pub fn percentage(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok();
    percent.filter(|percent| (0.0..=100.0).contains(percent)).ok_or("write a number from 0 to 100")
}
