//! The review of played games.

mod job;
mod scores;
mod totals;

pub use job::{Explained, ReviewError, ReviewJob, ReviewedGames, review_games};
pub use scores::{SignCounts, WrongScore};
pub use totals::ReviewTotals;
