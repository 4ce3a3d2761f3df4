//! Exact scores under any rules, by negamax with null windows. It shares no logic with the bitboard solver,
//! which makes it the check on that one.

use super::grid::Grid;
use super::movegen::Candidates;
use crate::engine::game::{Game, Player};
use crate::engine::search::{LimitReached, Score, SearchLimits, Window, win_at};

const FIRST_CAPACITY: usize = 1 << 8;
/// 12 MB. Moving to a larger table would take longer than a deadline may be missed by.
const MAX_ENTRIES: usize = 1 << 19;
const NODES_PER_CHECK: u64 = 32;

/// For each player, the cells taken since the root, among those that were free there.
type Key = [u64; 2];

#[derive(Clone, Copy)]
struct TableEntry {
    key: Key,
    lower: Score,
    upper: Score,
}

/// True of every position, so it needs no key of its own.
const UNKNOWN: TableEntry = TableEntry { key: [0; 2], lower: Score::MIN, upper: Score::MAX };

pub struct Exhaustive {
    grid: Grid,
    search: GeneralSearch,
}

struct GeneralSearch {
    /// Each cell's bit in a key. With more than 64 free cells there are no keys, and no table.
    bits: Option<Vec<u64>>,
    table: Vec<TableEntry>,
    max_entries: usize,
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
        let max_entries = (megabytes.saturating_mul(1 << 20) / size_of::<TableEntry>()).min(MAX_ENTRIES);
        Self {
            grid,
            search: GeneralSearch { bits, table: vec![UNKNOWN; FIRST_CAPACITY], max_entries, stored: 0, nodes: 0 },
        }
    }

    /// The score at the root, or after its move `number`, which must not end the game.
    pub fn score(
        &mut self,
        number: Option<usize>,
        window: Window,
        limits: &SearchLimits,
    ) -> Result<Score, LimitReached> {
        let Self { grid, search } = self;
        match number.and_then(|number| grid.target(number)) {
            None => search.null_window_search(grid, Key::default(), window, limits),
            Some(cell) => {
                let key = search.key_after(Key::default(), grid.mover(), cell);
                grid.after(cell, |grid| search.null_window_search(grid, key, window, limits))
            }
        }
    }
}

impl GeneralSearch {
    /// Rules out the shortest wins and losses first, so a quick one is found on any board.
    fn null_window_search(
        &mut self,
        grid: &mut Grid,
        key: Key,
        window: Window,
        limits: &SearchLimits,
    ) -> Result<Score, LimitReached> {
        let most = win_at(grid.rules().cell_count(), grid.played() + 1);
        let (mut lower, mut upper) = (-most, most);
        while window.clamp(lower) < window.clamp(upper) {
            let target = if upper >= -lower { upper } else { lower + 1 };
            let score = self.negamax(grid, key, target, limits)?;
            if score >= target { lower = score } else { upper = score }
        }
        Ok(window.clamp(lower))
    }

    /// A lower bound on the score if it reaches `target`, and otherwise an upper bound.
    fn negamax(
        &mut self,
        grid: &mut Grid,
        key: Key,
        target: Score,
        limits: &SearchLimits,
    ) -> Result<Score, LimitReached> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            limits.count(NODES_PER_CHECK);
            limits.check()?;
        }
        let (mover, cells, played) = (grid.mover(), grid.rules().cell_count(), grid.played());
        let win_in =
            |player: Player, moves: usize| if grid.can_still_win(player) { win_at(cells, played + moves) } else { 0 };
        let moves = match Candidates::of(grid, cells) {
            Candidates::Win => return Ok(win_in(mover, 1)),
            Candidates::Loss => return Ok(-win_in(mover.opponent(), 2)),
            Candidates::Moves(moves) => moves,
        };
        // Only with gravity can a move open a cell for the other side to win on at once.
        let earliest_loss = if grid.rules().has_gravity() { 2 } else { 4 };
        let known = self.probe(key);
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
            best = best.max(-grid.after(cell, |grid| self.negamax(grid, child, 1 - target, limits))?);
            if best >= target {
                break;
            }
        }
        self.store(if best >= target {
            TableEntry { key, lower: best, upper }
        } else {
            TableEntry { key, lower, upper: best }
        });
        Ok(best)
    }

    fn key_after(&self, mut key: Key, mover: Player, cell: usize) -> Key {
        key[mover.index()] |= self.bits.as_ref().map_or(0, |bits| bits[cell]);
        key
    }

    fn probe(&self, key: Key) -> TableEntry {
        let entry = self.table[slot(key, self.table.len())];
        if entry.key == key { entry } else { UNKNOWN }
    }

    /// The table starts small and grows with use, so that an easy position stays quick.
    fn store(&mut self, entry: TableEntry) {
        if self.bits.is_none() {
            return;
        }
        self.stored += 1;
        if self.stored > self.table.len() && 2 * self.table.len() <= self.max_entries {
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
