//! Files of positions or games.

mod comments;
mod detection;
mod error;
mod items;
mod line;
mod reader;
mod table;

pub use comments::{header_comment, suite_comment};
pub use error::FileError;
pub use reader::{Entry, Hints, PositionFile, Purpose};
