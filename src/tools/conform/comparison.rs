//! Holds a program's output against inarow's replies. The output has no frames, so it is compared line by line.

use std::sync::LazyLock;

use super::reference::{Reply, play, verb};
use crate::engine::game::{Player, Refusal, Status};
use crate::engine::text::shortened;
use crate::tools::golden::lines_agree;
use crate::tools::process::{Fault, Run};

const STATUSES: [Status; 4] = [Status::InProgress, Status::Won(Player::One), Status::Won(Player::Two), Status::Draw];
const REFUSALS: [Refusal; 6] = [
    Refusal::OutOfBounds,
    Refusal::Occupied,
    Refusal::ColumnFull,
    Refusal::Unreachable,
    Refusal::GameOver,
    Refusal::NothingToUndo,
];
/// Of a reply that goes on and on.
const MAX_SURPLUS_LINES: usize = 20;
const IGNORED_LINES_SHOWN: usize = 5;
const IGNORED_LINE_LEN: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Compare {
    All,
    /// Only the lines that are a status or a refusal.
    Status,
}

pub struct ReplyComparison {
    pub compare: Compare,
    /// The kinds of command whose replies end in a status in this program. It is learnt, if only statuses are compared.
    with_status: Vec<String>,
    /// A crash at the end of every input, which has been reported.
    pub excused: Option<Fault>,
    /// Whether it has been reported that it names the wrong winner.
    pub ignores_winner: bool,
}

/// The first command whose reply differs.
#[derive(Clone)]
pub struct Mismatch {
    pub place: usize,
    pub expected: Vec<String>,
    pub actual: Vec<String>,
    /// The first line that differs. Nothing if the output ends there.
    pub line: Option<String>,
    pub fault: Option<Fault>,
    pub stderr: Vec<String>,
    /// The last of the lines that were not compared, printable.
    pub ignored: Vec<String>,
}

struct ExpectedLine {
    place: usize,
    text: String,
    is_optional: bool,
}

impl Mismatch {
    pub fn claims_a_win(&self) -> bool {
        self.line.as_deref().is_some_and(is_win)
    }
}

fn is_win(line: &str) -> bool {
    Player::BOTH.into_iter().any(|side| line == Status::Won(side).as_str())
}

fn is_status_or_refusal(line: &str) -> bool {
    static WORDS: LazyLock<[String; 6]> = LazyLock::new(|| REFUSALS.map(|refusal| refusal.to_string()));
    is_status(line) || WORDS.iter().any(|refusal| refusal == line) || line.starts_with("Error: ")
}

fn is_status(line: &str) -> bool {
    STATUSES.iter().any(|status| status.as_str() == line)
}

/// Commands of one kind are all answered with a status, or none is.
pub fn kind<'a>(command: &'a str, reply: &Reply) -> &'a str {
    if reply.refusal.is_some() { "refused" } else { verb(command) }
}

impl ReplyComparison {
    pub fn new(compare: Compare) -> Self {
        Self { compare, with_status: vec!["status".to_owned()], excused: None, ignores_winner: false }
    }

    /// Learns whether the program answers the last command of `script` with a status. It must know that of the others.
    pub fn learn(&mut self, script: &[String], run: &Run) {
        let known = self.expected(script).iter().filter(|line| is_status(&line.text)).count();
        if self.actual(run).iter().filter(|line| is_status(line)).count() > known {
            self.with_status.extend(
                script.last().zip(play(script).0.last()).map(|(command, reply)| kind(command, reply).to_owned()),
            );
        }
    }

    pub fn mismatch(&self, script: &[String], run: &Run) -> Option<Mismatch> {
        let (expected, actual) = (self.expected(script), self.actual(run));
        let (mut place, mut start, mut next) = (0, 0, 0);
        let mut agrees = true;
        for (index, line) in expected.iter().enumerate() {
            if line.place != place {
                (place, start) = (line.place, next);
            }
            let due = || expected[index + 1..].iter().take_while(|later| later.text == line.text).count();
            if line.is_optional
                && actual[next..].iter().take_while(|later| self.agree(&line.text, later)).count() <= due()
            {
                continue;
            }
            agrees = actual.get(next).is_some_and(|actual| self.agree(&line.text, actual));
            if !agrees {
                break;
            }
            next += 1;
        }
        let fault = run.fault.filter(|&fault| Some(fault) != self.excused || (!agrees && next == actual.len()));
        if agrees && next == actual.len() && fault.is_none() {
            return None;
        } else if agrees && place + 1 < script.len() {
            (place, start) = (script.len() - 1, next);
        }
        let expected = Vec::from_iter(expected.into_iter().filter(|line| line.place == place).map(|line| line.text));
        let shown = actual[start..].iter().take(expected.len() + MAX_SURPLUS_LINES).cloned().collect();
        let stderr = if fault.is_some() { run.stderr.clone() } else { Vec::new() };
        let (line, ignored) = (actual.get(next).cloned(), self.ignored(run));
        Some(Mismatch { place, expected, actual: shown, line, fault, stderr, ignored })
    }

    fn agree(&self, expected: &str, actual: &str) -> bool {
        lines_agree(expected, actual) || (self.ignores_winner && is_win(expected) && is_win(actual))
    }

    /// Only lines with a word, as one of those may be a status or a refusal that is misspelt.
    fn ignored(&self, run: &Run) -> Vec<String> {
        let (text, mut sample) = (String::from_utf8_lossy(&run.stdout), Vec::new());
        let has_word = |line: &str| line.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() > 2);
        for line in text.lines().rev().map(str::trim).filter(|line| has_word(line) && !is_status_or_refusal(line)) {
            let line = shortened(line, IGNORED_LINE_LEN);
            if self.compare == Compare::All || sample.len() == IGNORED_LINES_SHOWN {
                break;
            } else if !sample.contains(&line) {
                sample.insert(0, line);
            }
        }
        sample
    }

    fn expected(&self, script: &[String]) -> Vec<ExpectedLine> {
        let (replies, mut lines) = (play(script).0, Vec::new());
        for (place, (command, reply)) in script.iter().zip(&replies).enumerate() {
            let mut add = |text: &str, is_optional: bool| {
                lines.push(ExpectedLine { place, text: text.trim_end().to_owned(), is_optional })
            };
            if self.compare == Compare::All || reply.refusal.is_some() {
                reply.text.lines().for_each(|line| add(line, false));
            }
            let has_status = self.with_status.iter().any(|known| known == kind(command, reply));
            // Many programs announce the result, though they print no status after other moves.
            let may_announce = reply.refusal.is_none()
                && reply.status != Status::InProgress
                && ["move", "place", "position"].contains(&verb(command));
            if self.compare == Compare::Status && (has_status || may_announce) {
                add(reply.status.as_str(), !has_status);
            }
        }
        lines.into_iter().skip_while(|line| line.text.is_empty()).collect()
    }

    /// As in a golden test, blanks at the end of a line do not count, nor do empty lines at either end.
    fn actual(&self, run: &Run) -> Vec<String> {
        // A program that is ended may be cut off in the middle of a line.
        let whole = run.fault.map_or(run.stdout.len(), |_| memchr::memrchr(b'\n', &run.stdout).unwrap_or(0));
        let text = String::from_utf8_lossy(&run.stdout[..whole]);
        let lines = text.trim_end().lines().map(str::trim_end).skip_while(|line| line.is_empty());
        if self.compare == Compare::All {
            return lines.map(str::to_owned).collect();
        }
        lines.map(str::trim_start).filter(|line| is_status_or_refusal(line)).map(str::to_owned).collect()
    }
}
