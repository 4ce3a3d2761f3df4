//! A scriptable Tic-Tac-Toe and Connect Four engine.
//!
//! - [`game`] holds the rules: boards, legal moves, wins and draws.
//! - [`protocol`] answers the same line commands as the `inarow` program, over any reader and writer.

pub mod game;
pub mod protocol;

mod cli;
mod files;
mod golden;
mod os;
mod text;

/// The whole of the `inarow` program. Not part of the library's API.
#[doc(hidden)]
pub use cli::main as run_program;
