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
                "It gives no answer in time.",
                "If it is only slow, allow more time for a move. Otherwise see whether it prints `move N` and flushes that, and look for a loop that does not end.",
            ),
            Reason::Illegal => (
                "It plays illegal moves.",
                "Choose only among the `legal` moves of the turn, and see what it plays when every move loses.",
            ),
            Reason::Memory => ("It uses more memory than it may.", "Look for a table that only grows."),
            _ => ("It crashes.", "Begin with its last output, which may name the line of code."),
        };
        let has_a_full_column = |seen: &Observation| {
            let (game, rules) = (&seen.trial.game, seen.trial.game.rules());
            rules.has_gravity() && game.legal_moves().count() < rules.columns()
        };
        let pattern = if shown_by.len() >= 3 && shown_by.iter().all(has_a_full_column) {
            " Each of them has a full column."
        } else {
            ""
        };
        let seen = format!("That happened in {} of the {asked} positions that it was asked.{pattern}", shown_by.len());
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
