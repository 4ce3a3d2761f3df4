//! What every job of the tools needs: the files that a user names, its progress, and advice when it fails.

mod input;
mod monitor;
mod quoting;
mod remedy;

pub use input::{AccessError, Input, cannot_read, cannot_write};
pub use monitor::Monitor;
pub use quoting::{path_name, shell_argument, shell_word};
pub use remedy::{Advice, Remedy};
