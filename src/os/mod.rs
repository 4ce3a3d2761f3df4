//! Signals, files and cores, as far as they differ between operating systems. Bots' processes are in `arena::transport`.

mod clock;
mod cores;
mod files;
mod interrupt;
mod signals;

pub use clock::thread_cpu_time;
pub use cores::Core;
pub use files::{EXECUTABLE_SUFFIXES, find_program, is_executable, split_command, unbuffered_stdout};
pub use interrupt::{Children, Interrupt, Termination};
pub use signals::{DeferredInterrupts, ENDING_SIGNALS, is_ignored, is_termination, survive_file_size_limit};
