//! The reasons for a move: what it does at once, and how a forced win goes. Each is proved, by the rules or by a search.

mod explainer;
mod explanation;
mod forcing;
mod marks;
mod names;
mod threat;
mod wording;
mod zugzwang;

pub use explainer::Explainer;
pub use explanation::{Explanation, Highlights};
pub use marks::Marks;
pub use names::{Names, side_names};
pub use threat::{Direction, Threat, winning_cells};
pub use wording::{Subject, WordedReason};
