//! A scriptable Tic-Tac-Toe and Connect Four engine.
//!
//! - [`game`] holds the rules: boards, legal moves, wins and draws.
//! - [`computer`] chooses moves at any level, and proves what a position is worth.
//! - [`protocol`] answers the same line commands as the `inarow` program, over any reader and writer.
//!
//! The default feature `cli` builds the `inarow` program. These three modules do not need it.

// The tools are the only callers of much of it. The default build has them, and so finds what is really dead.
#[cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]
mod engine;
#[cfg(feature = "cli")]
mod tools;

pub use engine::{computer, game, protocol};

/// What the fuzzer calls, and the test of the inputs kept from it. It needs the private parsers.
#[cfg(all(feature = "cli", any(test, fuzzing)))]
#[path = "../tests/fuzz/targets.rs"]
pub mod fuzz_targets;

#[cfg(test)]
#[path = "../tests/it/support/sample.rs"]
mod sample;

/// The whole of the `inarow` program. Not part of the library's API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use tools::cli::main as run_program;
