//! Positions in which the bot has made no move at all.

use std::collections::BTreeMap;

use super::super::subject::Observation;
use super::Cause;
use crate::engine::game::{Forfeit, Reason};

/// One for each kind of forfeit among the `failures`.
pub fn failures(failures: &[Observation], asked: usize) -> Vec<Cause> {
    let mut kinds = BTreeMap::<Reason, Vec<Observation>>::new();
    for seen in failures {
        if let Err(forfeit) = &seen.answer {
            kinds.entry(forfeit.reason).or_default().push(seen.clone());
        }
    }
    let cause = |(reason, shown_by): (Reason, Vec<Observation>)| {
        let (headline, advice) = match reason {
            Reason::Timeout => (
                "It answers too late.",
                "If it is only slow, allow more time for a move. If it never answers, see whether it flushes its output, and look for a loop that does not end.",
            ),
            Reason::Illegal => (
                "It plays illegal moves.",
                "Choose only among the `legal` moves of the turn. See what it plays when a column is full, and when every move loses.",
            ),
            Reason::Memory => ("It uses more memory than it may.", "Look for a table that only grows."),
            _ => ("It crashes.", "Its last output comes with the position, and may name the line."),
        };
        let seen = format!("That happened in {} of the {asked} positions that it was asked.", shown_by.len());
        Cause { kind: reason.name(), headline: headline.to_owned(), seen, advice: advice.to_owned(), shown_by }
    };
    kinds.into_iter().map(cause).collect()
}

pub fn no_start(forfeit: &Forfeit) -> Cause {
    Cause {
        kind: "no_start",
        headline: "It cannot start.".to_owned(),
        seen: format!("The cause: {}.", forfeit.detail.replace('\n', " | ")),
        advice: "`inarow check` tries each step of the protocol.".to_owned(),
        shown_by: Vec::new(),
    }
}
