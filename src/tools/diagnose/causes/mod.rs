//! What the wrong answers have in common. A cause is only ever likely, so each needs evidence that chance would not give.

mod blind_spot;
mod claims;
mod failures;
mod memory;
mod numbering;
mod preference;
mod region;
mod skills;
mod tally;

pub use blind_spot::{BlindSpot, blind_spots};
pub use claims::{false_claims, mostly_claims_wins};
pub use failures::{failures, no_start};
pub use memory::stale_state;
pub use numbering::wrong_numbering;
pub use preference::prefers_poor_moves;
pub use skills::{avoids_good_moves, blocks_too_seldom, is_random, lacks_a_skill, misses_the_same_wins, summary};
pub use tally::Tally;

use super::subject::Observation;

pub struct Cause {
    pub kind: &'static str,
    pub headline: String,
    /// The evidence, with its counts.
    pub seen: String,
    /// Where such a bug usually lies.
    pub advice: String,
    pub shown_by: Vec<Observation>,
}

impl Cause {
    /// Whether it would make a bot play illegal moves too.
    pub fn explains_failures(&self) -> bool {
        matches!(self.kind, "stale_state" | "numbering")
    }
}

/// The wrong ones among these.
fn misses<'a>(seen: impl IntoIterator<Item = &'a Observation>) -> Vec<Observation> {
    seen.into_iter().filter(|seen| seen.is_miss()).cloned().collect()
}
