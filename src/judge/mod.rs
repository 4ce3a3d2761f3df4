//! Moves and positions judged by perfect play. What is not proved is unknown, never guessed.

mod exam;
mod memo;
mod question;
mod review;
mod verdict;

pub use exam::Exam;
pub use question::{Phase, Question};
pub use review::{Mistake, Review, Reviewer};
pub use verdict::{Judge, Verdict};
