//! A child process and its three pipes, on Unix. No call here waits longer than it is told to.

#[cfg(target_os = "macos")]
mod macos;
mod procfs;
mod supervisor;
mod tree;

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::OwnedFd;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;
use rustix::process::Resource;

use super::{CoreDemand, CpuReading, ExitStatus, Invocation, Measurements, SpawnError, Stream};
use crate::engine::parallel::locked;
use crate::tools::os;
use supervisor::Supervisor;
pub use supervisor::supervise_if_asked;
use tree::ProcessTree;
pub use tree::{kill_all, suspend_all_during};

const MAX_IDLE: u64 = 64;
/// Another process's CPU time may stand still for about this long while it runs: a tick of the scheduler.
pub const CPU_CLOCK_STEP: Duration = Duration::from_millis(5);

/// Whether a limit on a bot's memory can be enforced here.
pub fn measures_memory() -> bool {
    procfs::memory(rustix::process::getpid()).is_some()
}

/// How many may be kept for later games. They get a quarter of the file descriptors, four each.
pub fn max_idle_processes() -> usize {
    rustix::process::getrlimit(Resource::Nofile).current.map_or(MAX_IDLE, |limit| MAX_IDLE.min(limit / 16)) as usize
}

/// A supervised child. Dropping it kills it and all its descendants.
pub struct Process {
    tree: Arc<Mutex<ProcessTree>>,
    supervisor: Supervisor,
    /// Each pipe is dropped once either side has closed it.
    input: Option<File>,
    outputs: [Option<File>; 2],
    /// A copy of the child's end of the input, as only Linux tells at the other end how much is in a pipe.
    watched: Option<io::PipeReader>,
}

impl Process {
    /// It is killed once its processes hold more than `memory_mb`.
    pub fn spawn(invocation: &Invocation, memory_mb: Option<u32>) -> Result<Self, SpawnError> {
        Self::start(invocation, memory_mb, false)
    }

    /// So that `has_unread_input` can be asked.
    pub fn spawn_watched(invocation: &Invocation) -> Result<Self, SpawnError> {
        Self::start(invocation, None, true)
    }

    fn start(invocation: &Invocation, memory_mb: Option<u32>, is_watched: bool) -> Result<Self, SpawnError> {
        let pipe = || io::pipe().map_err(SpawnError::Host);
        let ((stdin, input), (output, stdout), (errors, stderr)) = (pipe()?, pipe()?, pipe()?);
        let (input, outputs) = (non_blocking(input)?, [non_blocking(output)?, non_blocking(errors)?]);
        let watched = is_watched.then(|| stdin.try_clone()).transpose().map_err(SpawnError::Host)?;
        let (supervisor, leader) = Supervisor::start(invocation, [stdin.into(), stdout.into(), stderr.into()])?;
        let tree = ProcessTree::watch(supervisor.pid(), leader, memory_mb);
        Ok(Self { tree, supervisor, input, outputs, watched })
    }

    pub fn has_unread_input(&mut self) -> bool {
        self.watched.as_ref().is_some_and(|pipe| rustix::io::ioctl_fionread(pipe).is_ok_and(|length| length > 0))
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

    /// Whether closing the input now would lose bytes that `write` has taken.
    pub fn is_writing(&mut self) -> bool {
        false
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

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.supervisor.exit_status()
    }

    /// The CPU time is current, and the other figures are no older than `max_age`.
    pub fn measure(&self, max_age: Duration) -> Measurements {
        locked(&self.tree).measure(max_age)
    }

    /// Only Linux tells. The caller must be as the thread that started it, in priority and cores.
    pub fn demand(&self) -> CoreDemand {
        locked(&self.tree).demand()
    }

    /// Of the threads that it has now. Only Linux counts them.
    pub fn involuntary_switches(&self) -> u64 {
        locked(&self.tree).involuntary_switches()
    }

    pub fn handle(&self) -> ProcessHandle {
        ProcessHandle(Arc::downgrade(&self.tree))
    }
}

/// Watches, stops and continues a process with its descendants, from any thread. It does nothing once that has been dropped.
pub struct ProcessHandle(Weak<Mutex<ProcessTree>>);

impl ProcessHandle {
    pub fn set_suspended(&self, is_suspended: bool) {
        self.0.upgrade().inspect(|tree| locked(tree).set_suspended(is_suspended));
    }

    /// It may lack the children that started within `max_age`.
    pub fn read_cpu(&self, max_age: Duration) -> CpuReading {
        CpuReading::now(self.0.upgrade().and_then(|tree| locked(&tree).measure(max_age).cpu))
    }

    /// Whether it wants a core just now, if the platform tells that.
    pub fn is_runnable(&self) -> Option<bool> {
        Some(self.0.upgrade().is_some_and(|tree| locked(&tree).is_runnable()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        locked(&self.tree).kill();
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

fn non_blocking(pipe: impl Into<OwnedFd>) -> Result<Option<File>, SpawnError> {
    let pipe = File::from(pipe.into());
    rustix::io::ioctl_fionbio(&pipe, true).map_err(|error| SpawnError::Host(error.into()))?;
    Ok(Some(pipe))
}

fn is_temporary(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted)
}
