//! Signals, files and cores, as far as they differ between operating systems. Child processes are in `process`.

mod atomic;
mod cores;
mod line_file;
#[cfg_attr(unix, path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
mod platform;

use std::path::{Path, PathBuf};

pub use atomic::{link_target, save_atomically};
pub use cores::Core;
pub use line_file::LineFile;
pub use platform::*;

/// What to do about the processes that this one has started, as a terminal's signals do not reach them.
#[derive(Clone, Copy)]
pub struct Children {
    #[cfg_attr(windows, expect(dead_code, reason = "Windows has no Ctrl-Z"))]
    pub suspend_during: fn(&dyn Fn()),
    pub kill: fn(),
}

/// A process that has been asked to end does so after this long, even if it is stuck, as in a write to a full pipe.
const DEADLINE: std::time::Duration = std::time::Duration::from_millis(1500);

/// Looks on the PATH.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let files = |folder: PathBuf| EXECUTABLE_SUFFIXES.iter().map(move |suffix| folder.join(format!("{name}{suffix}")));
    std::env::split_paths(&std::env::var_os("PATH")?).flat_map(files).find(|file| file.is_file() && is_executable(file))
}

pub fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}
