//! Signals and files, as far as they differ between operating systems. Bots' processes are in `arena::transport`.

mod files;
mod signals;

pub use files::{is_executable, is_same_file, unbuffered_stdout};
pub use signals::{DeferredInterrupts, Interrupt, is_termination, survive_file_size_limit};
