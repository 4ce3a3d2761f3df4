//! The order in which a match's games are played, and the seeds that their bots get.

use crate::game::Player;
use crate::record::{Schedule, ScheduledGame};
use crate::search::Rng;

/// A pairing plays this many rounds in a row. More would start the bots less often; fewer would
/// make the standings of an unfinished match more even.
const ROUNDS_IN_A_ROW: u64 = 10;
/// The stream of a match's seed that the bots' seeds come from. Its openings come from stream 0.
const SEED_STREAM: u64 = 1;

pub fn order_of_play(schedule: Schedule) -> impl Iterator<Item = ScheduledGame> {
    let (rounds, pairings) = (schedule.rounds(), schedule.pairings().len());
    let blocks =
        (0..rounds).step_by(ROUNDS_IN_A_ROW as usize).map(move |first| first..rounds.min(first + ROUNDS_IN_A_ROW));
    let pairs = blocks
        .flat_map(move |block| (0..pairings).flat_map(move |pairing| block.clone().map(move |round| (round, pairing))));
    pairs.flat_map(move |(round, pairing)| schedule.pair(round, pairing)).flatten()
}

/// Each step is one-to-one on 31 bits, so no two games or sides of a match get the same seed.
pub(super) fn bot_seed(match_seed: u64, index: u64, side: Player) -> u32 {
    let mut keys = Rng::stream(match_seed, SEED_STREAM);
    (0..3).fold((2 * index) as u32 + side.index() as u32, |seed, _| {
        let mixed = (seed ^ keys.draw()).wrapping_mul(0x2c1b_3c6d) & (u32::MAX >> 1);
        mixed ^ mixed >> 15
    })
}
