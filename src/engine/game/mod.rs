//! The rules of both games, with no input or output.
//!
//! Tic-Tac-Toe and Connect Four are one rule set: columns, rows, a line length and gravity.
//!
//! ```
//! use inarow::game::{Game, Kind, Player, Refusal, Rules, Status};
//!
//! let mut game = Game::new(Rules::standard(Kind::TicTacToe));
//! for cell in [0, 3, 1, 4] {
//!     game.play(cell)?;
//! }
//! // X X .
//! // O O .
//! // . . .
//! assert_eq!(game.play(4), Err(Refusal::Occupied));
//! game.play(2)?;
//! assert_eq!(game.status(), Status::Won(Player::One));
//! # Ok::<(), Refusal>(())
//! ```

mod board;
mod cell;
mod ending;
mod kind;
mod outcome;
mod player;
mod refusal;
mod rules;
mod setup;
mod state;
mod status;
mod tracks;

pub use board::Board;
pub use cell::Cell;
pub(crate) use ending::{Forfeit, Reason};
pub use kind::{Kind, UnknownGame};
pub use outcome::Outcome;
pub use player::Player;
pub use refusal::{IllegalMove, Refusal};
pub use rules::{Rules, RulesError};
pub(crate) use setup::Flaw;
pub use setup::SetupError;
pub use state::Game;
pub use status::Status;
