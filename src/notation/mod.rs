//! The ways to write a position or a game, read and written in one place.

mod arguments;
mod board;
mod error;
#[cfg(feature = "cli")]
mod file;
pub mod grammar;
mod kind;
mod moves;
mod rules;
#[cfg(feature = "cli")]
mod script;

pub use arguments::{Arguments, SyntaxError};
#[cfg(feature = "cli")]
pub use board::with_history;
pub use error::NotationError;
#[cfg(feature = "cli")]
pub use file::*;
pub use kind::Notation;
pub use moves::{NumberError, integer, integers, replay};
pub use rules::RULES_KEYS;
#[cfg(feature = "cli")]
pub use rules::{RulesWordsError, read_rules, rules_words};
#[cfg(feature = "cli")]
pub use script::{move_command, new_command, position_command, position_command_in};
