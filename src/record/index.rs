use std::collections::BTreeMap;

use super::PlayedGame;
use super::pairing::digest;

const PAGE: u64 = 32;

/// Which games a match has, in about ten bytes each. An index may be huge, so they are kept in pages.
#[derive(Clone, Default)]
pub struct GameIndex {
    /// A digest of each game, or zero.
    pages: BTreeMap<u64, Box<[u64; PAGE as usize]>>,
}

/// Another game has the same index.
#[derive(Debug)]
pub struct Conflict;

impl GameIndex {
    pub fn has(&self, index: u64) -> bool {
        self.pages.get(&(index / PAGE)).is_some_and(|page| page[(index % PAGE) as usize] != 0)
    }

    /// Whether the game is new. Times may differ between two copies of a game.
    pub fn enter(&mut self, game: &PlayedGame) -> Result<bool, Conflict> {
        let digest = digest((game.bots, game.opening, &game.moves, game.winner, game.reason)) | 1;
        let slot = &mut self.pages.entry(game.index / PAGE).or_default()[(game.index % PAGE) as usize];
        if *slot != 0 && *slot != digest {
            return Err(Conflict);
        }
        Ok(std::mem::replace(slot, digest) == 0)
    }
}
