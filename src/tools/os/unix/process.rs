//! This process: its start, its arguments, its terminal and its clock.

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use rustix::process::{Pid, getppid, test_kill_process};
use rustix::time::{ClockId, clock_gettime};

pub fn run_main(main: fn() -> ExitCode) -> ExitCode {
    // A write beyond the limit on file sizes must fail, as on a full disk, and not end the process. Unlike
    // ignoring the signal, a handler is not passed on to bots.
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
    main()
}

pub fn arguments() -> Vec<OsString> {
    std::env::args_os().collect()
}

/// Nothing if a quote is not closed.
pub fn split_command(command: &str) -> Option<Vec<String>> {
    shlex::split(command)
}

/// Whether the terminal on stdout takes them.
pub fn enable_escape_codes() -> bool {
    true
}

/// The CPU time that the calling thread has used.
pub fn thread_cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// Returns once `process`, which has started this one, has ended.
pub fn wait_for_parent(process: u32) {
    let (parent, process) = (getppid(), i32::try_from(process).ok().and_then(Pid::from_raw));
    // A process that nobody has waited for still takes signals, but its children have a new parent.
    while getppid() == parent && process.is_some_and(|process| test_kill_process(process).is_ok()) {
        std::thread::sleep(Duration::from_millis(100));
    }
}
