//! Plays one game on a console program, in a fresh process.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Console;
use super::keys::Keys;
use super::names::Opening;
use super::screen::{Prompts, plain_lines};
use crate::engine::parallel::map_in_order;
use crate::tools::golden::Referee;
use crate::tools::process::{Fault, RunError, RunLimits, TypedRun, Typing};

/// Of a program that gets all its input at once, and may spin at the end of it.
const MAX_PIPED_OUTPUT: usize = 1 << 20;
/// So often a program is started in the hope that the wanted player begins.
const MAX_STARTS: usize = 30;

/// When a program takes the next try after a refused move.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Retry {
    AfterTheWholeMove,
    /// With several prompts for a move, it may refuse a number that is off the board at once.
    FromTheFirstPrompt,
    AtTheSamePrompt,
    /// It may wait for Enter.
    AfterAnEmptyLine,
    AfterAnyLine,
}

pub struct Driver<'a> {
    pub referee: &'a Referee,
    pub console: Console,
    /// Whether it gets all its input at once. That suits one which reads ahead of its answers.
    pub is_piped: bool,
    pub prompts: Prompts,
    pub opening: Opening,
    pub runs: &'a AtomicUsize,
}

/// The lines of one game.
#[derive(Clone)]
pub struct Input {
    pub lines: Vec<String>,
    /// How many of them there are up to the end of each key.
    ends: Vec<usize>,
}

pub struct Transcript {
    pub lines: Vec<String>,
    /// The lines as they were when the filler began. Nothing if it holds its output back.
    pub before_filler: Option<Vec<String>>,
    /// How many of the keys it has begun to read.
    pub keys_read: usize,
    /// Whether it has read on after the last key.
    pub reads_on: bool,
    /// Whether it has ended by itself.
    pub has_exited: bool,
    pub fault: Option<Fault>,
    pub stderr: Vec<String>,
}

impl<'a> Driver<'a> {
    pub fn new(referee: &'a Referee, console: Console, runs: &'a AtomicUsize) -> Self {
        Self { referee, console, is_piped: false, prompts: Prompts::default(), opening: Opening::default(), runs }
    }

    pub fn input(&self, keys: &Keys, retry: Retry) -> Input {
        let (Console { template, answers, .. }, mut answered) = (&self.console, 0);
        let mut input = Input { lines: answers.clone(), ends: Vec::new() };
        let is_prompt = matches!(retry, Retry::FromTheFirstPrompt | Retry::AtTheSamePrompt);
        for (place, (&key, refusal)) in keys.keys.iter().zip(keys.refusals()).enumerate() {
            let lines = template.lines(keys.rules, key);
            let flaw = template.flaw(keys.rules, key).map(|(line, _)| line).filter(|_| is_prompt);
            input.lines.extend(lines.into_iter().take(flaw.map_or(usize::MAX, |line| line + 1)).skip(answered));
            input.lines.extend(match (refusal.and(keys.keys.get(place + 1)), retry) {
                (Some(_), Retry::AfterAnEmptyLine) => Some(String::new()),
                (Some(&next), Retry::AfterAnyLine) => template.lines(keys.rules, next).into_iter().next(),
                _ => None,
            });
            input.ends.push(input.lines.len());
            answered = flaw.filter(|_| retry == Retry::AtTheSamePrompt).unwrap_or(0);
        }
        input
    }

    pub fn play(&self, keys: &Keys) -> Result<Transcript, RunError> {
        self.enter(keys, &self.input(keys, Retry::AfterTheWholeMove), &|_| false)
    }

    pub fn play_all(&self, games: &[Keys], jobs: usize) -> Result<Vec<Transcript>, RunError> {
        let mut transcripts = Vec::new();
        map_in_order(games, jobs, |keys| self.play(keys), |played| played.map(|played| transcripts.push(played)))?;
        Ok(transcripts)
    }

    /// Once `is_done` with its lines, a program that pauses is not waited for.
    pub fn enter(
        &self,
        keys: &Keys,
        input: &Input,
        is_done: &(dyn Fn(&[String]) -> bool + Sync),
    ) -> Result<Transcript, RunError> {
        let filler = self.console.template.filler(keys.rules);
        let is_done = |output: &[u8]| is_done(&self.lines(output));
        let typing = Typing { lines: &input.lines, filler: &filler, time: self.referee.time, is_done: &is_done };
        let mut transcript = self.transcript(input, self.run(&typing)?);
        for _ in 1..MAX_STARTS {
            if self.opening.fits(&transcript.lines) {
                break;
            }
            transcript = self.transcript(input, self.run(&typing)?);
        }
        Ok(transcript)
    }

    fn run(&self, typing: &Typing<'_>) -> Result<TypedRun, RunError> {
        self.runs.fetch_add(1, Relaxed);
        if !self.is_piped {
            return self.referee.program.type_into(typing);
        }
        let limits = RunLimits { time: typing.time, bytes: MAX_PIPED_OUTPUT };
        let run = self.referee.run(typing.lines.iter().chain(typing.filler), limits)?.0;
        Ok(TypedRun { has_exited: run.fault.is_none(), run, lines_read: typing.lines.len() + 1, offsets: Vec::new() })
    }

    fn lines(&self, output: &[u8]) -> Vec<String> {
        self.prompts.split(plain_lines(output))
    }

    fn transcript(&self, input: &Input, TypedRun { run, lines_read, has_exited, offsets }: TypedRun) -> Transcript {
        let (count, mut lines) = (input.lines.len(), self.lines(&run.stdout));
        // It may have been stopped in the middle of a word.
        if let Some(last) = lines.last_mut().filter(|_| !has_exited && !run.stdout.ends_with(b"\n")) {
            last.truncate(last.trim_end_matches(char::is_alphanumeric).len());
        }
        let (reads_on, last_key) = (lines_read > count, input.ends.iter().nth_back(1).map_or(0, |&end| end));
        let before_filler = match offsets.get(count) {
            _ if !reads_on => Some(lines.clone()),
            Some(&end) if run.stdout[offsets[last_key]..end].iter().any(u8::is_ascii_whitespace) => {
                Some(self.lines(&run.stdout[..end]))
            }
            _ => None,
        };
        let starts = [self.console.answers.len()].into_iter().chain(input.ends.iter().copied()).take(input.ends.len());
        let keys_read = starts.filter(|&start| start < lines_read).count();
        Transcript { lines, before_filler, keys_read, reads_on, has_exited, fault: run.fault, stderr: run.stderr }
    }
}
