mod files;
mod interrupt;
mod process;

use std::io;

pub use files::{EXECUTABLE_SUFFIXES, RUNS_SCRIPTS, file_id, is_executable, stdin_file, try_lock, unbuffered_stdout};
pub use interrupt::{DeferredInterrupts, Interrupt, Termination};
pub use process::{
    arguments, duration_of, enable_escape_codes, owned, run_main, split_command, thread_cpu_time, wait_for_parent,
};

/// For the calls that return zero when they fail.
pub fn check(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
