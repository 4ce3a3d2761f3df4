//! Moves judged by perfect play: one position, or a whole game. What is not proved is unknown, never guessed.

mod cache;
mod findings;
mod full_search;
mod ply;
mod policy;
mod question;
mod reviewer;
mod summary;
mod tactical;
mod verdict;

pub use findings::{LostPosition, MissedWin, Mistake, Review};
pub use ply::Ply;
pub use policy::{Method, Policy};
pub use question::{Phase, Question, SkipReason, Value};
pub use reviewer::{ReviewLimits, Reviewer};
pub use summary::{counts, describe_loss};
pub use tactical::TacticalSearch;
pub use verdict::{Detail, Remark, UNPROVED, Valuation, Verdict, doubt, missed_win, truth};
