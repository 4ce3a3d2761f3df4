//! How one program has fared. The fields are keys of JSON, which programs rely on.

use serde::Serialize;

use super::area::Area;
use super::comparison::Compare;
use super::reference::Script;
use crate::engine::game::Rules;
use crate::tools::golden::Referee;
use crate::tools::job::Remedy;

#[derive(Serialize)]
pub struct Conformance {
    pub name: String,
    pub command: String,
    /// Counts of `checks`.
    pub passed: usize,
    pub failed: usize,
    pub skipped: usize,
    pub checks: Vec<CheckResult>,
    pub failures: Vec<Finding>,
    /// Why it cannot start, if it cannot.
    pub error: Option<String>,
    /// How often it was started.
    pub runs: usize,
    /// What a console game prints.
    pub learnt: Option<Learnt>,
    /// What keeps it from being judged in full.
    pub unknown: Option<Unknown>,
}

#[derive(Serialize)]
pub struct CheckResult {
    pub name: String,
    pub scripts: usize,
    /// Nothing if it was not tried.
    pub passed: Option<bool>,
    /// Its place among the failures.
    pub failure: Option<usize>,
    pub why_not_tried: Option<String>,
    #[serde(skip)]
    pub(super) area: Area,
}

/// One bug, as far as that can be told from outside.
#[derive(Serialize)]
pub struct Finding {
    pub name: String,
    pub script: Script,
    /// The lines of the reply to its last command or, for a console game, a sentence each. All text is printable.
    pub expected: Vec<String>,
    pub actual: Vec<String>,
    /// A crash, a hang or a flood.
    pub fault: Option<String>,
    pub stderr: Vec<String>,
    /// Some of the lines that were not compared.
    pub ignored: Vec<String>,
    #[serde(flatten)]
    pub console: Option<ConsoleEvidence>,
    #[serde(skip)]
    pub(super) compare: Compare,
}

#[derive(Serialize)]
pub struct ConsoleEvidence {
    /// The lines to type, from the program's start.
    pub keys: Vec<String>,
    /// As the rules have it after them.
    pub board: Vec<String>,
    /// The program's last lines then.
    pub output: Vec<String>,
}

/// A line of the program for each event, if it has one.
#[derive(Default, Serialize)]
pub struct Learnt {
    pub first: Option<String>,
    pub second: Option<String>,
    pub draw: Option<String>,
    pub refusal: Option<String>,
    /// Where it chooses at random who begins: the prompt with which the tested games begin.
    pub opening_prompt: Option<String>,
}

#[derive(Serialize)]
pub struct Unknown {
    pub cause: String,
    /// The lines that were typed in a game that shows it, and the program's last lines then.
    pub keys: Vec<String>,
    pub output: Vec<String>,
    #[serde(skip)]
    pub remedy: Option<Remedy>,
}

impl Conformance {
    pub(super) fn new(referee: &Referee, checks: Vec<CheckResult>, failures: Vec<Finding>, runs: usize) -> Self {
        let count = |passed: Option<bool>| checks.iter().filter(|result| result.passed == passed).count();
        let [passed, failed, skipped] = [Some(true), Some(false), None].map(count);
        let (name, command) = (referee.name.clone(), referee.command.clone());
        Self {
            name,
            command,
            passed,
            failed,
            skipped,
            checks,
            failures,
            error: None,
            runs,
            learnt: None,
            unknown: None,
        }
    }

    pub fn has_failed(&self) -> bool {
        !self.failures.is_empty() || self.error.is_some()
    }
}

impl CheckResult {
    pub(super) fn new(area: Area, rules: Rules, scripts: usize) -> Self {
        Self { name: area.name(rules), scripts, passed: None, failure: None, why_not_tried: None, area }
    }

    pub(super) fn pass(&mut self) {
        (self.passed, self.failure, self.why_not_tried) = (Some(true), None, None);
    }

    pub(super) fn fail(&mut self, failure: usize) {
        (self.passed, self.failure, self.why_not_tried) = (Some(false), Some(failure), None);
    }

    pub(super) fn skip(&mut self, reason: impl Into<String>) {
        (self.passed, self.failure, self.why_not_tried) = (None, None, Some(reason.into()));
    }
}

/// Why a check was not tried.
pub(super) fn needs(name: &str) -> String {
    format!("it needs this to be right: {name}")
}
