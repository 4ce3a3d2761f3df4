//! Moves and positions judged by perfect play. What is not proved is unknown, never guessed.

mod cache;
mod exam;
mod ply;
mod question;
mod review;
mod wdl;

pub use exam::Exam;
pub use ply::Ply;
pub use question::{Phase, Question};
pub use review::{Mistake, Review, Reviewer};
pub use wdl::{Judge, Wdl};
