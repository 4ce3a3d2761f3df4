//! Moves and positions judged by perfect play. What is not proved is unknown, never guessed.

mod exam;
mod full_search;
mod policy;
mod review;

pub use exam::*;
pub use policy::{Method, Policy};
pub use review::*;
