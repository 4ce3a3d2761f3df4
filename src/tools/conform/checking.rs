//! Runs the suite on one referee, and tells its bugs apart. The fields are keys of JSON, which programs rely on.

use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::comparison::{Compare, Mismatch, ReplyComparison};
use super::reference::{LAST_CELL, LONG_LINE, Script, Situation, describe_near_miss, play};
use super::runner::{Failure, Runner};
use super::shrinking::shrink;
use super::suite::{Check, Suite};
use crate::engine::game::Status;
use crate::engine::parallel::map_in_order;
use crate::engine::text::shortened;
use crate::tools::golden::Referee;
use crate::tools::job::Monitor;
use crate::tools::process::{Fault, RunError};

/// Once a program has hung, a short script gets this, and three times what its first run took.
const LEAST_PATIENCE: Duration = Duration::from_millis(200);
const MAX_LINE_LEN: usize = 200;

#[derive(Serialize)]
pub struct Conformance {
    pub name: String,
    pub command: String,
    /// Counts of `checks`. The skipped ones were not tried, as the first has failed.
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub checks: Vec<CheckResult>,
    pub failures: Vec<Finding>,
    /// Why it cannot start, if it cannot.
    pub error: Option<String>,
    /// How often it was started.
    pub runs: usize,
}

#[derive(Serialize)]
pub struct CheckResult {
    pub name: String,
    pub scripts: usize,
    /// Nothing if it was not tried.
    pub passed: Option<bool>,
    /// Its place among the failures.
    pub failure: Option<usize>,
}

/// One bug, as far as that can be told from outside.
#[derive(Serialize)]
pub struct Finding {
    pub name: String,
    pub script: Script,
    /// The lines of the reply to its last command. All text is printable.
    pub expected: Vec<String>,
    pub actual: Vec<String>,
    /// A crash, a hang or a flood.
    pub fault: Option<String>,
    pub stderr: Vec<String>,
    #[serde(skip)]
    signs: Vec<String>,
}

impl Conformance {
    pub fn is_right(&self) -> bool {
        self.failures.is_empty() && self.error.is_none()
    }
}

/// It fails only if this machine cannot run programs.
pub fn check_referee(
    referee: &Referee,
    suite: &Suite,
    compare: Compare,
    jobs: usize,
    monitor: &dyn Monitor,
) -> io::Result<Conformance> {
    let (has_hung, runs) = Default::default();
    let runner = Runner { referee, comparison: ReplyComparison::new(compare), patience: referee.time, has_hung, runs };
    let checks = Vec::from_iter(suite.checks.iter().filter(|check| !check.scripts.is_empty()));
    let results = checks.iter().map(|check| CheckResult {
        name: check.name.clone(),
        scripts: check.scripts.len(),
        passed: None,
        failure: None,
    });
    let mut trial = Trial { runner, suite, results: results.collect(), checks, findings: Vec::new() };
    monitor.begin(Some(trial.checks.len() as u64), "checks");
    let error = match trial.run(jobs, monitor) {
        Ok(()) => None,
        Err(RunError::Start(cause)) => Some(cause),
        Err(RunError::Host(error)) => return Err(error),
    };
    monitor.end();
    let count = |passed: Option<bool>| trial.results.iter().filter(|result| result.passed == passed).count();
    let [passed, failed, skipped] = [Some(true), Some(false), None].map(count);
    let (name, command, runs) = (referee.name.clone(), referee.command.clone(), trial.runner.runs.into_inner());
    Ok(Conformance {
        name,
        command,
        passed,
        failed,
        skipped,
        checks: trial.results,
        failures: trial.findings,
        error,
        runs,
    })
}

struct Trial<'a> {
    runner: Runner<'a>,
    suite: &'a Suite,
    checks: Vec<&'a Check>,
    results: Vec<CheckResult>,
    findings: Vec<Finding>,
}

