//! Bots as child processes, the referee of their games, and the schedule of a match.

mod builtin;
mod check;
mod contestant;
mod conversation;
mod corner;
mod heard;
mod lapse;
mod naming;
pub mod openings;
mod process;
mod program;
mod quiz;
mod referee;
mod schedule;
mod transcript;
mod venue;

pub use builtin::Builtin;
pub use check::{Finding, check};
pub use lapse::Halt;
pub use naming::{Bot, name_bots};
pub use openings::{OpeningSource, Openings};
pub use quiz::Quiz;
pub use referee::Referee;
pub use schedule::order_of_play;
pub use venue::{Arena, Venue};
