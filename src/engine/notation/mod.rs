//! The ways to write a position or a game, read and written in one place.

mod arguments;
mod board;
mod error;
mod file;
pub mod grammar;
mod history;
mod kind;
mod moves;
mod rules;
mod script;
mod symbol;

pub use arguments::{Arguments, SyntaxError};
pub use board::read_word;
pub use error::{NotationError, Setting};
pub use file::*;
pub use history::with_history;
pub use kind::Notation;
pub use moves::{NumberError, integer, integers, replay};
pub use rules::RULES_KEYS;
pub use rules::{RulesWordsError, read_rules, read_rules_and_first, rules_words};
pub use script::{move_command, new_command, position_command, position_command_in};
pub use symbol::Symbol;
