//! One script, run from a fresh state and checked.

use std::collections::VecDeque;
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use super::Referee;
use super::comparison::{OutputComparison, ScriptLine};
use super::discovery::golden_file_of;
use super::expectation::Expectation;
use super::failure::Failure;
use super::outcomes::{OutcomeCheck, check_outcomes};
use super::program::Answer;
use super::statement::Statement;
use super::update::Update;
use crate::engine::computer::Computer;
use crate::engine::protocol::{Session, Step};
use crate::engine::text::LineReader;
use crate::tools::job::{Advice, Monitor, Remedy, path_name};
use crate::tools::output::{CaseResult, TestCase};
use crate::tools::process::RunError;

/// Later failures of a script mostly follow from the first ones.
const MAX_FAILURES: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestMode {
    Lenient,
    Exact,
    Update,
}

#[derive(Debug)]
pub enum TestResult {
    Passed,
    /// It passed, and its golden file was written anew.
    Updated,
    /// It passed, and its golden file needed no update.
    Unchanged,
    Failed(Vec<Failure>),
    /// Its golden file could not be written, and is as it was.
    Unsaved(Failure),
}

impl TestResult {
    /// That of a golden file without a script.
    pub fn of_orphan(golden: &Path) -> Self {
        let script = path_name(Path::new(golden.with_extension("moves").file_name().unwrap_or_default()));
        let summary = format!("checks nothing: there is no {script}; rename it after its script, or delete it");
        Self::Failed(vec![Failure::plain(summary)])
    }

    pub fn describe(&self, script: &Path) -> String {
        let label = match self {
            Self::Unchanged => return String::new(),
            Self::Passed => "ok",
            Self::Updated => "updated",
            Self::Failed(_) | Self::Unsaved(_) => "FAILED",
        };
        format!("{label:<8}{}\n{}", path_name(script), self.details(script))
    }

    pub fn test_case(&self, script: &Path, time: Duration) -> TestCase {
        let failed =
            |first: &Failure| CaseResult::Failed { summary: first.summary.clone(), details: self.details(script) };
        TestCase { name: path_name(script), time, result: self.failures().first().map_or(CaseResult::Passed, failed) }
    }

    fn details(&self, script: &Path) -> String {
        self.failures().iter().map(|failure| failure.describe(script)).collect()
    }

    fn failures(&self) -> &[Failure] {
        match self {
            Self::Passed | Self::Updated | Self::Unchanged => &[],
            Self::Failed(failures) => failures,
            Self::Unsaved(failure) => std::slice::from_ref(failure),
        }
    }
}

/// What running a script showed, apart from its output.
#[derive(Default)]
struct ScriptRun {
    assertions: usize,
    has_output: bool,
    failures: Vec<Failure>,
    last: ScriptLine,
    /// The first line whose search was stopped, or ran out of time or memory.
    cut_short: Option<u64>,
}

impl ScriptRun {
    /// An empty golden file would match for ever, so no output is a failure too.
    fn into_failures(self) -> Vec<Failure> {
        if self.failures.is_empty() && !self.has_output {
            return vec![Failure::plain("checks nothing: it prints nothing".to_owned())];
        }
        self.failures
    }
}

/// What is under test.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Engine,
    Program(&'a Referee),
    /// Once the program has agreed with inarow, the golden file and the assertions are checked on inarow's replies.
    Outcomes(&'a dyn OutcomeCheck),
}

pub struct TestRunner<'a> {
    pub mode: TestMode,
    pub subject: Subject<'a>,
    pub advice: &'a Advice,
    pub monitor: &'a dyn Monitor,
}

/// Where a script's replies come from.
enum Replies {
    Engine(Box<Session<Vec<u8>>>),
    Program(VecDeque<Answer>),
}

