//! Answers that go wrong with what the bot was asked before.

use std::collections::BTreeSet;

use super::super::proofs::Proofs;
use super::super::subject::{Halt, Observation, Process, Subject};
use super::super::trials::Task;
use super::tally::Tally;
use super::{Cause, misses};

const ROUNDS: usize = 14;
/// A new process may fail this often, as a bot can be noisy too.
const MAX_FRESH_MISSES: usize = 1;
/// A value of `Tally::excess_over`, which chance gives once in 20,000 times.
const CONVINCING: f64 = 15.0;
/// The tasks that are tried, from the shallowest that has a miss.
const MAX_TASKS: usize = 2;

/// Asks positions that the bot got wrong again, of its old process and of a new one each.
pub fn stale_state(
    subject: &mut Subject<'_>,
    seen: &[Observation],
    in_games: &[Observation],
    proofs: &Proofs,
    is_deterministic: bool,
) -> Result<Option<Cause>, Halt> {
    let matters = |seen: &&Observation| {
        seen.chosen().is_none_or(|number| proofs.is_mistake(&seen.trial.game, number) != Some(false))
    };
    let wrong =
        misses(seen.iter().chain(in_games.iter().filter(|seen| seen.is_miss() && !seen.is_late()).filter(matters)));
    for task in BTreeSet::from_iter(wrong.iter().map(|seen| seen.trial.task)).into_iter().take(MAX_TASKS) {
        let wrong = Vec::from_iter(wrong.iter().filter(|seen| seen.trial.task == task));
        // A bot that seeds itself once gives one answer in every new process, which may be right by luck.
        if (is_deterministic || wrong.len() >= 3)
            && let Some(cause) = compare(subject, &wrong, Tally::of_task(seen, task))?
        {
            return Ok(Some(cause));
        }
    }
    Ok(needs_whole_games(seen, in_games))
}

/// `wrong` are the misses of one task, and `first` counts all its answers.
fn compare(subject: &mut Subject<'_>, wrong: &[&Observation], first: Tally) -> Result<Option<Cause>, Halt> {
    let (mut fresh, mut old, mut shown_by) = (Tally::default(), Tally::default(), Vec::new());
    for &seen in wrong.iter().step_by(wrong.len().div_ceil(ROUNDS)).cycle().take(ROUNDS) {
        let is_right = !subject.put(&seen.trial, Process::Fresh)?.is_miss();
        fresh.add(!is_right);
        if fresh.misses > MAX_FRESH_MISSES {
            return Ok(None);
        }
        old.add(subject.put(&seen.trial, Process::Main)?.is_miss());
        shown_by.extend(is_right.then(|| seen.clone()));
        // Each round starts a process, which is slow in some languages.
        if old.excess_over(fresh) >= 1.4 * CONVINCING {
            break;
        }
    }
    // Without any memory, positions that were missed once would be missed at least as often as the others.
    let is_convincing =
        old.excess_over(fresh) >= CONVINCING || wrong.len() >= ROUNDS && first.excess_over(fresh) >= CONVINCING;
    Ok(is_convincing.then(|| Cause {
        kind: "stale_state",
        headline: "Its answer goes wrong with what it was asked before.".to_owned(),
        seen: format!(
            "Positions that it had got wrong were asked {} more times. A new process, asked nothing else, got {} right, and the one that had been asked all the others got {} right.",
            fresh.count,
            fresh.hits(),
            old.hits()
        ),
        advice: "Look for something that outlives a move or a game: a cache whose key lacks a part of the position, the side or the depth, a board that `start` does not clear, or a best score that is never reset.".to_owned(),
        shown_by,
    }))
}

/// A bot that keeps its own board, and hears only the last move.
fn needs_whole_games(seen: &[Observation], in_games: &[Observation]) -> Option<Cause> {
    let is_shallow = |seen: &&Observation| matches!(seen.trial.task, Task::Win | Task::Block);
    let (given, followed) = (Tally::of(seen.iter().filter(is_shallow)), Tally::of(in_games));
    let is_clear = followed.rate() <= 0.3 && Tally::of_task(seen, Task::Win).is_unskilled();
    (is_clear && given.excess_over(followed) >= CONVINCING).then(|| Cause {
        kind: "stale_state",
        headline: "It plays well only in a game that it has followed from the first move.".to_owned(),
        seen: format!(
            "It missed {} of {} wins and blocks in positions that it was given, and {} of {} in whole games.",
            given.misses, given.count, followed.misses, followed.count
        ),
        advice: "It probably keeps a board of its own, and adds only the last move to it. Build the board from each `turn`, as a game may begin with moves already given.".to_owned(),
        shown_by: misses(seen.iter().filter(is_shallow)),
    })
}
