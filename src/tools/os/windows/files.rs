use std::fs::{File, TryLockError};
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle};
use std::path::{Path, PathBuf};

use windows_sys::Win32::Foundation::ERROR_LOCK_VIOLATION;
use windows_sys::Win32::Storage::FileSystem::LockFile;

use super::check;

/// What the name of a file that can be started ends in.
pub const EXECUTABLE_SUFFIXES: &[&str] = &[".exe", ".cmd", ".bat"];
/// Whether the system starts a script by the interpreter on its first line.
pub const RUNS_SCRIPTS: bool = false;

/// What tells a file from all others, whatever path leads to it.
#[derive(PartialEq, Eq, Hash)]
pub struct FileId(PathBuf);

/// `-` is stdin.
pub fn file_id(path: &Path) -> Option<FileId> {
    if path == "-" { Some(path.to_owned()) } else { path.canonicalize().ok() }.map(FileId)
}

pub fn stdin_file() -> io::Result<File> {
    Ok(io::stdin().as_handle().try_clone_to_owned()?.into())
}

/// Standard output with no buffer of its own, for callers that gather their writes themselves.
pub fn unbuffered_stdout() -> io::Result<File> {
    Ok(io::stdout().as_handle().try_clone_to_owned()?.into())
}

pub fn is_executable(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    EXECUTABLE_SUFFIXES.iter().any(|suffix| name.ends_with(suffix))
}

/// Nobody else can read what is locked, so this locks one byte far beyond the file's end.
pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    // SAFETY: the handle is open, and the other arguments are numbers.
    check(unsafe { LockFile(file.as_raw_handle(), 0, 1 << 30, 1, 0) }).map_err(|error| match error.raw_os_error() {
        Some(code) if code == ERROR_LOCK_VIOLATION as i32 => TryLockError::WouldBlock,
        _ => TryLockError::Error(error),
    })
}
