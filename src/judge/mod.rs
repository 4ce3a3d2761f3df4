//! Moves and positions judged by perfect play. What is not proved is unknown, never guessed.

mod cache;
mod exam;
mod ply;
mod prover;
mod question;
mod review;

pub(crate) use crate::computer::Wdl;
pub use exam::Exam;
pub use ply::Ply;
pub use prover::Judge;
pub use question::{Phase, Question};
pub use review::{Mistake, Review, Reviewer};
