//! Runs scripts on a referee, many to a process, and finds the one that fails.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::comparison::{Compare, Mismatch, ReplyComparison};
use super::reference::{Script, is_new};
use crate::tools::golden::Referee;
use crate::tools::process::{Fault, Run, RunError, RunLimits};

/// About so many commands go to one process.
const BATCH: usize = 2000;
/// Several times the longest reply, even with colours.
const BYTES_PER_COMMAND: usize = 8 << 10;
const TIME_PER_COMMAND: Duration = Duration::from_micros(500);

pub struct Runner<'a> {
    pub referee: &'a Referee,
    pub comparison: ReplyComparison,
    /// What the shortest script may take. Once the program has hung, no run waits much longer.
    pub patience: Duration,
    pub has_hung: AtomicBool,
    pub runs: AtomicUsize,
}

/// A script whose last command fails in a fresh process.
#[derive(Clone)]
pub struct Failure {
    pub script: Script,
    pub mismatch: Mismatch,
}

impl<'a> Runner<'a> {
    pub fn new(referee: &'a Referee, compare: Compare) -> Self {
        let (has_hung, runs) = Default::default();
        Self { referee, comparison: ReplyComparison::new(compare), patience: referee.time, has_hung, runs }
    }

    pub fn run(&self, script: &[String]) -> Result<Run, RunError> {
        let (full, quick) = (self.referee.time, self.patience + TIME_PER_COMMAND * script.len() as u32);
        let time = if self.has_hung.load(Relaxed) { quick.min(full) } else { full };
        self.runs.fetch_add(1, Relaxed);
        let bytes = (BYTES_PER_COMMAND * script.len() + 1).next_multiple_of(1 << 20);
        Ok(self.referee.run(script.iter(), RunLimits { time, bytes })?.0)
    }

    pub fn check(&self, script: &[String]) -> Result<Option<Failure>, RunError> {
        let mismatch = self.comparison.mismatch(script, &self.run(script)?);
        Ok(mismatch.map(|mismatch| Failure { script: script.to_vec(), mismatch }))
    }

    /// The first failure, and the place of the script that it comes in.
    pub fn first_failure(&self, scripts: &[Script], is_alone: bool) -> Result<Option<(usize, Failure)>, RunError> {
        let mut first = 0;
        while first < scripts.len() {
            let (mut batch, mut ends) = (Script::new(), Vec::new());
            for script in &scripts[first..] {
                batch.extend_from_slice(script);
                ends.push(batch.len());
                if is_alone || batch.len() >= BATCH {
                    break;
                }
            }
            let done_before = |place: usize| ends.partition_point(|&end| end <= place);
            let run = self.run(&batch)?;
            let Some(mismatch) = self.comparison.mismatch(&batch, &run) else {
                first += ends.len();
                continue;
            };
            // It is only slow if it was still answering.
            let is_slow =
                matches!(run.fault, Some(Fault::Hang(time)) if run.last_output > time / 2) && mismatch.line.is_none();
            if is_slow && done_before(mismatch.place) > 0 {
                first += done_before(mismatch.place);
                continue;
            }
            self.has_hung.fetch_or(matches!(run.fault, Some(Fault::Hang(_))), Relaxed);
            let (end, failure) = self.isolate(Failure { script: batch, mismatch })?;
            return Ok(Some((first + done_before(end - 1), failure)));
        }
        Ok(None)
    }

    /// Cuts off what comes after the failure, and the games before it that it does not need. Also returns where it ends.
    fn isolate(&self, whole: Failure) -> Result<(usize, Failure), RunError> {
        let (script, mut end) = (&whole.script, whole.mismatch.place + 1);
        // A program that is ended loses what it has not flushed, so a later command may be to blame.
        if whole.mismatch.fault.is_some() && end < script.len() && self.check(&script[..end])?.is_none() {
            let mut passing = end;
            end = script.len();
            while passing + 1 < end {
                let middle = passing.midpoint(end);
                if self.check(&script[..middle])?.is_some() { end = middle } else { passing = middle }
            }
        }
        let starts = Vec::from_iter((0..end).rev().filter(|&place| is_new(&script[place])));
        for games in (0..=starts.len().next_power_of_two().ilog2()).map(|power| starts.len().min(1 << power)) {
            let start = starts[games - 1];
            let is_whole = start == 0 && end == script.len();
            let Some(failure) = (if is_whole { Some(whole.clone()) } else { self.check(&script[start..end])? }) else {
                continue;
            };
            // Lines too many in one reply show only at the next command.
            let is_evidence = self.comparison.compare == Compare::Status && script[end - 1] == "status";
            let shorter = if end - start > 1 && !is_evidence { self.check(&script[start..end - 1])? } else { None };
            let (end, mut failure) = shorter.map_or((end, failure), |failure| (end - 1, failure));
            if failure.mismatch.fault.is_none() {
                failure.script.truncate(failure.mismatch.place + 1);
            }
            return Ok((end, failure));
        }
        // It does not fail alike each time.
        Ok((end, Failure { script: script[..end].to_vec(), ..whole }))
    }
}
