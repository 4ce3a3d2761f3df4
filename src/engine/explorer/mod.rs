//! What the board in the browser asks, and the answers. A server only carries them.

mod answering;
mod error;
mod game_view;
mod paste;
mod pool;
mod position;
mod reasons;
mod reply;
mod request;
mod truths;

pub use answering::{Explorer, Host};
pub use error::RequestError;
pub use game_view::GameView;
pub use paste::Paste;
pub use reply::{BotMove, Reply};
pub use request::Request;