impl TestRunner<'_> {
    /// It fails only if the program under test cannot be run at all.
    pub fn check(&self, script: &Path, computer: Computer) -> Result<TestResult, RunError> {
        let session = Session::new(Vec::new()).computer(computer).memory_advice(self.advice.on(Remedy::SmallerTable));
        let replies = match self.subject {
            Subject::Engine => Ok(Replies::Engine(session.into())),
            Subject::Program(referee) => referee.answer(script, session)?.map(Replies::Program),
            Subject::Outcomes(check) => check_outcomes(check, script)?.map_or(Ok(Replies::Engine(session.into())), Err),
        };
        let golden = golden_file_of(script);
        let checked = match (replies, self.mode) {
            (Ok(replies), TestMode::Update) => return Ok(self.update(script, &golden, replies)),
            (replies, _) => replies.and_then(|replies| self.compare(script, &golden, replies)),
        };
        Ok(match checked {
            Ok(failures) if failures.is_empty() => TestResult::Passed,
            Ok(failures) => TestResult::Failed(failures),
            Err(failure) => TestResult::Failed(vec![failure]),
        })
    }

    fn compare(&self, script: &Path, golden: &Path, replies: Replies) -> Result<Vec<Failure>, Failure> {
        let unreadable = |error: io::Error| Failure::io("read", golden, &error);
        let name = path_name(Path::new(golden.file_name().unwrap_or_default()));
        let mut comparison = match File::open(golden) {
            Ok(file) => OutputComparison::new(Expectation::new(file, self.mode == TestMode::Exact)),
            Err(error) if error.kind() == io::ErrorKind::NotFound && !golden.is_symlink() => {
                let run = self.run(script, replies, |_, _| Ok(()))?;
                if run.assertions == 0 && !matches!(self.subject, Subject::Outcomes(_)) {
                    let advice = self.advice.on(Remedy::UpdateGolden);
                    return Err(Failure::plain(format!(
                        "checks nothing: there is no {name} and no `#?`; add an assertion{advice}"
                    )));
                }
                return Ok(run.failures);
            }
            Err(error) => return Err(unreadable(error)),
        };
        let mut run = self.run(script, replies, |reply, origin| comparison.feed(reply, origin).map_err(unreadable))?;
        run.failures.extend(comparison.finish(&name, &run.last).map_err(unreadable)?);
        run.failures.sort_by_key(|failure| failure.line);
        Ok(run.into_failures())
    }

    fn update(&self, script: &Path, golden: &Path, replies: Replies) -> TestResult {
        let mut update = Update::default();
        let spool = |reply: &[u8], origin: &ScriptLine| {
            update.add(reply, origin);
            Ok(())
        };
        let failures = match self.run(script, replies, spool) {
            Ok(ScriptRun { mut failures, cut_short: line @ Some(_), .. }) => {
                let summary =
                    "not updated: this search was stopped, or ran out of time or memory, so the output may differ from run to run"
                        .to_owned();
                failures.push(Failure { line, summary, evidence: Vec::new() });
                failures
            }
            Ok(run) => run.into_failures(),
            Err(failure) => vec![failure],
        };
        if !failures.is_empty() {
            return TestResult::Failed(failures);
        }
        match update.save(golden) {
            Ok(None) => TestResult::Unchanged,
            Ok(Some(warnings)) => {
                warnings.iter().for_each(|warning| self.warn(script, warning));
                TestResult::Updated
            }
            Err(error) => TestResult::Unsaved(Failure::io("write", golden, &error)),
        }
    }

    fn warn(&self, script: &Path, warning: &Failure) {
        self.monitor.warn(format_args!("{}", warning.describe(script).trim_end()));
    }

    /// Runs the script, checks its assertions, and hands each reply to `take`.
    fn run(
        &self,
        script: &Path,
        mut replies: Replies,
        mut take: impl FnMut(&[u8], &ScriptLine) -> Result<(), Failure>,
    ) -> Result<ScriptRun, Failure> {
        let unreadable = |error: io::Error| Failure::io("read", script, &error);
        let mut lines = LineReader::new(File::open(script).map_err(unreadable)?);
        let mut run = ScriptRun::default();
        let mut reply = Vec::new();
        let mut has_quit = false;
        while let Some((statement, answer)) = replies.next(&mut lines, has_quit).map_err(unreadable)? {
            let is_reached = !has_quit;
            if let Some(Answer { step, text, printed, has_later }) = answer {
                has_quit = step == Step::Quit;
                run.last = ScriptLine { line: statement.line, command: statement.command, or_later: has_later };
                run.cut_short =
                    run.cut_short.or(matches!(&replies, Replies::Engine(session) if session.was_cut_short())
                        .then_some(statement.line));
                reply = text;
                run.has_output |= !reply.is_empty();
                // An update keeps the bytes too, so that an exact comparison passes after it.
                take(printed.as_ref().filter(|_| self.mode != TestMode::Lenient).unwrap_or(&reply), &run.last)?;
            }
            statement.warning.inspect(|warning| self.warn(script, warning));
            let Some(assertion) = statement.assertion else { continue };
            run.assertions += 1;
            let checked = match run.last.line {
                0 => Err(assertion.unreached("no command comes before it")),
                _ if !is_reached => Err(assertion.unreached("it comes after `quit`")),
                _ => assertion.check(&run.last.command, &reply),
            };
            if run.failures.len() < MAX_FAILURES {
                run.failures.extend(checked.err());
            }
        }
        Ok(run)
    }
}

impl Replies {
    /// The script's next line. It has no answer if it has no command, or comes after `quit`.
    fn next(
        &mut self,
        lines: &mut LineReader<File>,
        has_quit: bool,
    ) -> io::Result<Option<(Statement, Option<Answer>)>> {
        Ok(match self {
            _ if has_quit => lines.next_line()?.map(|line| (Statement::of(&line), None)),
            Self::Engine(session) => session.answer_next(lines, Statement::of)?.map(|(statement, step)| {
                let answer = Answer { step, text: std::mem::take(session.output()), printed: None, has_later: false };
                (statement, Some(answer).filter(|answer| answer.step != Step::Skipped))
            }),
            Self::Program(answers) => lines.next_line()?.map(|line| {
                let has_command = line.content().is_none_or(|content| !content.is_empty());
                (Statement::of(&line), answers.pop_front_if(|_| has_command))
            }),
        })
    }
}
