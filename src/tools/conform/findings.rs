//! Tells a referee's bugs apart, and gives each a name and a short script.

use std::sync::atomic::Ordering::Relaxed;

use super::comparison::{Compare, Mismatch};
use super::reference::{Situation, describe_near_miss, play};
use super::results::Finding;
use super::runner::{Failure, Runner};
use super::shrinking::shrink;
use crate::engine::game::{Rules, Status};
use crate::engine::text::shortened;
use crate::tools::process::RunError;

const MAX_LINE_LEN: usize = 200;

pub struct Findings {
    rules: Rules,
    /// Each with its signs.
    list: Vec<(Finding, Vec<String>)>,
}

impl Findings {
    pub fn new(rules: Rules) -> Self {
        Self { rules, list: Vec::new() }
    }

    pub fn into_list(self) -> Vec<Finding> {
        self.list.into_iter().map(|(finding, _)| finding).collect()
    }

    /// Whether the bug is a crash or a hang, or shows at a move that should not end the game.
    pub fn has_no_area(&self, place: usize) -> bool {
        let (finding, signs) = &self.list[place];
        finding.fault.is_some() || signs.first().is_some_and(|cause| cause == "move")
    }

    /// The place of the finding that seems to have the same cause.
    fn known(&self, failure: &Failure, compare: Compare) -> Option<usize> {
        let signs = signs(failure, compare);
        self.list.iter().position(|(_, known)| known.iter().any(|sign| signs.contains(sign)))
    }

    /// The place of its finding, which is made if it is new.
    pub fn explain(&mut self, runner: &Runner<'_>, failure: Failure) -> Result<usize, RunError> {
        let compare = runner.comparison.compare;
        if let Some(place) = self.known(&failure, compare) {
            return Ok(place);
        }
        let shrunk = shrink(runner, self.rules, failure.clone())?;
        if let Some(place) = self.known(&shrunk, compare) {
            return Ok(place);
        }
        // What is reported has failed by itself, and in the full time.
        let has_hung = runner.has_hung.swap(false, Relaxed);
        let failure = runner.check(&shrunk.script)?.unwrap_or(failure);
        runner.has_hung.store(has_hung, Relaxed);
        let name = Situation::of(&failure.script, compare == Compare::Status).name;
        let near_miss =
            play(&failure.script).1.filter(|_| name == Situation::PLAIN_MOVE && failure.mismatch.claims_a_win());
        let signs = signs(&failure, compare);
        let place = self.add(near_miss.map_or(name, |game| describe_near_miss(&game)), failure, compare);
        self.list[place].1 = signs;
        Ok(place)
    }

    /// As it is. Returns its place.
    pub fn add(&mut self, name: String, Failure { script, mismatch }: Failure, compare: Compare) -> usize {
        let Mismatch { expected, actual, fault, stderr, ignored, .. } = mismatch;
        let actual = actual.iter().map(|line| shortened(line, MAX_LINE_LEN)).collect();
        let fault = fault.map(|fault| fault.to_string());
        let finding = Finding { name, script, expected, actual, fault, stderr, ignored, console: None, compare };
        self.list.push((finding, Vec::new()));
        self.list.len() - 1
    }
}

/// Two failures that share one of these are taken for one bug.
fn signs(Failure { script, mismatch }: &Failure, compare: Compare) -> Vec<String> {
    let last_words = mismatch.stderr.last().map(|line| line.replace(char::is_numeric, ""));
    let fault = mismatch.fault.map(|fault| format!("{:?} {last_words:?}", std::mem::discriminant(&fault)));
    let replies = play(script).0;
    let was_over = replies.iter().nth_back(1).is_some_and(|reply| reply.status != Status::InProgress);
    let is_refused = replies.last().is_some_and(|reply| reply.refusal.is_some());
    let habit = match mismatch.line {
        None if was_over => Some("it ends with the game"),
        Some(_) if is_refused && mismatch.actual.starts_with(&mismatch.expected) => Some("it adds to a refusal"),
        _ => None,
    };
    let cause = Situation::of(script, compare == Compare::Status).cause;
    [cause].into_iter().chain(fault).chain(habit.map(str::to_owned)).collect()
}
