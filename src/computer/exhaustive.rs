//! Exact scores under any rules, by plain search. It shares no logic with the bitboard solver,
//! which makes it the check on that one.

use super::grid::Grid;
use super::options::Options;
use crate::game::{Game, Player};
use crate::solver::{Budget, Exhausted, Score, Window, win_at};

const FIRST_CAPACITY: usize = 1 << 8;
/// 12 MB. Moving to a larger table would take longer than a deadline may be missed by.
const MOST_ENTRIES: usize = 1 << 19;
const NODES_PER_CHECK: u64 = 32;

/// For each player, the cells taken since the root, among those that were free there.
type Key = [u64; 2];

#[derive(Clone, Copy)]
struct Entry {
    key: Key,
    lower: Score,
    upper: Score,
}

/// True of every position, so it needs no key of its own.
const UNKNOWN: Entry = Entry { key: [0; 2], lower: Score::MIN, upper: Score::MAX };

pub struct Exhaustive {
    grid: Grid,
    search: Search,
}

struct Search {
    /// Each cell's bit in a key. With more than 64 free cells there are no keys, and no table.
    bits: Option<Vec<u64>>,
    table: Vec<Entry>,
    most_entries: usize,
    stored: usize,
    nodes: u64,
}

impl Exhaustive {
    pub fn new(game: &Game, megabytes: usize) -> Self {
        let grid = Grid::of(game.board());
        let mut next_bit = 1_u64;
        let bit_of = |cell: usize| {
            let bit = next_bit;
            next_bit <<= u32::from(grid.is_free(cell));
            bit
        };
        let bits = (game.board().free_count() <= 64).then(|| (0..game.rules().cell_count()).map(bit_of).collect());
        let most_entries = (megabytes.saturating_mul(1 << 20) / size_of::<Entry>()).min(MOST_ENTRIES);
        Self { grid, search: Search { bits, table: vec![UNKNOWN; FIRST_CAPACITY], most_entries, stored: 0, nodes: 0 } }
    }

    /// The score at the root, or after its move `number`, which must not end the game.
    pub fn score(&mut self, number: Option<usize>, window: Window, budget: &Budget) -> Result<Score, Exhausted> {
        let Self { grid, search } = self;
        match number.and_then(|number| grid.target(number)) {
            None => search.narrow(grid, Key::default(), window, budget),
            Some(cell) => {
                let key = search.key_after(Key::default(), grid.mover(), cell);
                grid.after(cell, |grid| search.narrow(grid, key, window, budget))
            }
        }
    }
}

impl Search {
    /// Rules out the shortest wins and losses first, so a quick one is found on any board.
    fn narrow(
        &mut self,
        grid: &mut Grid,
        key: Key,
        (floor, ceiling): Window,
        budget: &Budget,
    ) -> Result<Score, Exhausted> {
        let most = win_at(grid.rules().cell_count(), grid.played() + 1);
        let (mut lower, mut upper) = (-most, most);
        while lower.clamp(floor, ceiling) < upper.clamp(floor, ceiling) {
            let target = if upper >= -lower { upper } else { lower + 1 };
            let score = self.test(grid, key, target, budget)?;
            if score >= target { lower = score } else { upper = score }
        }
        Ok(lower.clamp(floor, ceiling))
    }

    /// A lower bound on the score if it reaches `target`, and otherwise an upper bound.
    fn test(&mut self, grid: &mut Grid, key: Key, target: Score, budget: &Budget) -> Result<Score, Exhausted> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            budget.count(NODES_PER_CHECK);
            budget.check()?;
        }
        let (mover, cells, played) = (grid.mover(), grid.rules().cell_count(), grid.played());
        let win_in =
            |player: Player, moves: usize| if grid.can_still_win(player) { win_at(cells, played + moves) } else { 0 };
        let moves = match Options::of(grid, cells) {
            Options::Win => return Ok(win_in(mover, 1)),
            Options::Loss => return Ok(-win_in(mover.opponent(), 2)),
            Options::Moves(moves) => moves,
        };
        // Only with gravity can a move open a cell for the other side to win on at once.
        let earliest_loss = if grid.rules().has_gravity() { 2 } else { 4 };
        let known = self.recall(key);
        let lower = known.lower.max(-win_in(mover.opponent(), earliest_loss));
        let upper = known.upper.min(win_in(mover, 3));
        if lower >= target {
            return Ok(lower);
        }
        if upper < target {
            return Ok(upper);
        }
        let mut best = lower;
        for cell in moves {
            let child = self.key_after(key, mover, cell);
            best = best.max(-grid.after(cell, |grid| self.test(grid, child, 1 - target, budget))?);
            if best >= target {
                break;
            }
        }
        self.remember(if best >= target {
            Entry { key, lower: best, upper }
        } else {
            Entry { key, lower, upper: best }
        });
        Ok(best)
    }

    fn key_after(&self, mut key: Key, mover: Player, cell: usize) -> Key {
        key[mover.index()] |= self.bits.as_ref().map_or(0, |bits| bits[cell]);
        key
    }

    fn recall(&self, key: Key) -> Entry {
        let entry = self.table[slot(key, self.table.len())];
        if entry.key == key { entry } else { UNKNOWN }
    }

    /// The table starts small and grows with use, so that an easy question stays quick.
    fn remember(&mut self, entry: Entry) {
        if self.bits.is_none() {
            return;
        }
        self.stored += 1;
        if self.stored > self.table.len() && 2 * self.table.len() <= self.most_entries {
            // An entry's slot in a table twice as large is one of the two that take its old one's place.
            self.table = self.table.iter().flat_map(|&entry| [entry; 2]).collect();
        }
        let slot = slot(entry.key, self.table.len());
        self.table[slot] = entry;
    }
}

fn slot([first, second]: Key, capacity: usize) -> usize {
    let mixed =
        (first.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(31) ^ second).wrapping_mul(0xd134_2543_de82_ef95);
    (mixed >> (64 - capacity.ilog2())) as usize
}
