//! The game for people at a terminal.
//!
//! `screen`, `boards` and `art` only draw a state, `person` and `opponent` come up with moves, `setup` asks
//! the opening questions, and `flow` joins them. `Game` alone knows the rules.

mod art;
mod boards;
mod clock;
mod console;
#[cfg(unix)]
mod editor;
mod flow;
mod keyboard;
mod names;
mod opponent;
mod person;
mod recorder;
mod review;
mod screen;
mod series;
mod setup;
mod stop;
#[cfg(test)]
mod tests;
mod typing;
mod user_bot;

pub use clock::WallClock;
pub use console::{Console, Display};
pub use flow::{Extras, play};
pub use keyboard::Keyboard;
pub use recorder::GameRecorder;
pub use setup::{Colour, Mode, Presets};
pub use stop::Stop;
