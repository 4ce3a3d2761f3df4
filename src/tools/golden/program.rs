//! A user's own referee, and which part of its output answers which command.

use std::collections::{BTreeSet, VecDeque};
use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use encoding_rs::UTF_8;

use super::failure::Failure;
use super::lenient_match::lines_agree;
use super::statement::Statement;
use crate::engine::protocol::{Session, Step};
use crate::engine::text::LineReader;
use crate::tools::process::{Program, Run, RunError, RunLimits};

const MAX_OUTPUT: usize = 64 << 20;
/// Of a script's beginnings, which are run to find where the replies with assertions end.
const MAX_EXTRA_RUNS: usize = 200;

pub struct Referee {
    pub name: String,
    pub command: String,
    pub program: Program,
    /// For each run.
    pub time: Duration,
}

/// What a script's line has brought.
pub struct Answer {
    pub step: Step,
    /// In UTF-8.
    pub text: Vec<u8>,
    /// The same as a program has printed it, in its own encoding.
    pub printed: Option<Vec<u8>>,
    /// Whether the text may hold the replies to later commands too.
    pub has_later: bool,
}

struct ScriptCommand {
    step: Step,
    /// As it is sent, and inarow's own reply.
    line: String,
    reference: String,
    has_assertion: bool,
}

impl Referee {
    /// Its stdout is decoded as any other text is. The bytes that it has printed come second.
    pub fn run(
        &self,
        commands: impl Iterator<Item: AsRef<str>>,
        limits: RunLimits,
    ) -> Result<(Run, Vec<u8>), RunError> {
        let input = commands.fold(String::new(), |input, command| input + command.as_ref() + "\n");
        let mut run = self.program.run(input.as_bytes(), limits)?;
        let text = UTF_8.decode(&run.stdout).0.into_owned();
        let printed = std::mem::replace(&mut run.stdout, text.into_bytes());
        Ok((run, printed))
    }

    /// An answer for each command of the script, up to `quit`. `reference` tells how long the replies should be.
    pub(super) fn answer(
        &self,
        script: &Path,
        reference: Session<Vec<u8>>,
    ) -> Result<Result<VecDeque<Answer>, Failure>, RunError> {
        let commands = match read_commands(script, reference) {
            Ok(commands) => commands,
            Err(error) => return Ok(Err(Failure::io("read", script, &error))),
        };
        // A program need not know `quit`, unless it knows a format that answers it.
        let run_first = |count: usize| {
            let sent =
                commands[..count].iter().filter(|command| command.step != Step::Quit || !command.reference.is_empty());
            self.run(sent.map(|command| &command.line), RunLimits { time: self.time, bytes: MAX_OUTPUT })
        };
        let (run, printed) = run_first(commands.len())?;
        if let Some(fault) = run.fault {
            return Ok(Err(Failure { line: None, summary: fault.to_string(), evidence: run.last_lines() }));
        }
        let (mut ends, agrees) = ends_by_reference(&commands, &run.stdout);
        let is_needed = |&place: &usize| commands[place..place + 2].iter().any(|command| command.has_assertion);
        // A run that ended between a search and its `stop` would let the search go on.
        let with_stop = |place: usize| place + usize::from(commands[place + 1].line.eq_ignore_ascii_case("stop"));
        let needed = (0..commands.len().saturating_sub(1)).filter(is_needed).filter(|_| !agrees);
        let needed = BTreeSet::from_iter(needed.map(with_stop));
        if needed.len() > MAX_EXTRA_RUNS {
            let summary = format!(
                "its output differs from inarow's, so each assertion needs runs of its own, and that would take more than {MAX_EXTRA_RUNS}; split the script, or use a golden file"
            );
            return Ok(Err(Failure::plain(summary)));
        }
        for place in needed {
            let shared = run_first(place + 1)?.0.stdout.iter().zip(&run.stdout).take_while(|(a, b)| a == b).count();
            let end = memchr::memrchr(b'\n', &run.stdout[..shared]).map_or(0, |last| last + 1);
            ends[..place].iter_mut().flatten().for_each(|earlier| *earlier = end.min(*earlier));
            ends[place] = Some(end);
        }
        Ok(Ok(cut(commands, &ends, &run.stdout, &printed)))
    }
}

fn read_commands(script: &Path, mut reference: Session<Vec<u8>>) -> io::Result<Vec<ScriptCommand>> {
    let (mut lines, mut commands) = (LineReader::new(File::open(script)?), Vec::<ScriptCommand>::new());
    while commands.last().is_none_or(|last| last.step != Step::Quit)
        && let Some((statement, step)) = reference.answer_next(&mut lines, Statement::of)?
    {
        if step != Step::Skipped {
            let reference = String::from_utf8_lossy(&std::mem::take(reference.output())).into_owned();
            commands.push(ScriptCommand { step, line: statement.command, reference, has_assertion: false });
        }
        if let Some(last) = commands.last_mut() {
            last.has_assertion |= statement.assertion.is_some();
        }
    }
    Ok(commands)
}

/// Where each reply ends if it has as many lines as inarow's, up to the first that differs, and whether none does.
fn ends_by_reference(commands: &[ScriptCommand], output: &[u8]) -> (Vec<Option<usize>>, bool) {
    let (mut lines, mut end, mut agrees) = (output.split_inclusive(|&byte| byte == b'\n'), 0, true);
    let mut end_of = |command: &ScriptCommand| {
        for expected in command.reference.lines() {
            let line = lines.next().inspect(|line| end += line.len()).map(String::from_utf8_lossy);
            agrees &= line.is_some_and(|line| lines_agree(expected.trim_end(), line.trim_end()));
        }
        (end, agrees)
    };
    let mut goes_on = true;
    let ends = Vec::from_iter(commands.iter().map(|command| {
        goes_on.then(|| end_of(command)).map(|(end, agrees)| {
            goes_on = agrees;
            end
        })
    }));
    (ends, agrees && end == output.len())
}

/// A command whose reply has no known end gets all up to the next known one.
fn cut(commands: Vec<ScriptCommand>, ends: &[Option<usize>], output: &[u8], printed: &[u8]) -> VecDeque<Answer> {
    let (mut answers, mut start, last) = (VecDeque::new(), 0, commands.len().saturating_sub(1));
    let mut known = (0..last).filter_map(|place| Some((place, ends[place]?))).peekable();
    let mut printed_lines = printed.split_inclusive(|&byte| byte == b'\n');
    for (place, ScriptCommand { step, .. }) in commands.into_iter().enumerate() {
        known.next_if(|&(known, _)| known < place);
        let (owner, end) = known.peek().copied().unwrap_or((last, output.len()));
        let text = output[start..end.max(start)].to_vec();
        let lines = if place == last { usize::MAX } else { text.split_inclusive(|&byte| byte == b'\n').count() };
        let printed = Some(printed_lines.by_ref().take(lines).flatten().copied().collect());
        answers.push_back(Answer { step, text, printed, has_later: owner > place });
        start = end.max(start);
    }
    answers
}
