//! A child process and its three pipes, on Windows. No call here waits longer than it is told to.

mod job;
mod pipe;

use std::fs::File;
use std::io;
use std::os::windows::io::AsRawHandle;
use std::os::windows::process::CommandExt;
use std::path;
use std::process::{Child, Command};
use std::sync::{Arc, Weak};
use std::time::Duration;

use windows_sys::Win32::Foundation::{
    ERROR_COMMITMENT_LIMIT, ERROR_NO_SYSTEM_RESOURCES, ERROR_NOT_ENOUGH_MEMORY, ERROR_TOO_MANY_OPEN_FILES,
    STATUS_CONTROL_C_EXIT, WAIT_FAILED,
};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED, WaitForMultipleObjects};

use super::{CoreDemand, CpuReading, ExitStatus, Invocation, Measurements, SpawnError, Stream};
use crate::tools::os::find_program;
use job::Job;
use pipe::{Reader, Writer};

/// Whether a limit on a bot's memory can be enforced here.
pub fn measures_memory() -> bool {
    true
}

/// A process's CPU time may stand still for about this long while it runs: two ticks of the system's clock.
pub const CPU_CLOCK_STEP: Duration = Duration::from_millis(32);
/// How often a bot that is waited for has its memory measured, if that is limited.
const SAMPLING_INTERVAL: Duration = Duration::from_millis(20);
const LACKS_OF_RESOURCES: [u32; 4] =
    [ERROR_TOO_MANY_OPEN_FILES, ERROR_NOT_ENOUGH_MEMORY, ERROR_NO_SYSTEM_RESOURCES, ERROR_COMMITMENT_LIMIT];

/// A child in a job object of its own. Dropping it kills it and all its descendants.
pub struct Process {
    job: Arc<Job>,
    child: Child,
    /// Each pipe is dropped once either side has closed it.
    input: Option<Writer>,
    outputs: [Option<Reader>; 2],
}

impl Process {
    /// It is killed once its processes hold more than `memory_mb`.
    pub fn spawn(invocation: &Invocation, memory_mb: Option<u32>) -> Result<Self, SpawnError> {
        Self::start(invocation, memory_mb, Writer::new)
    }

    /// So that `has_unread_input` can be asked.
    pub fn spawn_watched(invocation: &Invocation) -> Result<Self, SpawnError> {
        Self::start(invocation, None, Writer::unbuffered)
    }

