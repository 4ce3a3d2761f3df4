//! Text as people and their tools save it, and text made safe to show them again.

mod buffer;
#[cfg(feature = "cli")]
mod input;
mod line;
#[cfg(feature = "cli")]
mod monitor;
mod quoting;
mod reader;
#[cfg(feature = "cli")]
mod remedy;
mod wording;

pub use buffer::LineBuffer;
#[cfg(feature = "cli")]
pub use input::{AccessError, Input, cannot_read, cannot_write};
pub use line::{Line, MAX_LINE, tidy};
#[cfg(feature = "cli")]
pub use monitor::Monitor;
#[cfg(feature = "cli")]
pub use quoting::{is_unprintable, path_name, shell_argument, shell_word};
pub use quoting::{printable, quoted, shortened};
pub use reader::LineReader;
#[cfg(feature = "cli")]
pub use remedy::{Advice, Remedy};
pub use wording::joined;
#[cfg(feature = "cli")]
pub use wording::{any_of, counted, percentage};
