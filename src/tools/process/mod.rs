//! A user's program as a supervised child process, and its lines. Each platform has one module, which alone touches pipes.

mod connection;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;
mod program;
mod run;
mod tail;
mod typing;

use std::io;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

pub use connection::{Connection, Listener};
pub use platform::{
    CPU_CLOCK_STEP, ProcessHandle, kill_all, max_idle_processes, measures_memory, supervise_if_asked,
    suspend_all_during,
};
pub use program::{FolderError, Program, SpecError, Wrapper, is_stray, python, search_folder};
pub use run::{Fault, Run, RunError, RunLimits};
pub use tail::OutputTail;
pub use typing::{TypedRun, Typing};

/// What to start.
#[derive(Serialize, Deserialize)]
pub struct Invocation {
    pub executable: String,
    pub arguments: Vec<String>,
    /// Where to start it, if not here.
    pub folder: Option<PathBuf>,
}

impl Invocation {
    /// What a path in its words leads to.
    pub fn resolve(&self, path: &str) -> PathBuf {
        self.folder.clone().unwrap_or_default().join(path)
    }
}

/// What a process and its descendants have used since it started. A platform may lack a figure.
#[derive(Clone, Copy, Default)]
pub struct Measurements {
    pub cpu: Option<Duration>,
    /// Of resident memory.
    pub peak_kib: Option<u64>,
    /// Whether they were killed for holding too much memory.
    pub is_over_limit: bool,
}

/// The CPU time of a process and its descendants at some moment, if the platform tells it.
#[derive(Clone, Copy)]
pub struct CpuReading {
    pub at: Instant,
    total: Option<Duration>,
}

impl CpuReading {
    fn now(total: Option<Duration>) -> Self {
        Self { at: Instant::now(), total }
    }

    pub fn used_since(self, earlier: Self) -> Option<Duration> {
        Some(self.total?.saturating_sub(earlier.total?))
    }
}

/// The most that any thread of a process or its descendants asks of the cores at some moment.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum CoreDemand {
    /// It waits for something else.
    #[default]
    None,
    /// It wants a core, but has lowered its priority or its scheduling class, or has given up some of its cores.
    Lowered,
    Full,
}

/// Where a process has written a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    Stdout,
    Stderr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitStatus {
    Exited(i32),
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no signals"))]
    Signalled(i32),
}

#[derive(Debug)]
pub enum SpawnError {
    /// The machine has run out of descriptors, processes or memory.
    Host(io::Error),
    Program(io::Error),
}
