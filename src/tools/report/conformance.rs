//! How referees have fared in `conform`.

use std::time::Duration;

use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::figures::shown;
use super::table::Table;
use crate::engine::game::Rules;
use crate::engine::text::{counted, joined, printable};
use crate::tools::conform::{
    CheckResult, Compare, Conformance, ConsoleEvidence, Finding, IGNORED_LINES, Learnt, Unknown,
};
use crate::tools::job::Advice;
use crate::tools::output::{CaseResult, CsvColumns, TestCase};
use crate::tools::record::rules_as_keys;

const WIDTH: usize = 78;

/// Its fields are keys of JSON, which programs rely on.
#[derive(Serialize)]
pub struct ConformanceReport {
    #[serde(flatten, with = "rules_as_keys")]
    pub rules: Rules,
    pub compare: Compare,
    /// Whether the programs are console games.
    pub console: bool,
    pub programs: Vec<Conformance>,
}

#[derive(Serialize)]
struct RefereeRow<'a> {
    #[serde(flatten)]
    program: &'a Conformance,
    bugs: usize,
    first_failure: Option<&'a str>,
    /// The checks' names.
    not_tried: String,
    /// Each check's result, in a word.
    results: Vec<&'static str>,
}

impl ConformanceReport {
    pub fn text(&self, advice: &Advice) -> String {
        let [program] = &self.programs[..] else { return self.table() };
        let mut text = format!("{} at {}\n", shown(&program.name), self.rules.title());
        text.extend(program.learnt.iter().map(what_was_learnt));
        for check in program.checks.iter().filter(|check| check.passed.is_some()) {
            let count = counted(check.scripts, if self.console { "game" } else { "script" });
            text += &format!("{:<8}{} ({count})\n", verdict(check), check.name);
        }
        text += &not_tried(&program.checks);
        for (place, finding) in program.failures.iter().enumerate() {
            let count = program.failures.len();
            text += &format!("\nFailure {} of {count}: {}\n{}", place + 1, finding.name, details(finding));
        }
        if let Some(Unknown { cause, keys, output, remedy }) = &program.unknown {
            text += &format!("\n{}{}{}.\n", cause[..1].to_uppercase(), &cause[1..], advice.on(*remedy));
            text += &indented(session(keys, output, &[]).into_iter().filter(|_| !keys.is_empty()));
        }
        let Conformance { passed, failed, skipped, .. } = program;
        let skipped = if *skipped > 0 { format!(", {skipped} not tried") } else { String::new() };
        text + &format!("\n{} passed, {failed} failed{skipped}\n", counted(passed, "check"))
    }

    /// The words come last, as they are long.
    fn table(&self) -> String {
        let row = |RefereeRow { program: Conformance { name, passed, failed, skipped, .. }, bugs, .. }| {
            [shown(name)].into_iter().chain([*passed, *failed, *skipped, bugs].map(|count| count.to_string())).collect()
        };
        let table = Table::new(&["Program", "Passed", "Failed", "Not tried", "Bugs"], self.rows().map(row)).to_string();
        let words = self.rows().map(|row| match (&row.program.error, &row.program.unknown, row.first_failure) {
            (Some(cause), ..) => format!("it cannot start: {cause}"),
            (_, Some(unknown), None) => format!("unknown: {}", unknown.cause),
            (_, Some(unknown), Some(name)) => format!("{name}; {}", unknown.cause),
            (_, None, name) => name.unwrap_or_default().to_owned(),
        });
        let lines = table.lines().zip(["First failure".to_owned()].into_iter().chain(words));
        lines.map(|(line, words)| format!("{line}  {words}").trim_end().to_owned() + "\n").collect()
    }

    fn rows(&self) -> impl Iterator<Item = RefereeRow<'_>> {
        self.programs.iter().map(|program| RefereeRow {
            program,
            bugs: program.failures.len(),
            first_failure: program.failures.first().map(|first| first.name.as_str()),
            not_tried: joined(
                program.checks.iter().filter(|check| check.passed.is_none()).map(|check| &check.name),
                "\n",
            ),
            results: program.checks.iter().map(verdict).collect(),
        })
    }

    pub fn csv(&self) -> serde_json::Result<String> {
        // Every program has the same checks.
        let names = self.programs.iter().take(1).flat_map(|program| &program.checks).map(|check| check.name.clone());
        let columns =
            CsvColumns::new("name command passed failed skipped bugs first_failure error not_tried unknown/cause");
        columns.with_list("results", names).table(self.rows())
    }

    pub fn test_cases(&self) -> Vec<TestCase> {
        let case = |program: &Conformance, check: &CheckResult| {
            let result = match (check.failure.map(|place| &program.failures[place]), &program.error) {
                (Some(finding), _) => CaseResult::Failed { summary: finding.name.clone(), details: details(finding) },
                (_, Some(cause)) => {
                    CaseResult::Failed { summary: "it cannot start".to_owned(), details: cause.clone() }
                }
                _ if check.passed.is_none() => CaseResult::Skipped,
                _ => CaseResult::Passed,
            };
            TestCase { name: format!("{}: {}", shown(&program.name), check.name), time: Duration::ZERO, result }
        };
        self.programs.iter().flat_map(|program| program.checks.iter().map(move |check| case(program, check))).collect()
    }
}