impl Trial<'_> {
    fn run(&mut self, jobs: usize, monitor: &dyn Monitor) -> Result<(), RunError> {
        if !self.probe()? {
            self.results[0] = CheckResult {
                passed: Some(false),
                failure: Some(0),
                name: self.results[0].name.clone(),
                ..self.results[0]
            };
            return Ok(());
        }
        let (runner, mut failures) = (&self.runner, Vec::new());
        let check = |check: &&Check| runner.first_failure(&check.scripts, false).inspect(|_| monitor.step());
        failures.push(check(&self.checks[0])?);
        // Every later script would fail for the same cause.
        if failures[0].as_ref().is_none_or(|(_, failure)| self.situation(&failure.script).cause == "restart") {
            map_in_order(&self.checks[1..], jobs, check, |failure| failure.map(|failure| failures.push(failure)))?;
        }
        self.results.iter_mut().zip(&failures).for_each(|(result, failure)| result.passed = Some(failure.is_none()));
        let mut failures =
            Vec::from_iter(failures.into_iter().enumerate().filter_map(|(place, failure)| Some((place, failure?))));
        failures.sort_by_key(|(_, (_, failure))| failure.script.len());
        monitor.begin(Some(failures.len() as u64), "failures shrunk");
        for (place, (index, failure)) in failures {
            let (check, known) = (self.checks[place], self.findings.len());
            let kind = self.situation(&failure.script).kind;
            self.results[place].failure = Some(self.explain(failure)?);
            // A known bug with one direction may hide another bug, which the other directions show.
            if self.findings.len() == known && [LAST_CELL, LONG_LINE].contains(&check.name.as_str()) {
                let others =
                    check.scripts[index + 1..].iter().filter(|script| Situation::of(script, true).kind != kind);
                if let Some((_, failure)) = self.runner.first_failure(&Vec::from_iter(others.cloned()), false)? {
                    self.results[place].failure = Some(self.explain(failure)?);
                }
            }
            monitor.step();
        }
        if self.runner.comparison.excused.is_some() && self.results[0].failure.is_none() {
            (self.results[0].passed, self.results[0].failure) = (Some(false), Some(0));
        }
        Ok(())
    }

    /// Learns the program's ways from the shortest scripts. Returns whether it can be tested further.
    fn probe(&mut self) -> Result<bool, RunError> {
        let count = if self.runner.comparison.compare == Compare::Status { self.suite.probes.len() } else { 1 };
        for (place, script) in self.suite.probes.iter().take(count).enumerate() {
            let (started, run) = (Instant::now(), self.runner.run(script)?);
            self.runner.comparison.learn(script, &run);
            let Some(fault) = run.fault.filter(|_| place == 0) else {
                self.runner.patience = self.runner.patience.min(LEAST_PATIENCE + 3 * started.elapsed());
                continue;
            };
            // A program that has answered may still trip over the end of its input.
            let mismatch = self.runner.comparison.mismatch(script, &run);
            let is_crash = matches!(fault, Fault::Status(_) | Fault::Signal(_));
            self.runner.comparison.excused = is_crash.then_some(fault);
            let has_answered =
                !run.stdout.is_empty() && (!is_crash || self.runner.comparison.mismatch(script, &run).is_none());
            let failure = mismatch.map(|mismatch| Failure { script: script.clone(), mismatch });
            let name = if has_answered { "the end of the input" } else { "the start of a game" };
            self.findings.extend(failure.map(|failure| Finding::new(name.to_owned(), failure, Vec::new())));
            if !is_crash || !has_answered {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn situation(&self, script: &[String]) -> Situation {
        Situation::of(script, self.runner.comparison.compare == Compare::Status)
    }

    /// Two failures that share one of these are taken for one bug.
    fn signs(&self, Failure { script, mismatch }: &Failure) -> Vec<String> {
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
        [self.situation(script).cause].into_iter().chain(fault).chain(habit.map(str::to_owned)).collect()
    }

    /// The place of its finding, which is made if it is new.
    fn explain(&mut self, failure: Failure) -> Result<usize, RunError> {
        let known = |failure: &Failure| {
            let signs = self.signs(failure);
            self.findings.iter().position(|finding| finding.signs.iter().any(|sign| signs.contains(sign)))
        };
        if let Some(place) = known(&failure) {
            return Ok(place);
        }
        let shrunk = shrink(&self.runner, self.suite.rules, failure.clone())?;
        if let Some(place) = known(&shrunk) {
            return Ok(place);
        }
        // What is reported has failed by itself, and in the full time.
        let has_hung = self.runner.has_hung.swap(false, Relaxed);
        let failure = self.runner.check(&shrunk.script)?.unwrap_or(failure);
        self.runner.has_hung.store(has_hung, Relaxed);
        let name = self.situation(&failure.script).name;
        let is_near_miss = name == Situation::PLAIN_MOVE && failure.mismatch.claims_a_win();
        let signs = self.signs(&failure);
        self.findings.push(Finding::new(
            if is_near_miss { describe_near_miss(&failure.script) } else { name },
            failure,
            signs,
        ));
        Ok(self.findings.len() - 1)
    }
}

impl Finding {
    fn new(name: String, Failure { script, mismatch }: Failure, signs: Vec<String>) -> Self {
        let Mismatch { expected, actual, fault, stderr, .. } = mismatch;
        let actual = actual.iter().map(|line| shortened(line, MAX_LINE_LEN)).collect();
        Self { name, script, expected, actual, fault: fault.map(|fault| fault.to_string()), stderr, signs }
    }
}
