//! Runs the suite on one referee, and gives each area of the rules its own result.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use super::area::Area;
use super::comparison::{Compare, ReplyComparison};
use super::dependence::{avoiding, suspects};
use super::findings::Findings;
use super::reference::Script;
use super::results::{CheckResult, Conformance, Unknown, needs};
use super::runner::{Failure, Runner};
use super::suite::{Check, Suite};
use crate::engine::parallel::map_in_order;
use crate::tools::golden::Referee;
use crate::tools::job::{Monitor, Remedy};
use crate::tools::process::{Fault, RunError};

/// Once a program has hung, a short script gets this, and three times what its first run took.
const LEAST_PATIENCE: Duration = Duration::from_millis(200);
/// Of a check's scripts, where each needs a process of its own.
const SCRIPTS_ALONE: usize = 12;
/// A check is given up once so many of its scripts have failed for the bugs of other areas. It passes if a quarter
/// of them were right by then.
const MAX_FOREIGN_FAILURES: usize = 4;

/// It fails only if this machine cannot run programs.
pub fn check_referee(
    referee: &Referee,
    suite: &Suite,
    compare: Compare,
    jobs: usize,
    monitor: &dyn Monitor,
) -> io::Result<Conformance> {
    let checks = scripts_for(suite, compare);
    let results = checks.iter().map(|check| CheckResult::new(check.area, suite.rules, check.scripts.len())).collect();
    let (runner, findings) = (Runner::new(referee, compare), Findings::new(suite.rules));
    let mut trial = Trial { runner, suite, checks, results, findings, broken: Vec::new() };
    let outcome = trial.run(jobs, monitor);
    monitor.end();
    let reason = if outcome.is_ok() { needs(&trial.results[0].name) } else { "it cannot start".to_owned() };
    let is_open = |result: &&mut CheckResult| result.passed.is_none() && result.why_not_tried.is_none();
    trial.results.iter_mut().filter(is_open).for_each(|result| result.skip(&reason));
    let (unknown, error) = match outcome {
        Ok(unknown) => (unknown, None),
        Err(RunError::Start(cause)) => (None, Some(cause)),
        Err(RunError::Host(error)) => return Err(error),
    };
    let runs = trial.runner.runs.load(Relaxed);
    Ok(Conformance { error, unknown, ..Conformance::new(referee, trial.results, trial.findings.into_list(), runs) })
}

fn scripts_for(suite: &Suite, compare: Compare) -> Vec<Check> {
    suite.clone().suited_to(compare).checks.into_iter().filter(|check| !check.scripts.is_empty()).collect()
}

struct Trial<'a> {
    runner: Runner<'a>,
    suite: &'a Suite,
    /// These two are in step.
    checks: Vec<Check>,
    results: Vec<CheckResult>,
    findings: Findings,
    /// The areas that have a bug of their own.
    broken: Vec<Area>,
}

