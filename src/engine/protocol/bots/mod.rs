//! The bots' protocol: what the arena says to a bot, and what it makes of the bot's lines.

mod brain;
mod message;
mod request;
mod response;

pub use brain::{Action, Brain};
pub use message::{Message, TimeLeft};
pub use request::Request;
pub use response::{READY, Response, after_word};

pub use super::command::Move;
pub use super::error::CommandError;
