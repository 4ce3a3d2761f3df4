//! One whole run of a program: all of its input, and then all of its output. So it need not flush.

use std::io;
use std::time::{Duration, Instant};

use super::platform::Process;
use super::{ExitStatus, Invocation, OutputTail, Program, SpawnError, Stream};
use crate::engine::text::{LineBuffer, MAX_LINE};

const CHUNK: usize = 64 * 1024;
/// A process that has exited is noticed this soon, though a child of it may hold its pipes open.
const TICK: Duration = Duration::from_millis(5);

#[derive(Clone, Copy)]
pub struct RunLimits {
    pub time: Duration,
    /// Of stdout.
    pub bytes: usize,
}

/// How a run has gone wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    #[error("it crashed: it exited with status {0}")]
    Status(i32),
    #[error("it crashed: it was ended by signal {0}")]
    Signal(i32),
    #[error("it hangs: it was still running after {} ms", .0.as_millis())]
    Hang(Duration),
    #[error("it floods its output: it printed more than {} MB", .0 >> 20)]
    Flood(usize),
}

pub struct Run {
    pub stdout: Vec<u8>,
    /// The last lines of stderr, printable.
    pub stderr: Vec<String>,
    pub fault: Option<Fault>,
    /// How long after its start it last wrote to stdout.
    pub last_output: Duration,
}

#[derive(Debug, thiserror::Error)]
pub enum RunError {
    #[error("it cannot start: {0}")]
    Start(String),
    #[error("this machine cannot run the program")]
    Host(#[from] io::Error),
}

/// What a process has printed so far.
pub(super) struct Capture {
    pub stdout: Vec<u8>,
    errors: LineBuffer,
    tail: OutputTail,
    chunk: Vec<u8>,
    started: Instant,
    last_output: Duration,
}

impl Fault {
    pub(super) fn of(status: ExitStatus) -> Option<Self> {
        match status {
            ExitStatus::Exited(status) => (status != 0).then_some(Self::Status(status)),
            ExitStatus::Signalled(signal) => Some(Self::Signal(signal)),
        }
    }
}

impl Capture {
    pub fn new() -> Self {
        let (stdout, tail, last_output) = Default::default();
        Self {
            stdout,
            errors: LineBuffer::new(MAX_LINE),
            tail,
            chunk: vec![0; CHUNK],
            started: Instant::now(),
            last_output,
        }
    }

    /// Waits as `Process::wait` does, and reads a piece of each stream. Returns whether there was any.
    pub fn receive(&mut self, process: &mut Process, limit: Duration, wants_room: bool) -> io::Result<bool> {
        let [has_output, has_errors] = process.wait(limit, wants_room)?;
        if has_output && let Some(length) = process.read(Stream::Stdout, &mut self.chunk) {
            self.stdout.extend_from_slice(&self.chunk[..length]);
            self.last_output = self.started.elapsed();
        }
        if has_errors {
            let length = process.read(Stream::Stderr, &mut self.chunk);
            self.errors.push(&self.chunk[..length.unwrap_or(0)]);
            while let Some(line) = self.errors.pop() {
                self.tail.push(line.bytes);
            }
        }
        Ok(has_output || has_errors)
    }

    /// For how long stdout has been.
    pub fn quiet(&self) -> Duration {
        self.started.elapsed() - self.last_output
    }

    pub fn finish(mut self, program: &Program, fault: Option<Fault>) -> Run {
        self.errors.close();
        self.errors.pop().inspect(|line| self.tail.push(line.bytes));
        let advice = fault.and_then(|_| program.shell_advice().or_else(|| program.crlf_advice()));
        Run {
            stdout: self.stdout,
            stderr: self.tail.take().chain(advice).collect(),
            fault,
            last_output: self.last_output,
        }
    }
}

impl Program {
    /// No process of it is left afterwards.
    pub fn run(&self, mut input: &[u8], limits: RunLimits) -> Result<Run, RunError> {
        let (mut process, mut capture) = (self.spawn(|invocation| Process::spawn(invocation, None))?, Capture::new());
        let fault = loop {
            if !input.is_empty() {
                input = &input[process.write(input)..];
            }
            let is_writing = !input.is_empty() || process.is_writing();
            if !is_writing {
                process.close_input();
            }
            // It is asked first, so that all that it wrote before its end is read below.
            let status = process.exit_status();
            let is_ending = process.has_closed(Stream::Stdout);
            let wait = if status.is_some() {
                Duration::ZERO
            } else if is_ending {
                TICK / 20
            } else {
                TICK
            };
            let has_output = capture.receive(&mut process, wait, is_writing)?;
            match status.filter(|_| !has_output) {
                _ if capture.stdout.len() > limits.bytes => break Some(Fault::Flood(limits.bytes)),
                Some(status) => break Fault::of(status),
                None if capture.started.elapsed() >= limits.time => break Some(Fault::Hang(limits.time)),
                None => {}
            }
        };
        Ok(capture.finish(self, fault))
    }

    pub(super) fn spawn(&self, start: fn(&Invocation) -> Result<Process, SpawnError>) -> Result<Process, RunError> {
        if let Some(flaw) = &self.flaw {
            return Err(RunError::Start(flaw.clone()));
        }
        start(&self.invocation).map_err(|error| match error {
            SpawnError::Host(error) => RunError::Host(error),
            SpawnError::Program(error) => {
                let advice = self.shell_advice().or_else(|| self.crlf_advice());
                RunError::Start(advice.unwrap_or_else(|| self.explain(&error, "")))
            }
        })
    }
}

impl Run {
    /// The end of its stderr or, if that is empty, of its stdout.
    pub fn last_lines(&self) -> Vec<String> {
        if !self.stderr.is_empty() {
            return self.stderr.clone();
        }
        let mut tail = OutputTail::default();
        let end = &self.stdout[self.stdout.len().saturating_sub(MAX_LINE)..];
        end.split(|&byte| byte == b'\n').for_each(|line| tail.push(line.trim_ascii_end()));
        tail.take().collect()
    }
}
