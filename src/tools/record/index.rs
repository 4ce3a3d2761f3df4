use std::collections::BTreeMap;

use super::pairing::digest;
use super::{Header, PlayedGame};

const PAGE: u64 = 32;
const MAX_GAPS: usize = 1000;

/// Which games a match has, in about ten bytes each. An index may be huge, so they are kept in pages.
#[derive(Clone, Default)]
pub struct GameIndex {
    pages: BTreeMap<u64, Page>,
}

/// A digest of each game, or zero.
type Page = Box<[u64; PAGE as usize]>;

/// Another game has the same index.
#[derive(Debug)]
pub struct Conflict;

/// The games that a match lacks.
#[derive(Clone, Default)]
pub struct Gaps {
    pub count: u64,
    /// The first and last index of each of the first runs.
    pub runs: Vec<[u64; 2]>,
}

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

    /// One more than the highest index.
    pub fn end(&self) -> u64 {
        let last =
            |(number, page): (&u64, &Page)| Some(number * PAGE + page.iter().rposition(|&slot| slot != 0)? as u64 + 1);
        self.pages.last_key_value().and_then(last).unwrap_or(0)
    }

    /// Whether the two have no different games of one index.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let agree = |(&ours, &theirs): (&u64, &u64)| ours == 0 || theirs == 0 || ours == theirs;
        other
            .pages
            .iter()
            .all(|(number, theirs)| self.pages.get(number).is_none_or(|ours| ours.iter().zip(&**theirs).all(agree)))
    }

    /// `other` must agree with this.
    pub(super) fn absorb(&mut self, other: Self) {
        for (number, theirs) in other.pages {
            self.pages.entry(number).or_default().iter_mut().zip(*theirs).for_each(|(ours, theirs)| *ours |= theirs);
        }
    }

    /// Among the indexes below `end`. A bot that was left out misses no game.
    pub fn gaps(&self, header: &Header, end: u64) -> Gaps {
        let (schedule, played_end, mut gaps, mut index) = (header.schedule(), self.end(), Gaps::default(), 0);
        // A huge match that was interrupted misses one long run, which is not gone through game by game.
        let is_complete = header.settings.bots.iter().all(|bot| bot.left_out.is_none());
        let run_end = if is_complete { schedule.start_of(header.games / 2).min(end) } else { 0 };
        while index < end {
            let next = if index >= played_end { run_end.max(index + 1) } else { index + 1 };
            if schedule.game(index).is_some_and(|game| header.is_playable(&game)) && !self.has(index) {
                gaps.count += next - index;
                if let Some([_, last]) = gaps.runs.last_mut().filter(|[_, last]| *last + 1 == index) {
                    *last = next - 1;
                } else if gaps.runs.len() < MAX_GAPS {
                    gaps.runs.push([index, next - 1]);
                }
            }
            index = next;
        }
        gaps
    }
}
