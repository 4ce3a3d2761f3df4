//! The threat search, after Allis's threat-space search. Every defence is tried, so a win is a proof. Finding none is not.

use std::cmp::Reverse;

use super::board::{CellSet, ThreatBoard};
use super::nodes::Nodes;
use super::table::{Key, ProofTable};
use crate::engine::game::{Game, Player};
use crate::engine::search::{LimitReached, SearchLimits};

const NODES_PER_CHECK: u64 = 64;
/// Set in a table's value for a win.
const IS_WIN: u64 = 1 << 32;
/// What a line adds to the gain of its cells, by the stones that it lacks.
const GAINS: [i32; 5] = [1000, 20, 12, 3, 1];

/// `cell` wins, and the game then ends within `plies` moves, itself included. It may end sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub cell: usize,
    pub plies: usize,
}

impl Win {
    /// `cell`, after which the game lasts `rest` moves.
    pub(super) fn by(cell: usize, rest: usize) -> Self {
        Self { cell, plies: rest + 1 }
    }

    pub(super) fn packed(self) -> u64 {
        IS_WIN | (self.plies << 16 | self.cell) as u64
    }

    pub(super) fn unpacked(value: u64) -> Option<Self> {
        (value >= IS_WIN).then(|| Self { cell: usize::from(value as u16), plies: usize::from((value >> 16) as u16) })
    }
}

/// A four to try. They are ordered as they are to be tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Four(u32);

impl Four {
    pub(super) fn new(threes: u8, cell: usize, block: usize) -> Self {
        Self(u32::from(!threes) << 24 | (cell << 12 | block) as u32)
    }

    pub(super) fn cells(self) -> [usize; 2] {
        [self.0 >> 12, self.0].map(|field| field as usize % (1 << 12))
    }
}

pub type Found<T> = Result<Option<T>, LimitReached>;

pub struct ThreatSearch<'a> {
    pub board: ThreatBoard,
    pub(super) table: &'a ProofTable,
    limits: &'a SearchLimits,
    pub(super) nodes: u64,
    /// Where a share of the limits ends, in `nodes`.
    share_end: u64,
    /// The fours of each position on the way here.
    pub(super) untried: Vec<Four>,
    /// The last win by fours, from its end: two cells that win, as the defender can take only one, and then the
    /// attacker's moves and the forced replies in turn.
    pub(super) sequence: Vec<usize>,
    pub(super) open: Nodes,
}

impl<'a> ThreatSearch<'a> {
    /// `table` must serve one set of rules, which has no gravity.
    pub fn new(game: &Game, table: &'a ProofTable, limits: &'a SearchLimits) -> Self {
        let (board, open) = (ThreatBoard::of(game.board()), Nodes::new(table.bytes()));
        Self { board, table, limits, nodes: 0, share_end: u64::MAX, untried: Vec::new(), sequence: Vec::new(), open }
    }

    /// Puts a stone of `side` on the free `cell`, runs `search`, and takes the stone back.
    #[inline(always)]
    pub fn after<T>(
        &mut self,
        side: Player,
        cell: usize,
        search: impl FnOnce(&mut Self) -> Result<T, LimitReached>,
    ) -> Result<T, LimitReached> {
        self.count(1)?;
        self.board.put(side, cell);
        let found = search(self);
        self.board.undo();
        found
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Counts work that takes about as long as so many moves.
    #[inline(always)]
    pub fn count(&mut self, nodes: u64) -> Result<(), LimitReached> {
        let checks = (self.nodes % NODES_PER_CHECK + nodes) / NODES_PER_CHECK;
        self.nodes += nodes;
        if checks == 0 {
            return Ok(());
        }
        self.limits.count(checks * NODES_PER_CHECK);
        if self.nodes > self.share_end { Err(LimitReached) } else { self.limits.check() }
    }

    /// Lets `search` use up to `nodes`. The answer is nothing if only those have run out. A later search goes on
    /// from what this one has learnt.
    pub fn share<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> Result<T, LimitReached>) -> Found<T> {
        let outer = self.share_end;
        self.share_end = outer.min(self.nodes.saturating_add(nodes));
        let found = search(self);
        self.share_end = outer;
        match found {
            Err(LimitReached) if self.nodes <= outer => self.limits.check().map(|()| None),
            found => found.map(Some),
        }
    }

    pub(super) fn stored_win(&self, key: Key) -> Option<Win> {
        self.table.probe(key).and_then(Win::unpacked)
    }

    /// The moves that make a three, a four or a line, the most promising first.
    pub fn threat_moves(&self, side: Player) -> Vec<usize> {
        let mut cells = CellSet::NONE;
        self.board.add_cells_lacking(side, 3, &mut cells);
        let mut cells = Vec::from_iter(cells.iter());
        cells.sort_by_cached_key(|&cell| Reverse(self.board.weigh_lines(side, cell, GAINS)));
        cells
    }

    /// Orders moves of `side` by what they block, and then by what they build.
    pub(super) fn blocks_first(&self, side: Player, mut cells: Vec<usize>) -> Vec<usize> {
        let gain = |side: Player, cell: usize| self.board.weigh_lines(side, cell, GAINS);
        cells.sort_by_cached_key(|&cell| Reverse(2 * gain(side.opponent(), cell) + gain(side, cell)));
        cells
    }
}
