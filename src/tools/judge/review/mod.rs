//! The review of played games.

mod cache;
mod findings;
mod job;
mod ply;
mod reviewer;
mod scores;
mod totals;

pub use findings::{LostPosition, MissedWin, Mistake, Review, UNPROVED};
pub use job::{ReviewError, ReviewJob, ReviewLimits, ReviewedGames, review_games};
pub use ply::Ply;
pub use reviewer::Reviewer;
pub use scores::{SignCounts, WrongScore};
pub use totals::ReviewTotals;
