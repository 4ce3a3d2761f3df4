use std::fs::{File, TryLockError};
use std::io;
use std::os::fd::AsFd;
use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// What the name of a file that can be started ends in.
pub const EXECUTABLE_SUFFIXES: &[&str] = &[""];
/// Whether the system starts a script by the interpreter on its first line.
pub const RUNS_SCRIPTS: bool = true;

/// What tells a file from all others, whatever path leads to it.
#[derive(PartialEq, Eq, Hash)]
pub struct FileId(u64, u64);

/// `-` is stdin.
pub fn file_id(path: &Path) -> Option<FileId> {
    let metadata = if path == "-" { stdin_file().ok()?.metadata() } else { path.metadata() }.ok()?;
    Some(FileId(metadata.dev(), metadata.ino()))
}

pub fn stdin_file() -> io::Result<File> {
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}

/// Standard output with no buffer of its own, for callers that gather their writes themselves.
pub fn unbuffered_stdout() -> io::Result<File> {
    let output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    // A pipe that holds several writes lets us and its reader work at once. Failure only costs speed.
    #[cfg(target_os = "linux")]
    let _ = rustix::pipe::fcntl_setpipe_size(&output, 256 * 1024);
    Ok(output)
}

pub fn is_executable(path: &Path) -> bool {
    rustix::fs::access(path, rustix::fs::Access::EXEC_OK).is_ok()
}

pub fn try_lock(file: &File) -> Result<(), TryLockError> {
    file.try_lock()
}
