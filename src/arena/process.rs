//! A bot's process and its three pipes. No call here waits longer than it is told to, and nothing
//! that the process does makes memory grow.

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use super::transcript::Voice;
use crate::os::{self, ExitStatus, ProcessGroup};
use crate::text::{Line, LineBuffer, MAX_LINE};

/// The size of a usual pipe.
const CHUNK: usize = 64 * 1024;
/// Enough reads to empty the largest pipe, and few enough to end while a flood goes on.
const READS_TO_EMPTY: usize = 17;
/// Beyond this, the process is taken not to read its input.
const MAX_UNSENT: usize = 1 << 20;

/// Is given each line that the process writes.
pub trait Listener: FnMut(Voice, &Line<'_>) {}
impl<F: FnMut(Voice, &Line<'_>)> Listener for F {}

pub struct Process {
    group: ProcessGroup,
    /// Gone once either side has closed it.
    input: Option<File>,
    unsent: Vec<u8>,
    outputs: [Output; 2],
    chunk: Vec<u8>,
}

struct Output {
    voice: Voice,
    /// Gone at its end.
    pipe: Option<File>,
    lines: LineBuffer,
}

impl Process {
    pub fn spawn(mut command: Command) -> io::Result<Self> {
        let mut group =
            ProcessGroup::spawn(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
        let input = group.0.stdin.take().map(os::without_waiting).transpose()?;
        let stdout = group.0.stdout.take().map(os::without_waiting).transpose()?;
        let stderr = group.0.stderr.take().map(os::without_waiting).transpose()?;
        let output = |(voice, pipe)| Output { voice, pipe, lines: LineBuffer::new(MAX_LINE) };
        let outputs = [(Voice::Stdout, stdout), (Voice::Stderr, stderr)].map(output);
        Ok(Self { group, input, unsent: Vec::new(), outputs, chunk: vec![0; CHUNK] })
    }

    pub fn queue(&mut self, line: impl Display) {
        if self.unsent.len() < MAX_UNSENT {
            // Writing to memory cannot fail.
            let _ = writeln!(self.unsent, "{line}");
        }
    }

    /// Whether its input is full, so that it has not been given the last line.
    pub fn is_clogged(&self) -> bool {
        !self.unsent.is_empty()
    }

    pub fn has_closed_stdout(&self) -> bool {
        self.outputs[0].pipe.is_none()
    }

    pub fn exit_status(&self) -> Option<ExitStatus> {
        self.group.exit_status()
    }

    /// Gives the process the end of its input.
    pub fn hang_up(&mut self) {
        self.input = None;
        self.unsent.clear();
    }

    /// Waits at most `limit` for output, and reads a piece of it. Returns whether there was any,
    /// and by how much the system let the wait run over.
    pub fn listen(&mut self, limit: Duration, listener: &mut impl Listener) -> io::Result<(bool, Duration)> {
        let sources = self.outputs.each_ref().map(|output| output.pipe.as_ref());
        let started = Instant::now();
        let readable = os::wait_for_pipes(sources, self.input.as_ref().filter(|_| self.is_clogged()), limit)?;
        let overrun = started.elapsed().saturating_sub(limit);
        // Stderr first, as what a bot says there usually comes before its answer.
        for (output, _) in self.outputs.iter_mut().zip(readable).rev().filter(|&(_, is_readable)| is_readable) {
            output.read(&mut self.chunk, listener);
        }
        self.write_some();
        Ok((readable.contains(&true), overrun))
    }

    /// Reads what has arrived by now.
    pub fn catch_up(&mut self, listener: &mut impl Listener) -> io::Result<()> {
        for _ in 0..READS_TO_EMPTY {
            if !self.listen(Duration::ZERO, listener)?.0 {
                break;
            }
        }
        Ok(())
    }

    /// Takes unfinished lines as they are, so that what follows starts a new one.
    pub fn break_lines(&mut self, listener: &mut impl Listener) {
        for output in &mut self.outputs {
            output.lines.close();
            output.deliver(listener);
        }
    }

    /// Writes as much of the queue as the pipe takes now, and leaves the rest for `listen`.
    pub fn write_some(&mut self) {
        while let Some(input) = self.input.as_mut().filter(|_| !self.unsent.is_empty()) {
            match input.write(&self.unsent) {
                Ok(length) => drop(self.unsent.drain(..length)),
                Err(error) if is_temporary(&error) => return,
                Err(_) => self.input = None,
            }
        }
        self.unsent.clear();
    }
}

impl Output {
    fn read(&mut self, chunk: &mut [u8], listener: &mut impl Listener) {
        match self.pipe.as_mut().map(|pipe| pipe.read(chunk)) {
            Some(Ok(length @ 1..)) => self.lines.push(&chunk[..length]),
            Some(Err(error)) if is_temporary(&error) => {}
            _ => {
                self.pipe = None;
                self.lines.close();
            }
        }
        self.deliver(listener);
    }

    fn deliver(&mut self, listener: &mut impl Listener) {
        while let Some(line) = self.lines.pop() {
            listener(self.voice, &line);
        }
    }
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
