//! A child process and its three pipes, on Unix. No call here waits longer than it is told to.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions};

use super::{ExitStatus, SpawnError, Stream};
use crate::os;

/// A child that leads a process group of its own. Dropping it kills the whole group.
pub struct Process {
    child: Child,
    /// Each pipe is dropped once either side has closed it.
    input: Option<File>,
    outputs: [Option<File>; 2],
}

impl Process {
    pub fn spawn(mut command: Command) -> Result<Self, SpawnError> {
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let child = command.spawn().map_err(|error| match Errno::from_io_error(&error) {
            Some(Errno::MFILE | Errno::NFILE | Errno::AGAIN | Errno::NOMEM) => SpawnError::Host(error),
            _ => SpawnError::Program(error),
        })?;
        let mut process = Self { child, input: None, outputs: [None, None] };
        process.input = non_blocking(process.child.stdin.take())?;
        process.outputs = [non_blocking(process.child.stdout.take())?, non_blocking(process.child.stderr.take())?];
        Ok(process)
    }

    /// Writes what the pipe takes now, and returns that length. Once the input is closed, it takes and drops all.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        match self.input.as_mut().map(|input| input.write(bytes)) {
            Some(Ok(length)) => length,
            Some(Err(error)) if is_temporary(&error) => 0,
            _ => {
                self.close_input();
                bytes.len()
            }
        }
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits at most `limit` for output, or for room in the input if `wants_room`. Returns whether
    /// stdout and stderr can be read. A signal ends the wait early.
    pub fn wait(&self, limit: Duration, wants_room: bool) -> io::Result<[bool; 2]> {
        let readers = self.outputs.iter().flatten().map(|pipe| PollFd::new(pipe, PollFlags::IN));
        let writer = self.input.iter().filter(|_| wants_room).map(|pipe| PollFd::new(pipe, PollFlags::OUT));
        let mut watched: Vec<PollFd<'_>> = readers.chain(writer).collect();
        match rustix::event::poll(&mut watched, Some(&Timespec::try_from(limit).map_err(io::Error::other)?)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let mut events = watched.iter().map(|pipe| !pipe.revents().is_empty());
        Ok(self.outputs.each_ref().map(|pipe| pipe.is_some() && events.next() == Some(true)))
    }

    /// Reads what has arrived on `stream`, and returns its length. Returns nothing at the stream's end.
    pub fn read(&mut self, stream: Stream, buffer: &mut [u8]) -> Option<usize> {
        let pipe = &mut self.outputs[stream as usize];
        match pipe.as_mut()?.read(buffer) {
            Ok(length @ 1..) => Some(length),
            Err(error) if is_temporary(&error) => Some(0),
            _ => pipe.take().and(None),
        }
    }

    pub fn has_closed(&self, stream: Stream) -> bool {
        self.outputs[stream as usize].is_none()
    }

    /// The leader is not reaped here, so the group's number cannot be reused before `drop`.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        let status = rustix::process::waitid(WaitId::Pid(Pid::from_child(&self.child)), options).ok()??;
        status.exit_status().map(ExitStatus::Exited).or(status.terminating_signal().map(ExitStatus::Signalled))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // These fail only if there is nothing left to kill. The leader may have left its group.
        let _ = rustix::process::kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl ExitStatus {
    /// Whether a scheduler or a user has probably ended the process, and not a bug.
    pub fn is_from_outside(self) -> bool {
        // A shell passes on its child's signal as a status above 128.
        os::is_termination(match self {
            Self::Exited(status) => status - 128,
            Self::Signalled(signal) => signal,
        })
    }
}

fn non_blocking(pipe: Option<impl Into<OwnedFd>>) -> Result<Option<File>, SpawnError> {
    let pipe = pipe.map(|pipe| File::from(pipe.into()));
    pipe.iter()
        .try_for_each(|pipe| rustix::io::ioctl_fionbio(pipe, true))
        .map_err(|error| SpawnError::Host(error.into()))?;
    Ok(pipe)
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
