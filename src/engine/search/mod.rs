//! What all searches share: limits, scores and the random stream.

mod host;
mod limits;
mod memory;
mod rng;
mod score;

pub use host::now;
pub use limits::{LimitReached, SearchLimits};
pub use memory::SharedWords;
pub use rng::Rng;
pub use score::{Score, Window, final_score, outcome_of, win_at};
