//! One run of a program that gets its input as a person gives it: a line at a time, once it has read the one before.
//! Many programs lose the lines that arrive early, such as those that make a new `Scanner` for each move.

use std::time::{Duration, Instant};

use super::platform::Process;
use super::run::Capture;
use super::{ExitStatus, Fault, Program, Run, RunError};

/// No system tells when a pipe has been read, so it is asked this often.
const TICK: Duration = Duration::from_micros(400);
/// A program may look for more input just after it has read a line. Where the system does not tell when it is idle,
/// it gets the first of these times for that. A program that is never idle gets the second.
const SETTLING: [Duration; 2] = [Duration::from_millis(5), Duration::from_millis(100)];
/// A program that reads on after the last line, and has said all that is wanted, is left once it has been quiet for this long.
const QUIET: Duration = Duration::from_millis(10);
/// The same for one that neither reads nor exits.
const LONG_QUIET: Duration = Duration::from_millis(150);
/// How long a program that flushes gets to answer the filler, before it is given more.
const FIRST_REPLY: Duration = Duration::from_millis(500);
/// Of output, since the last line was read.
const MAX_REPLY: usize = 1 << 20;
const MAX_OUTPUT: usize = 8 << 20;
/// So many rounds of filler come to about a thousand lines, whose prompts overflow any buffer.
const FILLER_ROUNDS: usize = 11;

pub struct Typing<'a> {
    pub lines: &'a [String],
    /// What is typed after those, until it is certain that the replies to them have arrived. So a program need not
    /// flush, and seldom meets the end of its input, at which it may do anything.
    pub filler: &'a [String],
    /// For each line.
    pub time: Duration,
    /// Whether this output is all that is wanted.
    pub is_done: &'a (dyn Fn(&[u8]) -> bool + Sync),
}

pub struct TypedRun {
    pub run: Run,
    /// How many of the lines it has read. One more if it has read filler too.
    pub lines_read: usize,
    /// Whether it has ended by itself.
    pub has_exited: bool,
    /// How much output had arrived when each line was typed, and then the filler.
    pub offsets: Vec<usize>,
}

/// Why nothing more is typed.
enum End {
    Exit(ExitStatus),
    Fault(Fault),
    Done,
}

struct Session<'a> {
    typing: &'a Typing<'a>,
    process: Process,
    capture: Capture,
    offsets: Vec<usize>,
    lines_read: usize,
    /// In its output, since it read the first line.
    longest_pause: Duration,
}

impl Program {
    /// No process of it is left afterwards.
    pub fn type_into(&self, typing: &Typing<'_>) -> Result<TypedRun, RunError> {
        let process = self.spawn(Process::spawn_watched)?;
        let (offsets, lines_read, longest_pause) = Default::default();
        let mut session = Session { typing, process, capture: Capture::new(), offsets, lines_read, longest_pause };
        let end = session.type_all()?;
        let fault = match end {
            End::Exit(status) => Fault::of(status),
            End::Fault(fault) => Some(fault),
            End::Done => None,
        };
        let Session { capture, offsets, lines_read, .. } = session;
        Ok(TypedRun { run: capture.finish(self, fault), lines_read, has_exited: matches!(end, End::Exit(_)), offsets })
    }
}

/// A command that clears the screen prints no space and no line break.
fn has_text(output: &[u8]) -> bool {
    output.iter().any(u8::is_ascii_whitespace)
}

impl Session<'_> {
    fn type_all(&mut self) -> Result<End, RunError> {
        let filler = String::from_iter(self.typing.filler.iter().map(|line| format!("{line}\n")));
        for line in self.typing.lines.iter().chain(self.typing.filler) {
            self.offsets.push(self.capture.stdout.len());
            if let Some(end) = self.enter(&format!("{line}\n"))? {
                return Ok(end);
            }
        }
        // It has read filler, so any text from now on comes after the replies.
        let start = self.capture.stdout.len();
        for round in 0..FILLER_ROUNDS {
            if let Some(end) = self.enter(&filler.repeat(1 << round.saturating_sub(1)))? {
                return Ok(end);
            }
            // More filler would only lengthen the queue of one that flushes, but is behind with its replies.
            if round == 0
                && has_text(&self.capture.stdout[..self.offsets.get(1).copied().unwrap_or(0)])
                && let Some(end) =
                    self.wait(|session, waited| has_text(&session.capture.stdout[start..]) || waited >= FIRST_REPLY)?
            {
                return Ok(end);
            }
            if has_text(&self.capture.stdout[start..]) {
                let patience = if (self.typing.is_done)(&self.capture.stdout) { QUIET } else { 3 * QUIET };
                // One that queues its input may still be far behind with its replies.
                let end = self.wait(|session, waited| {
                    let patience = patience.max(2 * session.longest_pause).min(session.typing.time / 2);
                    waited.min(session.capture.quiet()) >= patience && session.has_settled(waited)
                })?;
                return Ok(end.unwrap_or(End::Done));
            }
        }
        self.process.close_input();
        Ok(self.wait(|_, _| false)?.unwrap_or(End::Done))
    }

    /// Types `text`, and waits until the program is ready for more.
    fn enter(&mut self, text: &str) -> Result<Option<End>, RunError> {
        let mut unsent = text.as_bytes();
        let end = self.wait(|session, _| {
            if !unsent.is_empty() {
                unsent = &unsent[session.process.write(unsent)..];
            }
            unsent.is_empty() && !session.process.has_unread_input()
        })?;
        if !self.process.has_unread_input() {
            self.lines_read = (self.lines_read + 1).min(self.typing.lines.len() + 1);
        }
        if end.is_some() {
            return Ok(end);
        }
        self.wait(|session, waited| session.has_settled(waited))
    }

    fn has_settled(&self, waited: Duration) -> bool {
        match self.process.handle().is_runnable() {
            Some(is_runnable) => !is_runnable || waited >= SETTLING[1],
            None => waited >= SETTLING[0],
        }
    }

    /// Collects output until `is_ready`, which is told how long that has taken.
    fn wait(&mut self, mut is_ready: impl FnMut(&mut Self, Duration) -> bool) -> Result<Option<End>, RunError> {
        let (started, start, mut judged) = (Instant::now(), self.capture.stdout.len(), None);
        loop {
            // These are asked first, so that all that it wrote before is read below.
            let (status, is_ready) = (self.process.exit_status(), is_ready(self, started.elapsed()));
            let limit = if status.is_some() || is_ready { Duration::ZERO } else { TICK };
            let (before, pause) = (self.capture.stdout.len(), self.capture.quiet());
            let has_output = self.capture.receive(&mut self.process, limit, false)?;
            let length = self.capture.stdout.len();
            if length > before && before > 0 && self.lines_read > 0 {
                self.longest_pause = self.longest_pause.max(pause);
            }
            let is_idle =
                self.lines_read >= self.typing.lines.len() && self.capture.quiet().min(started.elapsed()) >= LONG_QUIET;
            return Ok(match status {
                _ if length - start > MAX_REPLY || length > MAX_OUTPUT => Some(End::Fault(Fault::Flood(MAX_REPLY))),
                Some(status) if !has_output => Some(End::Exit(status)),
                None if is_ready => None,
                _ if started.elapsed() >= self.typing.time => Some(End::Fault(Fault::Hang(self.typing.time))),
                None if is_idle
                    && judged.replace(length) != Some(length)
                    && (self.typing.is_done)(&self.capture.stdout) =>
                {
                    Some(End::Done)
                }
                _ => continue,
            });
        }
    }
}
