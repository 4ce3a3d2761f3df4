//! Moves and positions judged by perfect play. What is not proved is unknown, never guessed.

mod budget;
mod cache;
mod exam;
mod examiner;
mod forced;
mod full_search;
mod holdout;
mod ply;
mod positions;
mod prover;
mod question;
mod review;
mod tactical;

pub(crate) use crate::computer::Wdl;
pub use exam::Exam;
pub use examiner::Examiner;
pub use forced::{LostPosition, MissedWin};
pub use holdout::Holdout;
pub use ply::Ply;
pub use positions::{PositionSource, Shortfall};
pub use prover::Judge;
pub use question::{Phase, Question, Value};
pub use review::{Mistake, Review, Reviewer};