    fn start(
        invocation: &Invocation,
        memory_mb: Option<u32>,
        writer: fn() -> io::Result<(Writer, File)>,
    ) -> Result<Self, SpawnError> {
        let prepare = || Ok((Job::new(memory_mb)?, writer()?, Reader::new()?, Reader::new()?));
        let (job, (input, stdin), (output, stdout), (errors, stderr)) = prepare().map_err(SpawnError::Host)?;
        let mut command = Command::new(match invocation.executable.as_str() {
            // Windows would look for it from our folder, and not from the child's.
            file if file.contains(path::is_separator) => {
                path::absolute(invocation.resolve(file)).map_err(SpawnError::Program)?
            }
            name => find_program(name).unwrap_or_else(|| name.into()),
        });
        if let Some(folder) = &invocation.folder {
            command.current_dir(folder);
        }
        // It must not start children before it is in the job. Its own group keeps Ctrl-C from it.
        command.args(&invocation.arguments).creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP);
        let mut child = command.stdin(stdin).stdout(stdout).stderr(stderr).spawn().map_err(|error| {
            let is_hosts = error.raw_os_error().is_some_and(|code| LACKS_OF_RESOURCES.contains(&(code as u32)));
            if is_hosts { SpawnError::Host(error) } else { SpawnError::Program(error) }
        })?;
        job.run(&child).inspect_err(|_| drop(child.kill())).map_err(SpawnError::Host)?;
        Ok(Self { job: Arc::new(job), child, input: Some(input), outputs: [Some(output), Some(errors)] })
    }

    /// Writes what the pipe takes now, and returns that length. Once the input is closed, it takes and drops all.
    pub fn write(&mut self, bytes: &[u8]) -> usize {
        self.input.as_mut().and_then(|input| input.write(bytes)).unwrap_or_else(|| {
            self.close_input();
            bytes.len()
        })
    }

    /// Whether closing the input now would lose bytes that `write` has taken.
    pub fn is_writing(&mut self) -> bool {
        self.input.as_mut().is_some_and(Writer::is_pending)
    }

    pub fn has_unread_input(&mut self) -> bool {
        self.input.as_mut().is_none_or(|input| !input.has_finished())
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits at most `limit` for output, or for room in the input if `wants_room`. Returns whether
    /// stdout and stderr can be read.
    pub fn wait(&mut self, limit: Duration, wants_room: bool) -> io::Result<[bool; 2]> {
        self.job.enforce_limit(SAMPLING_INTERVAL);
        let is_readable = |outputs: &mut [Option<Reader>; 2]| {
            outputs.each_mut().map(|pipe| pipe.as_mut().is_some_and(Reader::is_ready))
        };
        if !limit.is_zero() && is_readable(&mut self.outputs) == [false; 2] {
            let writer = self.input.iter().filter(|_| wants_room).map(Writer::event);
            let child = matches!(self.child.try_wait(), Ok(None)).then(|| self.child.as_raw_handle());
            let events = Vec::from_iter(self.outputs.iter().flatten().map(Reader::event).chain(writer).chain(child));
            let milliseconds = limit.as_micros().div_ceil(1000) as u32;
            if events.is_empty() {
                std::thread::sleep(limit);
            // SAFETY: every handle is open, and the list has the length that is given.
            } else if unsafe { WaitForMultipleObjects(events.len() as u32, events.as_ptr(), 0, milliseconds) }
                == WAIT_FAILED
            {
                return Err(io::Error::last_os_error());
            }
        }
        Ok(is_readable(&mut self.outputs))
    }

    /// Reads what has arrived on `stream`, and returns its length. Returns nothing at the stream's end.
    pub fn read(&mut self, stream: Stream, buffer: &mut [u8]) -> Option<usize> {
        let pipe = &mut self.outputs[stream as usize];
        pipe.as_mut()?.read(buffer).or_else(|| pipe.take().and(None))
    }

    pub fn has_closed(&self, stream: Stream) -> bool {
        self.outputs[stream as usize].is_none()
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok()??.code().map(ExitStatus::Exited)
    }

    /// No figure is older than `max_age`.
    pub fn measure(&self, max_age: Duration) -> Measurements {
        self.job.measure(max_age.min(SAMPLING_INTERVAL))
    }

    /// Windows does not tell.
    pub fn demand(&self) -> CoreDemand {
        CoreDemand::None
    }

    /// Windows does not count them.
    pub fn involuntary_switches(&self) -> u64 {
        0
    }

    pub fn handle(&self) -> ProcessHandle {
        ProcessHandle(Arc::downgrade(&self.job))
    }
}

/// Watches, stops and continues a process with its descendants, from any thread. It does nothing once that has been dropped.
pub struct ProcessHandle(Weak<Job>);

impl ProcessHandle {
    pub fn set_suspended(&self, is_suspended: bool) {
        self.0.upgrade().inspect(|job| job.set_suspended(is_suspended));
    }

    /// The job knows its newest children, so the reading is always current.
    pub fn read_cpu(&self, _max_age: Duration) -> CpuReading {
        CpuReading::now(self.0.upgrade().map(|job| job.cpu_time()))
    }

    /// Windows does not tell.
    pub fn is_runnable(&self) -> Option<bool> {
        None
    }
}

impl ExitStatus {
    /// Whether a user has probably ended the process, and not a bug.
    pub fn is_from_outside(self) -> bool {
        self == Self::Exited(STATUS_CONTROL_C_EXIT)
    }
}

/// A process that waits is not measured regularly here, so none is kept for long.
pub fn max_idle_processes() -> usize {
    0
}

/// The system supervises the bots: their jobs end with this process, however that ends.
pub fn supervise_if_asked() {}

/// As this process is about to end, the system does that.
pub fn kill_all() {}

pub fn suspend_all_during(pause: &dyn Fn()) {
    pause();
}
