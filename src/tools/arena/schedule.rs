//! The order in which a match's games are played, and the seeds that their bots get.

use std::iter::Peekable;

use crate::engine::game::Player;
use crate::engine::search::Rng;
use crate::tools::record::{Header, Schedule, ScheduledGame};

/// A pairing plays this many rounds in a row. More would start the bots less often; fewer would
/// make the standings of an unfinished match more even.
const ROUNDS_IN_A_ROW: u64 = 10;
const LEAST_PAIRINGS_FOR_A_JOB: usize = 4;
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

/// The games still to be played. With many pairings, a job takes a pairing's games in a row together, and prefers
/// a pairing whose bots it has running.
pub struct GameQueue<I: Iterator> {
    games: Peekable<I>,
    /// Each pairing's next games.
    waiting: Vec<Vec<ScheduledGame>>,
    bot_count: usize,
    /// Otherwise, jobs would be left without work.
    has_many_pairings: bool,
}

impl<I: Iterator<Item = ScheduledGame>> GameQueue<I> {
    /// `games` are in the order of play.
    pub fn new(games: I, header: &Header, jobs: usize) -> Self {
        let has_many_pairings = header.schedule().pairings().len() >= LEAST_PAIRINGS_FOR_A_JOB * jobs;
        Self { games: games.peekable(), waiting: Vec::new(), bot_count: header.settings.bots.len(), has_many_pairings }
    }

    /// Nothing once all have been taken.
    pub fn take(&mut self, running: impl Iterator<Item = usize>) -> Vec<ScheduledGame> {
        if !self.has_many_pairings {
            return self.games.next().into_iter().collect();
        }
        if self.waiting.is_empty() {
            self.refill();
        }
        let mut is_running = vec![false; self.bot_count];
        running.for_each(|bot| is_running[bot] = true);
        let starts = |games: &[ScheduledGame]| games[0].bots.iter().filter(|&&bot| !is_running[bot]).count();
        let best = (0..self.waiting.len()).min_by_key(|&place| starts(&self.waiting[place]));
        best.map(|place| self.waiting.remove(place)).unwrap_or_default()
    }

    fn refill(&mut self) {
        let block = |game: &ScheduledGame| game.round / ROUNDS_IN_A_ROW;
        let Some(current) = self.games.peek().map(block) else { return };
        let games = Vec::from_iter(std::iter::from_fn(|| self.games.next_if(|game| block(game) == current)));
        let is_same_pairing =
            |one: &ScheduledGame, other: &ScheduledGame| one.bots.iter().all(|bot| other.bots.contains(bot));
        self.waiting = games.chunk_by(is_same_pairing).map(<[_]>::to_vec).collect();
    }
}

/// Each step is one-to-one on 31 bits, so no two games or sides of a match get the same seed.
pub(super) fn bot_seed(match_seed: u64, index: u64, side: Player) -> u32 {
    let mut keys = Rng::stream(match_seed, SEED_STREAM);
    (0..3).fold((2 * index) as u32 + side.index() as u32, |seed, _| {
        let mixed = (seed ^ keys.draw()).wrapping_mul(0x2c1b_3c6d) & (u32::MAX >> 1);
        mixed ^ mixed >> 15
    })
}
