mod files;
mod interrupt;
mod process;
mod signals;
mod terminal;

pub use files::{EXECUTABLE_SUFFIXES, RUNS_SCRIPTS, file_id, is_executable, stdin_file, try_lock, unbuffered_stdout};
pub use interrupt::{Interrupt, Termination};
pub use process::{arguments, enable_escape_codes, run_main, split_command, thread_cpu_time, wait_for_parent};
pub use signals::{DeferredInterrupts, ENDING_SIGNALS, is_ignored, is_termination};
pub use terminal::{press_interrupt, typed_line};
