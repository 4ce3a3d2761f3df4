//! The bots' protocol: what the arena says to a bot, and what it makes of the bot's lines.

mod message;
mod request;
mod speech;

pub use message::{Message, TimeLeft};
pub use request::Request;
pub use speech::{READY, Speech};

pub use super::command::Move;
pub use super::fault::Fault;
