//! Tests a game that was written for people: it has its own prompts, boards and words, and knows no protocol.
//!
//! Its output has no frames, and may all arrive at its exit. So every game is played to its end, and is built so that
//! a bug changes the result. The only thing to read is then which result the program announces.

mod checking;
mod driver;
mod evidence;
mod games;
mod judging;
mod keys;
mod learning;
mod markers;
mod names;
mod screen;
mod scripts;
mod study;
mod suite;
mod template;
mod vocabulary;
mod words;

pub use checking::check_console_game;
pub use scripts::ConsoleCheck;
pub use suite::ConsoleSuite;
pub use template::{Template, typed_lines};
pub use words::Event;

/// What a user tells of a console game.
#[derive(Clone)]
pub struct Console {
    pub template: Template,
    /// The lines that come before the first move.
    pub answers: Vec<String>,
    /// What it prints, where that is not to be learnt.
    pub words: Vec<(Event, String)>,
}
