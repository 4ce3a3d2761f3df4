//! Makes a failing script short: by leaving out commands (delta debugging), and by building a new game from the
//! pieces that matter.

use std::sync::atomic::Ordering::Relaxed;

use super::comparison::Compare;
use super::construction::Goal;
use super::reference::{Script, Situation, command_for, is_new, is_query, play};
use super::runner::{Failure, Runner};
use crate::engine::game::{Game, Rules};
use crate::engine::search::Rng;
use crate::tools::process::RunError;

/// For one failure, as a program may take a second to start.
const MAX_RUNS: usize = 120;

struct Shrinker<'a> {
    runner: &'a Runner<'a>,
    rules: Rules,
    best: Failure,
    /// The runner's count at which the shrinking ends.
    last_run: usize,
}

pub fn shrink(runner: &Runner<'_>, rules: Rules, failure: Failure) -> Result<Failure, RunError> {
    let mut shrinker = Shrinker { runner, rules, best: failure, last_run: runner.runs.load(Relaxed) + MAX_RUNS };
    shrinker.remove_idle_commands()?;
    while shrinker.rebuild()? {}
    while shrinker.remove_commands()? {}
    Ok(shrinker.best)
}

impl Shrinker<'_> {
    /// The place of the first candidate that fails as `best` does. If it is shorter, it becomes `best`.
    fn try_all(&mut self, candidates: &[Script]) -> Result<Option<usize>, RunError> {
        let kind = |script: &Script| Situation::of(script, self.runner.comparison.compare == Compare::Status).kind;
        // Where one game affects the next, they cannot share a process.
        let (has_restart, mut first) = (self.best.script[1..].iter().any(|command| is_new(command)), 0);
        while self.runner.runs.load(Relaxed) < self.last_run
            && let Some((place, found)) = self.runner.first_failure(&candidates[first..], has_restart)?
        {
            first += place + 1;
            // A false win may come with any move, but a missed one must keep its line.
            let is_same_line = found.mismatch.claims_a_win() && found.mismatch.line == self.best.mismatch.line;
            let is_alike = has_restart || is_same_line || kind(&found.script) == kind(&self.best.script);
            if is_alike && candidates[first - 1].starts_with(&found.script) {
                if found.script.len() < self.best.script.len() {
                    self.best = found;
                }
                return Ok(Some(first - 1));
            }
        }
        Ok(None)
    }

    /// Those that change nothing: all at once, or all but one.
    fn remove_idle_commands(&mut self) -> Result<(), RunError> {
        let (script, replies) = (&self.best.script, play(&self.best.script).0);
        let idle = Vec::from_iter(
            (1..script.len() - 1).filter(|&place| is_query(&script[place]) || replies[place].refusal.is_some()),
        );
        let keeping = |kept: Option<usize>| {
            let is_kept = |place: &usize| kept == Some(*place) || !idle.contains(place);
            Script::from_iter((0..script.len()).filter(is_kept).map(|place| script[place].clone()))
        };
        let candidates = [None].into_iter().chain(idle.iter().rev().copied().map(Some)).map(keeping);
        self.try_all(&Vec::from_iter(candidates.filter(|candidate| candidate.len() < script.len()))).map(drop)
    }

    /// Returns whether a run of commands could go.
    fn remove_commands(&mut self) -> Result<bool, RunError> {
        let (script, length) = (&self.best.script, self.best.script.len());
        let sizes = (0..length.ilog2() + 1).rev().map(|power| 1 << power);
        let runs = sizes.flat_map(|size: usize| {
            (1..length.saturating_sub(size)).step_by(size.div_ceil(2)).map(move |start| (start, size))
        });
        let candidates = Vec::from_iter(runs.map(|(start, size)| [&script[..start], &script[start + size..]].concat()));
        self.try_all(&candidates).map(|_| self.best.script.len() < length)
    }

    /// Finds which pieces the script's first moves must place, and builds the shortest game with those. Returns
    /// whether that is shorter.
    fn rebuild(&mut self) -> Result<bool, RunError> {
        let (rules, script, mut game, mut placed) =
            (self.rules, self.best.script.clone(), Game::new(self.rules), Vec::new());
        for command in &script[1..] {
            let Some(number) = game.legal_moves().find(|&number| command_for(rules, number) == *command) else { break };
            placed.extend(game.play(number).map(|cell| (cell, Some(game.last_mover()))));
        }
        let (rest, mut rng) = (&script[1 + placed.len()..], Rng::new(0));
        let Some((last, Some(mover))) = placed.pop() else { return Ok(false) };
        // Pieces go from the front, so the likeliest to matter come last.
        let is_aligned = |column: usize, row: usize| column == 0 || row == 0 || column == row;
        placed.sort_by_key(|&(cell, owner)| {
            (owner == Some(mover), is_aligned(cell.column.abs_diff(last.column), cell.row.abs_diff(last.row)))
        });
        let (mut needed, mut undecided) = (Vec::new(), &placed[..]);
        while !undecided.is_empty() && needed.len() < 2 * rules.connect() {
            let mut without = |dropped: usize| {
                let goal = Goal {
                    pieces: [&needed[..], &undecided[dropped..]].concat(),
                    last,
                    mover,
                    winning_cells: None,
                    fills_the_board: false,
                };
                let moves = Vec::from_iter(
                    goal.game(rules, &mut rng)?.moves().iter().map(|&number| command_for(rules, number)),
                );
                Some((dropped, [&script[..1], &moves, rest].concat()))
            };
            let (counts, candidates): (Vec<usize>, Vec<Script>) =
                (1..=undecided.len()).rev().filter_map(&mut without).unzip();
            let dropped = self.try_all(&candidates)?.map_or(0, |place| counts[place]);
            needed.extend(undecided.get(dropped));
            undecided = undecided.get(dropped + 1..).unwrap_or_default();
        }
        Ok(self.best.script.len() < script.len())
    }
}
