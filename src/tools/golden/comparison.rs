//! Compares the output with a golden file as it is produced, and shows the first difference.

use std::collections::VecDeque;
use std::io;

use super::expectation::Expectation;
use super::failure::Failure;
use super::lenient_match::json_cause;
use crate::engine::text::{quoted, shortened};

const CONTEXT_LINES: usize = 3;
/// How many lines of each side are diffed, from the first difference on.
const WINDOW_LINES: usize = 40;
const SHOWN_WIDTH: usize = 2000;

/// The command that printed a line.
#[derive(Clone, Debug, Default)]
pub struct ScriptLine {
    pub line: u64,
    pub command: String,
    /// Whether a later command may have printed it instead.
    pub or_later: bool,
}

impl ScriptLine {
    pub fn quoted(&self) -> String {
        quoted(&self.command) + if self.or_later { " or a later command" } else { "" }
    }
}

struct Difference {
    origin: ScriptLine,
    expected: Vec<String>,
    actual: Vec<String>,
}

pub struct OutputComparison {
    expectation: Expectation,
    golden_line: u64,
    /// The last lines that agreed: none until the first text has been compared.
    agreed: VecDeque<String>,
    difference: Option<Difference>,
}

impl OutputComparison {
    pub fn new(expectation: Expectation) -> Self {
        Self { expectation, golden_line: 0, agreed: VecDeque::new(), difference: None }
    }

    pub fn feed(&mut self, reply: &[u8], origin: &ScriptLine) -> io::Result<()> {
        for line in String::from_utf8_lossy(reply).split_inclusive('\n') {
            let actual = self.expectation.comparable(line);
            match &mut self.difference {
                Some(difference) if difference.actual.len() < WINDOW_LINES => difference.actual.push(actual.to_owned()),
                Some(_) => break,
                None if actual.is_empty() && self.agreed.is_empty() => {}
                None => self.compare(actual, origin)?,
            }
        }
        Ok(())
    }

    /// The first difference, if there was one. `last` is the script's last command.
    pub fn finish(mut self, golden_name: &str, last: &ScriptLine) -> io::Result<Option<Failure>> {
        if self.difference.is_none()
            && let Some(surplus) = self.next_expected(true)?
        {
            self.difference = Some(Difference { origin: last.clone(), expected: vec![surplus], actual: Vec::new() });
        }
        let Some(mut difference) = self.difference.take() else { return Ok(None) };
        while difference.expected.len() < WINDOW_LINES
            && let Some(line) = self.expectation.next_line()?
        {
            difference.expected.push(line);
        }
        let place = format!("{golden_name}:{}", self.golden_line);
        let command = difference.origin.quoted();
        let summary = match (difference.expected.first(), difference.actual.first()) {
            (None, _) => format!("the reply to {command} goes on past the end of {golden_name}"),
            (_, None) if last.line == 0 => format!("the script has no command, but {place} expects output"),
            (_, None) => format!("the output ends after {command}, but {place} goes on"),
            (Some(expected), Some(actual)) => {
                let in_json = json_cause(expected, actual).map(|cause| format!(": {cause}"));
                let cause = in_json.as_deref().unwrap_or_else(|| likely_cause(expected, actual));
                format!("the reply to {command} differs from {place}{cause}")
            }
        };
        let line = Some(difference.origin.line).filter(|&line| line > 0);
        Ok(Some(Failure { line, summary, evidence: self.diff(difference) }))
    }

    fn compare(&mut self, actual: &str, origin: &ScriptLine) -> io::Result<()> {
        match self.next_expected(self.agreed.is_empty())? {
            Some(expected) if self.expectation.agrees(&expected, actual) => {
                if self.agreed.len() == CONTEXT_LINES {
                    self.agreed.pop_front();
                }
                self.agreed.push_back(expected);
            }
            // Empty lines at the end do not count. An exact line is never empty, as it keeps its end.
            None if actual.is_empty() => {}
            expected => {
                let (expected, actual) = (Vec::from_iter(expected), vec![actual.to_owned()]);
                self.difference = Some(Difference { origin: origin.clone(), expected, actual });
            }
        }
        Ok(())
    }

    /// Exact lines keep their line ends, so none of them is ever skipped as empty.
    fn next_expected(&mut self, skips_empty: bool) -> io::Result<Option<String>> {
        loop {
            self.golden_line += 1;
            match self.expectation.next_line()? {
                Some(line) if line.is_empty() && skips_empty => {}
                line => return Ok(line),
            }
        }
    }

    fn diff(&self, Difference { expected, mut actual, .. }: Difference) -> Vec<String> {
        // Lines that differ only in what is ignored must not show as changes.
        for (expected, actual) in expected.iter().zip(&mut actual) {
            if self.expectation.agrees(expected, actual) {
                actual.clone_from(expected);
            }
        }
        let marked = |change| match change {
            diff::Result::Left(line) => ('-', line),
            diff::Result::Both(line, _) => (' ', line),
            diff::Result::Right(line) => ('+', line),
        };
        let mut changes: Vec<(char, &String)> = diff::slice(&expected, &actual).into_iter().map(marked).collect();
        let last_change = changes.iter().rposition(|&(mark, _)| mark != ' ').unwrap_or(0);
        changes.truncate(last_change + 1 + CONTEXT_LINES);
        // Exact lines show their ends as `\n` or `\r\n`, which makes trailing spaces visible too.
        let show = |mark: char, line: &str| format!("{mark}{}", shortened(line, SHOWN_WIDTH));
        let mut lines = vec!["--- golden".to_owned(), "+++ output".to_owned()];
        lines.extend(self.agreed.iter().map(|line| show(' ', line)));
        lines.extend(changes.iter().map(|&(mark, line)| show(mark, line)));
        lines
    }
}

fn likely_cause(expected: &str, actual: &str) -> &'static str {
    if expected.trim().is_empty() && !actual.trim().is_empty() {
        ": the golden file has an empty line there"
    } else if actual.trim().is_empty() && !expected.trim().is_empty() {
        ": the golden file lacks an empty line there"
    } else if expected.trim_end() == actual.trim_end() {
        " in the white space at the end of the line"
    } else if expected.trim() == actual.trim() {
        ": the golden file is indented there"
    } else if actual.contains('\0') && !expected.contains('\0') {
        ": the output holds NUL bytes, as UTF-16 does"
    } else if expected.trim_start_matches('\u{feff}') == actual.trim_start_matches('\u{feff}') {
        " in a byte-order mark"
    } else if expected.contains('\0') {
        ": the golden file holds NUL bytes; save it as UTF-8"
    } else {
        ""
    }
}
