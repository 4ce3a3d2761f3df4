//! Text as people and their tools save it, and text made safe to show them again.

mod buffer;
mod input;
mod line;
mod monitor;
mod quoting;
mod reader;
mod remedy;
mod wording;

pub use buffer::LineBuffer;
pub use input::{AccessError, Input, cannot_read, cannot_write};
pub use line::{Line, MAX_LINE, tidy};
pub use monitor::Monitor;
pub use quoting::{is_unprintable, path_name, printable, quoted, shortened};
pub use reader::LineReader;
pub use remedy::{Advice, Remedy};
pub use wording::{any_of, counted, joined};
