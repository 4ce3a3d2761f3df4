//! A scriptable Tic-Tac-Toe and Connect Four engine.
//!
//! - [`game`] holds the rules: boards, legal moves, wins and draws.
//! - [`computer`] chooses moves at five levels, and proves what a position is worth.
//! - [`protocol`] answers the same line commands as the `inarow` program, over any reader and writer.

pub mod computer;
pub mod game;
pub mod protocol;

mod arena;
mod cli;
mod files;
mod golden;
mod judge;
mod notation;
mod os;
mod parallel;
mod play;
mod record;
mod remedy;
mod report;
mod search;
mod solver;
mod stats;
mod text;

/// What the fuzzer calls, and the test of the inputs kept from it. It needs the private parsers.
#[cfg(any(test, fuzzing))]
#[path = "../tests/fuzz/targets.rs"]
pub mod fuzz_targets;

/// The whole of the `inarow` program. Not part of the library's API.
#[doc(hidden)]
pub use cli::main as run_program;
