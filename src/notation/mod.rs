//! The ways to write a position or a game, read and written in one place.

mod arguments;
mod board;
mod comments;
mod detection;
mod error;
mod file;
pub mod grammar;
mod items;
mod kind;
mod line;
mod moves;
mod rules;
mod script;
mod table;

pub use arguments::{Arguments, SyntaxError};
pub use board::with_history;
pub use comments::{header_comment, suite_comment};
pub use error::{FileError, NotationError};
pub use file::{Entry, Hints, PositionFile, Purpose};
pub use kind::Notation;
pub use moves::{NumberError, integer, integers, replay};
pub use rules::{RULES_KEYS, read_rules, rules_words};
pub use script::{move_command, new_command, position_command, position_command_in};
