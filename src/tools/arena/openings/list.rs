//! A list of openings, stored compactly.

use std::sync::OnceLock;

use crate::engine::game::Game;
use crate::engine::search::Rng;
use crate::tools::record::OpeningsLabel;

/// The most openings that are kept, and the most moves in all of them.
const MAX_OPENINGS: usize = 1_000_000;
const MAX_MOVES: usize = 20_000_000;

/// Distinct positions, none of them finished; at least one.
#[derive(Default)]
pub struct Openings {
    /// What the record calls them.
    pub label: OpeningsLabel,
    pub(super) moves: Vec<u16>,
    /// Where each opening ends in `moves`.
    pub(super) ends: Vec<u32>,
    /// The seed of the longer openings that follow these, if any are to. They are made when they are reached.
    pub(super) longer_seed: Option<u64>,
    pub(super) longer: OnceLock<Option<Box<Self>>>,
}

#[derive(Debug, thiserror::Error)]
#[error("a match takes at most {MAX_OPENINGS} openings, of {MAX_MOVES} moves in all")]
pub struct TooMany;

impl Openings {
    pub(super) fn shuffled(self, seed: u64) -> Self {
        let (mut order, mut moves, mut ends) = (Vec::from_iter(0..self.count()), Vec::new(), Vec::new());
        Rng::new(seed).shuffle(&mut order);
        for place in order {
            moves.extend(self.moves_of(place));
            ends.push(moves.len() as u32);
        }
        Self { label: OpeningsLabel::Named(format!("{}:shuffled", self.label)), moves, ends, ..self }
    }

    pub(super) fn moves_of(&self, place: usize) -> &[u16] {
        let start = place.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.moves[start as usize..self.ends[place] as usize]
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    pub(super) fn add(&mut self, game: &Game) -> Result<(), TooMany> {
        self.moves.extend(game.moves().iter().map(|&number| number as u16));
        self.ends.push(self.moves.len() as u32);
        if self.count() > MAX_OPENINGS || self.moves.len() > MAX_MOVES {
            return Err(TooMany);
        }
        Ok(())
    }
}
