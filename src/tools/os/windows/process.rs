//! This process: its start, its arguments, its console and its clock.

use std::ffi::OsString;
use std::io;
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::process::ExitCode;
use std::time::Duration;

use windows_sys::Win32::Foundation::{FILETIME, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Console::{ENABLE_VIRTUAL_TERMINAL_PROCESSING, GetConsoleMode, SetConsoleMode};
use windows_sys::Win32::System::Threading::{
    GetCurrentThread, GetThreadTimes, INFINITE, OpenProcess, PROCESS_SYNCHRONIZE, WaitForSingleObject,
};

/// As on Linux. Windows gives the first thread an eighth of it, and the searches recurse deeply.
const STACK_BYTES: usize = 8 << 20;

pub fn run_main(main: fn() -> ExitCode) -> ExitCode {
    match std::thread::Builder::new().stack_size(STACK_BYTES).spawn(main) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => main(),
    }
}

/// With patterns such as `*.jsonl` expanded, which the shells of Windows leave to the program.
pub fn arguments() -> Vec<OsString> {
    wild::args_os().collect()
}

/// Nothing if a quote is not closed. A backslash is no escape, and an apostrophe inside a word is no quote.
pub fn split_command(command: &str) -> Option<Vec<String>> {
    let (mut words, mut word, mut quote) = (Vec::new(), None::<String>, None);
    for symbol in command.chars() {
        match quote {
            Some(closing) if symbol == closing => quote = None,
            None if symbol == '"' || (symbol == '\'' && word.is_none()) => {
                quote = Some(symbol);
                word.get_or_insert_default();
            }
            None if symbol.is_ascii_whitespace() => words.extend(word.take()),
            _ => word.get_or_insert_default().push(symbol),
        }
    }
    quote.is_none().then(|| words.into_iter().chain(word).collect())
}

/// Whether the terminal on stdout takes them. One that is no console, such as Git Bash's, always does.
pub fn enable_escape_codes() -> bool {
    let (output, mut mode) = (io::stdout().as_raw_handle(), 0);
    // SAFETY: both calls refuse a handle that is no console's, and the first only fills in `mode`.
    unsafe {
        GetConsoleMode(output, &mut mode) == 0 || SetConsoleMode(output, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0
    }
}

/// The CPU time that the calling thread has used.
pub fn thread_cpu_time() -> Duration {
    let [mut created, mut ended, mut kernel, mut user] = [FILETIME::default(); 4];
    // SAFETY: the call only fills in the four times.
    unsafe { GetThreadTimes(GetCurrentThread(), &mut created, &mut ended, &mut kernel, &mut user) };
    duration_of(kernel) + duration_of(user)
}

pub fn duration_of(time: FILETIME) -> Duration {
    Duration::from_micros((u64::from(time.dwHighDateTime) << 32 | u64::from(time.dwLowDateTime)) / 10)
}

/// Returns once `process`, which has started this one, has ended.
pub fn wait_for_parent(process: u32) {
    // SAFETY: the call takes only numbers and returns a new handle, which is open during the wait.
    unsafe {
        if let Ok(process) = owned(OpenProcess(PROCESS_SYNCHRONIZE, 0, process)) {
            WaitForSingleObject(process.as_raw_handle(), INFINITE);
        }
    }
}

/// # Safety
/// `handle` must be what a call has just returned as a new handle, or as its failure.
pub unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is new, so nothing else closes it.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}
