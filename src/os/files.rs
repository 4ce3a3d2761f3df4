use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

/// What the name of a file that can be started ends in.
pub const EXECUTABLE_SUFFIXES: &[&str] = &[""];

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

/// Looks on the PATH.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let files = |folder: PathBuf| EXECUTABLE_SUFFIXES.iter().map(move |suffix| folder.join(format!("{name}{suffix}")));
    std::env::split_paths(&std::env::var_os("PATH")?).flat_map(files).find(|file| file.is_file() && is_executable(file))
}

/// Nothing if a quote is not closed.
pub fn split_command(command: &str) -> Option<Vec<String>> {
    shlex::split(command)
}
