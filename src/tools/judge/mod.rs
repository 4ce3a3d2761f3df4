//! Moves and positions judged by perfect play. What is not proved is unknown, never guessed.

mod batch;
mod bench;
mod exam;
mod full_search;
mod policy;
mod review;

pub use batch::{Batch, BatchOptions, Event, Solution};
pub use bench::{BenchResult, bench, built_in_positions};
pub use exam::*;
pub use policy::{Method, Policy};
pub use review::*;
