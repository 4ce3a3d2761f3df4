//! The ways to write a position or a game, read and written in one place.

mod digits;
pub mod grammar;
mod moves;
mod script;

pub use digits::{Problem, ProblemError};
pub use moves::{MoveListError, NumberError, integer, integers, read_moves, replay};
pub use script::{move_command, new_command, position_command};