fn verdict(check: &CheckResult) -> &'static str {
    check.passed.map_or("not tried", |has_passed| if has_passed { "ok" } else { "FAILED" })
}

/// The checks that were not tried, under their reasons. Where that is all but one, their names say nothing.
fn not_tried(checks: &[CheckResult]) -> String {
    let (mut text, mut reasons) = (String::new(), Vec::new());
    for reason in checks.iter().filter_map(|check| check.why_not_tried.as_ref()) {
        let names = checks.iter().filter(|check| check.why_not_tried.as_ref() == Some(reason)).map(|check| &check.name);
        if !reasons.contains(&reason) && names.clone().count() + 1 < checks.len() {
            text += &format!("Not tried, as {reason}\n");
            text.extend(names.map(|name| format!("        {name}\n")));
            reasons.push(reason);
        }
    }
    text
}

fn what_was_learnt(Learnt { first, second, draw, refusal, opening_prompt }: &Learnt) -> String {
    let rows = [
        ("the first player wins", first),
        ("the second player wins", second),
        ("a draw", draw),
        ("a refusal", refusal),
    ];
    let row = |(event, line): (&str, &Option<String>)| {
        format!("  {event:<24}{}\n", line.as_deref().unwrap_or("(nothing was seen)"))
    };
    let opening = opening_prompt
        .iter()
        .map(|line| format!("It chooses at random who begins. The games that were tested begin with:\n  {line}\n"));
    format!("What it prints:\n{}{}\n", rows.map(row).concat(), String::from_iter(opening))
}

fn indented(lines: impl IntoIterator<Item = String>) -> String {
    lines.into_iter().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect()
}

/// With semicolons between them.
fn wrapped(items: impl ExactSizeIterator<Item = String>) -> Vec<String> {
    let (count, mut lines) = (items.len(), vec![String::new()]);
    for (place, item) in items.enumerate() {
        let item = format!("{item}{}", if place + 1 < count { "; " } else { "" });
        match lines.last_mut().filter(|line| line.len() + item.len() < WIDTH) {
            Some(line) => *line += &item,
            None => lines.push(item),
        }
    }
    lines
}

/// What to type into a console game, then `middle`, and what the game has printed last.
fn session(keys: &[String], output: &[String], middle: &[String]) -> Vec<String> {
    let keys = wrapped(keys.iter().map(|line| if line.is_empty() { "(Enter)".to_owned() } else { printable(line) }));
    let mut lines = vec!["Type these lines:".to_owned()];
    lines.extend(keys.into_iter().map(|line| format!("  {line}")).chain(middle.iter().cloned()));
    lines.push(if output.is_empty() { "None of its output has arrived." } else { "Its last lines:" }.to_owned());
    lines.extend(output.iter().map(|line| format!("| {line}")));
    lines
}

fn details(finding: &Finding) -> String {
    let Some(ConsoleEvidence { keys, board, output }) = &finding.console else { return replies(finding) };
    let mut middle = vec!["The board should then be this, where X has moved first:".to_owned()];
    middle.extend(board.iter().map(|row| format!(" {row}")));
    middle
        .extend([format!("Expected: {}", finding.expected.concat()), format!("Actual:   {}", finding.actual.concat())]);
    indented(session(keys, &[&output[..], &finding.stderr].concat(), &middle))
}

/// The script, and the two replies to its last command side by side.
fn replies(Finding { script, expected, actual, fault, stderr, ignored, .. }: &Finding) -> String {
    let mut lines = wrapped(script.iter().cloned());
    let width = expected.iter().map(|line| line.width()).fold("Expected".len(), usize::max);
    lines.extend([String::new(), format!("  {:<width$}    Actual", "Expected")]);
    for place in 0..expected.len().max(actual.len()) {
        let [expected, shown] = [expected, actual].map(|lines| lines.get(place).map(String::as_str));
        let mark = if expected == shown { ' ' } else { '>' };
        let shown = shown.unwrap_or(if place == actual.len() { "(no more output)" } else { "" });
        lines.push(format!("{mark} {:<width$}    {shown}", expected.unwrap_or_default()));
    }
    lines.extend(fault.iter().flat_map(|fault| [String::new(), format!("I{}.", &fault[1..])]));
    lines.extend(stderr.iter().map(|line| format!("| {line}")));
    if !ignored.is_empty() {
        lines.extend([String::new(), IGNORED_LINES.to_owned()]);
        lines.extend(ignored.iter().map(|line| format!("| {line}")));
    }
    indented(lines)
}
