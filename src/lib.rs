//! A scriptable Tic-Tac-Toe and Connect Four engine.
//!
//! - [`game`] holds the rules: boards, legal moves, wins and draws.
//! - [`computer`] chooses moves at any level, and proves what a position is worth.
//! - [`protocol`] answers the same line commands as the `inarow` program, over any reader and writer.
//!
//! The default feature `cli` builds the `inarow` program. These three modules do not need it.

pub mod computer;
pub mod game;
pub mod protocol;

mod mnk;
mod notation;
mod parallel;
mod search;
mod solver;
mod text;

#[cfg(feature = "cli")]
mod arena;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod conform;
#[cfg(feature = "cli")]
mod explore;
#[cfg(feature = "cli")]
mod golden;
#[cfg(feature = "cli")]
mod import;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod os;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod play;
#[cfg(feature = "cli")]
mod process;
#[cfg(feature = "cli")]
mod record;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod stats;

/// What the fuzzer calls, and the test of the inputs kept from it. It needs the private parsers.
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[path = "../tests/fuzz/targets.rs"]
pub mod fuzz_targets;

/// The whole of the `inarow` program. Not part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_program;
