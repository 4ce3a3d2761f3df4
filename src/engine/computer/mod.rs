//! The computer player: moves at any level, and proofs of what a position is worth.
//!
//! ```
//! use std::time::Duration;
//!
//! use inarow::computer::{Computer, Level};
//! use inarow::game::{Game, Kind, Outcome, Rules};
//!
//! // X O .
//! // . X .
//! // . . .
//! let mut game = Game::from_moves(Rules::standard(Kind::TicTacToe), [4, 1, 0])?;
//! let (mut computer, limit) = (Computer::new(), Duration::from_secs(30));
//! assert_eq!(computer.solve(&game, limit)?, Outcome::Loss(4));
//! assert_eq!(computer.play(&mut game, Level::Perfect, limit)?.number, 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod alphabeta;
mod bitboard_search;
mod elo;
mod error;
mod evaluation;
mod exhaustive;
mod grid;
mod heuristics;
mod level;
mod movegen;
mod oracle;
mod partial;
mod player;
mod positional;
mod tactics;
#[cfg(test)]
mod tests;
mod tricky;
mod wdl;

pub use error::SearchError;
pub(crate) use heuristics::{moves_from_centre, quiet_game, quiet_moves, winning_move};
pub use level::{Level, UnknownLevel};
pub(crate) use oracle::DEFAULT_MEGABYTES;
pub(crate) use oracle::{Oracle, PositionSearch, Reach, Unproved};
pub(crate) use partial::{Proved, Strength};
pub use player::{Choice, Computer};
pub(crate) use positional::lead;
pub(crate) use wdl::Wdl;
