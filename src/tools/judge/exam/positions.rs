//! Distinct unfinished positions in any number. A seed gives the same ones on any number of threads.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foldhash::HashSet;

use super::Holdout;
use crate::engine::computer::{Computer, Level, quiet_game};
use crate::engine::game::{Game, Rules};
use crate::engine::parallel::map_in_order;
use crate::engine::search::{Rng, SearchLimits};

/// One move in this many is random, so that the games differ and hold blunders to punish.
const RANDOM_ONE_IN: usize = 5;
const POSITIONS_PER_GAME: usize = 4;
/// Games are played this many at a time. A source is dry when a batch of them gives next to nothing new.
const BATCH: u64 = 256;
const LEAST_YIELD: usize = 16;
/// Positions are listed only if those up to the last wanted move, times their cells, are no more than this.
const MAX_LISTED_CELLS: usize = 20_000_000;

/// Goes on with `game` as `medium` against itself, with some random moves, until it has `length` moves or ends.
pub(super) fn play_plausibly(
    game: &mut Game,
    length: usize,
    computer: &mut Computer,
    rng: &mut Rng,
    stop: &AtomicBool,
) -> Option<()> {
    while game.turn().is_some() && game.moves().len() < length {
        let level = if rng.below(RANDOM_ONE_IN) == 0 { Level::Random } else { Level::Medium };
        computer.play_within(game, level, &SearchLimits::unlimited()).ok().filter(|_| !stop.load(Relaxed))?;
    }
    Some(())
}

/// The moves to every unfinished position of up to `plies` moves, if there are at most `most`.
pub(super) fn list_positions(rules: Rules, plies: usize, most: usize) -> Option<Vec<Vec<u16>>> {
    let (mut listed, mut seen, mut next) = (vec![Vec::new()], HashSet::default(), 0);
    while let Some(moves) = listed.get(next).filter(|moves: &&Vec<u16>| moves.len() < plies).cloned() {
        let mut game = game_of(rules, &moves)?;
        for number in Vec::from_iter(game.legal_moves()) {
            game.play(number).ok()?;
            if game.turn().is_some() && seen.insert(game.board().digest()) {
                listed.push([&moves[..], &[number as u16]].concat());
            }
            game.undo(1).ok()?;
        }
        next = Some(next + 1).filter(|_| listed.len() <= most)?;
    }
    Some(listed)
}

pub(super) fn game_of(rules: Rules, moves: &[u16]) -> Option<Game> {
    Game::from_moves(rules, moves.iter().map(|&number| number.into())).ok()
}

/// Why there are fewer positions than were wanted.
pub enum Shortfall {
    /// Every one was given, those of the holdout too.
    NoMoreExist,
    /// Any others are in the holdout.
    HeldOut,
    TooRare,
}

pub struct PositionSource {
    pub rules: Rules,
    pub plies: RangeInclusive<usize>,
    pub seed: u64,
    pub threads: usize,
    /// Its positions are left out, unless `generate` is asked for all that exist.
    pub holdout: Holdout,
}

impl PositionSource {
    /// Hands `count` positions to `take`. They come from plausible games while those give new ones, then
    /// from a list of all positions or, if that is too long, from random games.
    pub fn generate<E: Send>(
        &self,
        count: usize,
        mut take: impl FnMut(&Game) -> Result<(), E> + Send,
    ) -> Result<Option<Shortfall>, E> {
        let mut seen = HashSet::default();
        let mut offer = |game: &Game| {
            if seen.len() < count && game.turn().is_some() && seen.insert(game.board().digest()) {
                take(game)?;
            }
            Ok(seen.len())
        };
        if self.sample(count, Self::plausible_positions, &mut offer)? {
            return Ok(None);
        }
        let Some(mut listed) =
            list_positions(self.rules, *self.plies.end(), MAX_LISTED_CELLS / self.rules.cell_count())
        else {
            return Ok((!self.sample(count, Self::random_position, &mut offer)?).then_some(Shortfall::TooRare));
        };
        listed.retain(|moves| self.plies.contains(&moves.len()));
        Rng::new(self.seed).shuffle(&mut listed);
        let (games, wants_all) = (listed.iter().filter_map(|moves| game_of(self.rules, moves)), count >= listed.len());
        let found = games.filter(|game| wants_all || !self.holdout.holds(game)).try_fold(0, |_, game| offer(&game))?;
        Ok(if wants_all { Some(Shortfall::NoMoreExist) } else { (found < count).then_some(Shortfall::HeldOut) })
    }

    /// Returns whether `offer` has counted to `count`.
    fn sample<E: Send>(
        &self,
        count: usize,
        source: fn(&Self, Rng) -> Vec<Game>,
        offer: &mut (impl FnMut(&Game) -> Result<usize, E> + Send),
    ) -> Result<bool, E> {
        let mut found = 0;
        for first in (0..).step_by(BATCH as usize) {
            let (streams, before) = (Vec::from_iter(first..first + BATCH), found);
            // An error of `None` ends the batch once there are enough.
            let played = map_in_order(
                &streams,
                self.threads,
                |&stream| source(self, Rng::stream(self.seed, stream)),
                |games| {
                    found = games.iter().try_fold(found, |_, game| offer(game)).map_err(Some)?;
                    if found == count { Err(None) } else { Ok(()) }
                },
            );
            match played {
                Err(Some(error)) => return Err(error),
                Ok(()) if found - before >= LEAST_YIELD => {}
                _ => break,
            }
        }
        Ok(found == count)
    }

    fn plausible_positions(&self, mut rng: Rng) -> Vec<Game> {
        let (mut game, mut computer) = (Game::new(self.rules), Computer::new());
        computer.seed(rng.draw().into());
        play_plausibly(&mut game, *self.plies.end(), &mut computer, &mut rng, &AtomicBool::new(false));
        let last = game.moves().len() - usize::from(game.turn().is_none());
        let mut lengths = Vec::from_iter(*self.plies.start()..=last);
        rng.shuffle(&mut lengths);
        let start_of = |length: usize| Game::from_moves(self.rules, game.moves()[..length].iter().copied()).ok();
        lengths
            .into_iter()
            .filter_map(start_of)
            .filter(|game| !self.holdout.holds(game))
            .take(POSITIONS_PER_GAME)
            .collect()
    }

    /// Neither side takes a win, so that the game lasts.
    fn random_position(&self, mut rng: Rng) -> Vec<Game> {
        let length = self.plies.start() + rng.below(self.plies.end() + 1 - self.plies.start());
        Vec::from_iter(quiet_game(self.rules, length, &mut rng).filter(|game| !self.holdout.holds(game)))
    }
}
