//! Text as people and their tools save it, and text made safe to show them again.

mod buffer;
mod decoder;
mod line;
mod quoting;
mod reader;
mod wording;

pub use buffer::LineBuffer;
pub use line::{Line, MAX_LINE, tidy};
pub use quoting::{is_unprintable, printable, quoted, shortened};
pub use reader::LineReader;
pub use wording::{all_of, any_of, counted, joined, percentage};
