//! Jobs that judge many positions or games: exams, reviews of files, and batches to solve.

mod batch;
mod bench;
mod exam;
mod review;

pub use batch::{Batch, BatchOptions, Event, Solution};
pub use bench::{BenchResult, bench, built_in_positions};
pub use exam::*;
pub use review::*;
