//! How the program ends: 0 for success, 1 for a check that failed, 2 for a job that could not be done.

use std::io;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::advice::remedy_for;
use super::console::{OutputError, note};
use crate::tools::job::Advice;
use crate::tools::os::Termination;

/// It belongs to the process, so that it outlasts a command that a closed stdout cuts short.
static HAS_REJECTED: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success,
    Failure,
    /// The cause has been reported already.
    Error,
    /// A signal was caught, and the work was put away.
    Signalled(Termination),
}

impl Exit {
    pub fn success_if(has_passed: bool) -> Self {
        if has_passed { Self::Success } else { Self::Failure }
    }

    pub fn note_rejection() {
        HAS_REJECTED.store(true, Relaxed);
    }

    /// A failure if any input has been rejected.
    pub fn so_far() -> Self {
        Self::success_if(!HAS_REJECTED.load(Relaxed))
    }
}

/// Whether the reader has closed stdout, as with `| head`.
pub fn is_closed_stdout(error: &anyhow::Error) -> bool {
    error.downcast_ref().is_some_and(|OutputError(cause)| cause.kind() == io::ErrorKind::BrokenPipe)
}

pub fn conclude(result: anyhow::Result<Exit>, advice: &Advice) -> ExitCode {
    let exit = result.unwrap_or_else(|error| {
        if is_closed_stdout(&error) {
            return Exit::so_far();
        }
        note(format_args!("inarow: {error:#}{}", advice.on(remedy_for(&error))));
        Exit::Error
    });
    ExitCode::from(match exit {
        Exit::Success => 0,
        Exit::Failure => 1,
        Exit::Error => 2,
        Exit::Signalled(termination) => termination.exit(),
    })
}

/// Prints the help, the version, or what was wrong with the call.
pub fn explain_usage(error: &clap::Error) -> anyhow::Result<Exit> {
    let printed = error.print();
    if error.use_stderr() {
        return Ok(Exit::Error);
    }
    printed.map_err(OutputError)?;
    Ok(Exit::Success)
}