impl Trial<'_> {
    fn run(&mut self, jobs: usize, monitor: &dyn Monitor) -> Result<Option<Unknown>, RunError> {
        monitor.begin(Some(self.checks.len() as u64), "checks");
        if !self.probe()? {
            return self.other_language();
        }
        if let Some(failure) = self.first_moves_failure()? {
            self.results[0].fail(self.findings.explain(&self.runner, failure)?);
            // It may only draw or word things wrongly, and then its statuses still show how it judges a game.
            if self.compare() == Compare::Status || !self.compare_statuses()? || self.first_moves_failure()?.is_some() {
                return self.other_language();
            }
        } else if self.results[0].passed.is_none() {
            self.results[0].pass();
        }
        let is_open = |&place: &usize| self.results[place].why_not_tried.is_none();
        let (open, mut failures) = (Vec::from_iter((1..self.checks.len()).filter(is_open)), Vec::new());
        let check = |&place: &usize| {
            let failure = self.runner.first_failure(&self.checks[place].scripts, false);
            failure.map(|failure| (place, failure)).inspect(|_| monitor.step())
        };
        map_in_order(&open, jobs, check, |checked| {
            checked.map(|(place, failure)| failures.extend(failure.map(|(_, failure)| (place, failure))))
        })?;
        open.into_iter().for_each(|place| self.results[place].pass());
        self.blame(failures, monitor).map(|()| None)
    }

    fn compare(&self) -> Compare {
        self.runner.comparison.compare
    }

    /// One that shows in a single game. Every other check would fail for the same cause.
    fn first_moves_failure(&self) -> Result<Option<Failure>, RunError> {
        let is_of_one_game = |failure: &Failure| !suspects(failure, self.compare()).contains(&Area::Restart);
        let failure = match self.runner.first_failure(&self.checks[0].scripts, false)? {
            Some((_, failure)) if !is_of_one_game(&failure) => {
                self.runner.first_failure(&sample(&self.checks[0].scripts), true)?
            }
            other => other,
        };
        Ok(failure.map(|(_, failure)| failure))
    }

    /// From now on. Returns whether the program can be tested so.
    fn compare_statuses(&mut self) -> Result<bool, RunError> {
        let excused = self.runner.comparison.excused;
        self.runner.comparison = ReplyComparison::new(Compare::Status);
        self.runner.comparison.excused = excused;
        self.checks = scripts_for(self.suite, Compare::Status);
        let reason = needs(&self.results[0].name);
        let is_about_text =
            |area: Area| matches!(area, Area::Queries | Area::Command("legal" | "turn" | "history" | "board"));
        self.results.iter_mut().filter(|result| is_about_text(result.area)).for_each(|result| result.skip(&reason));
        self.probe()
    }

    /// Learns the program's ways from the shortest scripts. Returns whether it can be tested further.
    fn probe(&mut self) -> Result<bool, RunError> {
        let count = if self.compare() == Compare::Status { self.suite.probes.len() } else { 1 };
        for (place, script) in self.suite.probes.iter().take(count).enumerate() {
            let (started, run) = (Instant::now(), self.runner.run(script)?);
            self.runner.comparison.learn(script, &run);
            let Some(fault) = run.fault.filter(|&fault| place == 0 && Some(fault) != self.runner.comparison.excused)
            else {
                self.runner.patience = self.runner.patience.min(LEAST_PATIENCE + 3 * started.elapsed());
                continue;
            };
            // A program that has answered may still trip over the end of its input.
            let mismatch = self.runner.comparison.mismatch(script, &run);
            let is_crash = matches!(fault, Fault::Status(_) | Fault::Signal(_));
            self.runner.comparison.excused = is_crash.then_some(fault);
            let has_answered =
                !run.stdout.is_empty() && (!is_crash || self.runner.comparison.mismatch(script, &run).is_none());
            let name = if has_answered { "the end of the input" } else { "the start of a game" };
            if let Some(mismatch) = mismatch {
                let (failure, compare) = (Failure { script: script.clone(), mismatch }, self.compare());
                self.results[0].fail(self.findings.add(name.to_owned(), failure, compare));
            }
            if !is_crash || !has_answered {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Says so if the program prints something, but nothing of the protocol.
    fn other_language(&self) -> Result<Option<Unknown>, RunError> {
        // This costs no second wait for a program that hangs.
        self.runner.has_hung.store(true, Relaxed);
        let script = [&self.suite.probes[1][..], &["status".to_owned()]].concat();
        let run = self.runner.run(&script)?;
        let text = String::from_utf8_lossy(&run.stdout);
        let is_known = ["IN_PROGRESS", "game starts", "Empty rack"].iter().any(|words| text.contains(words));
        Ok((!text.trim().is_empty() && !is_known).then(|| Unknown {
            cause: "it does not seem to speak inarow's protocol".to_owned(),
            keys: Vec::new(),
            output: Vec::new(),
            remedy: Some(Remedy::ConsoleGame),
        }))
    }

    /// Fails the checks whose own area has a bug. The others are tried again, with scripts that avoid those areas.
    fn blame(&mut self, mut failures: Vec<(usize, Failure)>, monitor: &dyn Monitor) -> Result<(), RunError> {
        failures.sort_by_key(|(_, failure)| failure.script.len());
        monitor.begin(Some(failures.len() as u64), "failures shrunk");
        let failed = Vec::from_iter(failures.iter().map(|&(place, _)| self.checks[place].area));
        let likeliest =
            |failure: &Failure| suspects(failure, self.compare()).into_iter().find(|area| failed.contains(area));
        let likeliest = Vec::from_iter(failures.iter().map(|(_, failure)| likeliest(failure)));
        let mut order = Vec::from_iter(0..failures.len());
        // A bug in a plain move shows in every game, so it is looked for before those that need a refusal.
        order.sort_by_key(|&index| match (likeliest[index], failed[index]) {
            (Some(area), own) if area == own && !Area::AFTER_REFUSALS.contains(&own) => 0,
            (None, own) if own != Area::RandomGames => 1,
            (Some(area), own) if area == own => 2,
            _ => 3 + failures[index].0,
        });
        for index in order {
            let (place, own) = (failures[index].0, Some(failed[index]));
            // Another check may have met this bug in a shorter script.
            let shortest = likeliest.iter().position(|&area| area == own).filter(|_| likeliest[index] == own);
            match shortest.map(|shortest| &failures[shortest].1) {
                Some(failure) if self.fail_if_own(place, failure.clone())?.is_none() => {}
                _ => self.try_again(place)?,
            }
            monitor.step();
        }
        Ok(())
    }

    /// Or else returns the other area whose bug explains the failure.
    fn fail_if_own(&mut self, place: usize, failure: Failure) -> Result<Option<Area>, RunError> {
        let (own, suspects) = (self.checks[place].area, suspects(&failure, self.compare()));
        let likelier = suspects.iter().take_while(|&&area| area != own).find(|area| self.broken.contains(area));
        if let Some(&area) = likelier {
            return Ok(Some(area));
        }
        let finding = self.findings.explain(&self.runner, failure)?;
        // A bug that has no area of its own counts for the first check that has met it.
        if (self.findings.has_no_area(finding) || !suspects.contains(&own))
            && let Some(other) = self.results.iter().find(|result| result.failure == Some(finding))
        {
            return Ok(Some(other.area));
        }
        self.results[place].fail(finding);
        self.runner.comparison.ignores_winner |= own == Area::Winner;
        self.broken.push(own);
        Ok(None)
    }

    fn try_again(&mut self, place: usize) -> Result<(), RunError> {
        let (area, is_alone) = (self.checks[place].area, self.broken.contains(&Area::Restart));
        // Without `status`, nothing would be left to compare.
        let is_blind = self.compare() == Compare::Status && self.broken.contains(&Area::Queries);
        let usable = self.checks[place].scripts.iter().filter_map(|script| avoiding(&self.broken, area, script));
        let mut scripts = Vec::from_iter(usable.filter(|_| !is_blind));
        let mut obstacle = self.checks[place].scripts.iter().find_map(|script| {
            let is_needed = |&other: &Area| avoiding(&[other], area, script).is_none();
            self.broken.iter().copied().find(is_needed)
        });
        if is_alone {
            scripts = sample(&scripts);
        }
        let (count, mut right) = (scripts.len(), 0);
        for _ in 0..MAX_FOREIGN_FAILURES {
            let Some((index, failure)) = self.runner.first_failure(&scripts, is_alone)? else {
                right += scripts.len();
                break;
            };
            obstacle = self.fail_if_own(place, failure)?;
            if obstacle.is_none() {
                return Ok(());
            }
            scripts.drain(..=index);
            right += index;
        }
        match right > 0 && 4 * right >= count {
            true => self.results[place].pass(),
            false => self.results[place].skip(needs(&obstacle.unwrap_or(Area::Queries).name(self.suite.rules))),
        }
        Ok(())
    }
}

fn sample(scripts: &[Script]) -> Vec<Script> {
    scripts.iter().step_by(scripts.len().div_ceil(SCRIPTS_ALONE).max(1)).cloned().collect()
}
