//! The review of played games.

mod cache;
mod findings;
mod ply;
mod reviewer;

pub use findings::{LostPosition, MissedWin, Mistake, Review, UNPROVED};
pub use ply::Ply;
pub use reviewer::Reviewer;
