//! Files of positions or games.
//!
//! `shape` decides once what kind of file it is. The reader of that shape cuts it into records: `table`, or `boards`
//! with `json` and `drawing`, or a record for each line of moves. `interpreter` then makes a game of each record.

mod boards;
mod caption;
mod comments;
mod drawing;
mod error;
mod escapes;
mod grid;
mod header;
mod hints;
mod interpreter;
mod json;
mod line_kind;
mod literal;
mod moves;
mod reader;
mod reading;
mod record;
mod row;
mod shape;
mod sides;
mod source;
mod starts;
mod table;

pub use comments::{header_comment, suite_comment};
pub use error::FileError;
pub use hints::{Hints, Purpose};
pub use reader::PositionFile;
pub use record::Entry;
