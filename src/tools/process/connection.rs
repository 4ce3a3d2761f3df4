//! Lines to and from a process, on any platform. Nothing that the process does makes memory grow.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use super::platform::Process;
use super::{ExitStatus, Invocation, SpawnError, Stream};
use crate::engine::text::{Line, LineBuffer, MAX_LINE};

/// The size of a usual pipe.
const CHUNK: usize = 64 * 1024;
/// Enough reads to empty the largest pipe, and few enough to end while a flood goes on.
const READS_TO_EMPTY: usize = 17;
/// Beyond this, the process is taken not to read its input.
const MAX_UNSENT: usize = 1 << 20;

/// Receives each line that the process writes.
pub trait Listener: FnMut(Stream, &Line<'_>) {}
impl<F: FnMut(Stream, &Line<'_>)> Listener for F {}

pub struct Connection {
    process: Process,
    unsent: Vec<u8>,
    /// For stdout and stderr.
    lines: [LineBuffer; 2],
    chunk: Vec<u8>,
}

pub struct Received {
    pub has_output: bool,
    /// By how much the system let the wait run over its limit.
    pub overrun: Duration,
}

impl Connection {
    pub fn open(invocation: &Invocation, memory_mb: Option<u32>) -> Result<Self, SpawnError> {
        let lines = [(); 2].map(|()| LineBuffer::new(MAX_LINE));
        Ok(Self { process: Process::spawn(invocation, memory_mb)?, unsent: Vec::new(), lines, chunk: vec![0; CHUNK] })
    }

    pub fn queue(&mut self, line: impl Display) {
        if self.unsent.len() < MAX_UNSENT {
            // Writing to memory cannot fail.
            let _ = writeln!(self.unsent, "{line}");
        }
    }

    /// Sends as much of the queue as the process takes now. `receive` sends the rest.
    pub fn send(&mut self) {
        while self.has_unsent()
            && let length @ 1.. = self.process.write(&self.unsent)
        {
            self.unsent.drain(..length);
        }
    }

    pub fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// Waits at most `limit` for output, and reads a piece of it.
    pub fn receive(&mut self, limit: Duration, listener: &mut impl Listener) -> io::Result<Received> {
        let started = Instant::now();
        let readable = self.process.wait(limit, self.has_unsent())?;
        let overrun = started.elapsed().saturating_sub(limit);
        // Stderr first, as what a bot writes there usually comes before its answer.
        for stream in [Stream::Stderr, Stream::Stdout].into_iter().filter(|&stream| readable[stream as usize]) {
            match self.process.read(stream, &mut self.chunk) {
                Some(length) => self.lines[stream as usize].push(&self.chunk[..length]),
                None => self.lines[stream as usize].close(),
            }
            self.deliver(stream, listener);
        }
        self.send();
        Ok(Received { has_output: readable.contains(&true), overrun })
    }

    /// Reads all that has arrived by now.
    pub fn drain(&mut self, listener: &mut impl Listener) -> io::Result<()> {
        for _ in 0..READS_TO_EMPTY {
            if !self.receive(Duration::ZERO, listener)?.has_output {
                break;
            }
        }
        Ok(())
    }

    /// Delivers unfinished lines as they are, so that what follows starts a new one.
    pub fn end_lines(&mut self, listener: &mut impl Listener) {
        for stream in [Stream::Stdout, Stream::Stderr] {
            self.lines[stream as usize].close();
            self.deliver(stream, listener);
        }
    }

    pub fn close_input(&mut self) {
        self.process.close_input();
        self.unsent.clear();
    }

    pub fn has_closed_stdout(&self) -> bool {
        self.process.has_closed(Stream::Stdout)
    }

    pub fn process(&self) -> &Process {
        &self.process
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.process.exit_status()
    }

    fn deliver(&mut self, stream: Stream, listener: &mut impl Listener) {
        while let Some(line) = self.lines[stream as usize].pop() {
            listener(stream, &line);
        }
    }
}
