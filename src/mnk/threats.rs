//! Victory by continuous threats (VCT), after Allis's threat-space search: each move of the attacker is a four, or
//! threatens to win by fours, as an open three does. Every defence is tried, so a win is a proof. Finding none is not.

use std::cmp::Reverse;

use super::board::ThreatBoard;
use super::table::{Key, ProofTable, hash};
use crate::game::{Game, Player};
use crate::search::{LimitReached, SearchLimits};

const NODES_PER_CHECK: u64 = 64;
/// The depth of a failure that no greater depth would change.
const ANY_DEPTH: u64 = 255;
/// Set in a table's value for a win. Any other value is the depth that was searched in vain.
const IS_WIN: u64 = 1 << 32;

/// `cell` wins, and the game then ends within `plies` moves, itself included. It may end sooner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub cell: usize,
    pub plies: usize,
}

pub type Found<T> = Result<Option<T>, LimitReached>;

/// A depth counts the attacker's threats before the closing fours. A forced move costs none.
pub struct ThreatSearch<'a> {
    pub board: ThreatBoard,
    pub(super) table: &'a ProofTable,
    limits: &'a SearchLimits,
    /// Whether every order of fours is tried. That is too slow for any depth but 0.
    pub(super) is_thorough: bool,
    nodes: u64,
    /// How often the depth has ended a line.
    pub(super) cutoffs: u64,
    /// For each depth, the last threat that won there (the killer heuristic).
    killers: [usize; ThreatSearch::MAX_DEPTH + 1],
}

impl<'a> ThreatSearch<'a> {
    pub const MAX_DEPTH: usize = 24;

    /// `table` must serve one set of rules, which has no gravity.
    pub fn new(game: &Game, table: &'a ProofTable, limits: &'a SearchLimits) -> Self {
        let (board, killers) = (ThreatBoard::of(game.board()), [usize::MAX; Self::MAX_DEPTH + 1]);
        Self { board, table, limits, is_thorough: true, nodes: 0, cutoffs: 0, killers }
    }

    /// Puts a stone of `side` on the free `cell`, runs `search`, and takes the stone back.
    pub fn after<T>(&mut self, side: Player, cell: usize, search: impl FnOnce(&mut Self) -> Found<T>) -> Found<T> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.limits.count(NODES_PER_CHECK);
            self.limits.check()?;
        }
        self.board.put(side, cell);
        let found = search(self);
        self.board.take(side, cell);
        found
    }

    /// `side` is to move.
    pub(super) fn attack(&mut self, side: Player, depth: usize) -> Found<Win> {
        let by = |cell: usize| move |plies: usize| Win { cell, plies: plies + 1 };
        match (self.board.winning_cells(side), self.board.winning_cells(side.opponent())) {
            ([Some(cell), _], _) => return Ok(Some(Win { cell, plies: 1 })),
            (_, [_, Some(_)]) => return Ok(None),
            (_, [Some(block), None]) => {
                return Ok(self.after(side, block, |search| search.defend(side, depth, None))?.map(by(block)));
            }
            _ => {}
        }
        let key: Key = self.board.key ^ hash(side.index() as u64, 2 + u64::from(self.is_thorough));
        match self.table.probe(key) {
            Some(value) if value >= IS_WIN => {
                return Ok(Some(Win { cell: usize::from(value as u16), plies: usize::from((value >> 16) as u16) }));
            }
            Some(searched) if searched >= depth as u64 => {
                self.cutoffs += u64::from(searched != ANY_DEPTH);
                return Ok(None);
            }
            _ => {}
        }
        let (nodes, cutoffs) = (self.nodes, self.cutoffs);
        let mut win = self.fours(side, None)?.and_then(|fours| Some(Win { cell: *fours.last()?, plies: fours.len() }));
        if win.is_none() && depth == 0 {
            self.cutoffs += 1;
        } else if win.is_none() {
            for cell in self.threat_moves(side, self.killers[depth]) {
                win = self.after(side, cell, |search| search.defend(side, depth - 1, Some(cell)))?.map(by(cell));
                if win.is_some() {
                    self.killers[depth] = cell;
                    break;
                }
            }
        }
        let searched = if self.cutoffs == cutoffs { ANY_DEPTH } else { depth as u64 };
        let value = win.map_or(searched, |Win { cell, plies }| IS_WIN | (plies << 16 | cell) as u64);
        self.table.store(key, value, self.nodes - nodes);
        Ok(win)
    }

    /// The other side is to move. Returns the most moves that it can last, if `side` has a threat that it cannot meet.
    pub(super) fn defend(&mut self, side: Player, depth: usize, previous: Option<usize>) -> Found<usize> {
        let Some((defences, plies)) = self.defences(side, previous)? else { return Ok(None) };
        self.refute_all(side, &defences, depth).map(|longest| longest.map(|longest| longest.max(plies)))
    }

    /// If `side` has a threat: the replies that might meet it, and the most moves that the game lasts after any other.
    pub(super) fn defences(&mut self, side: Player, previous: Option<usize>) -> Found<(Vec<usize>, usize)> {
        Ok(match (self.board.winning_cells(side.opponent()), self.board.winning_cells(side)) {
            ([Some(_), _], _) => None,
            (_, [_, Some(_)]) => Some((Vec::new(), 2)),
            (_, [Some(block), None]) => Some((vec![block], 2)),
            _ => self.fours(side, previous)?.map(|fours| {
                let zone = self.zone_of(&fours, side);
                (self.best_first(side.opponent(), zone), fours.len() + 1)
            }),
        })
    }

    /// The most moves that the game lasts after any of `defences`, if `side` wins after them all.
    pub(super) fn refute_all(&mut self, side: Player, defences: &[usize], depth: usize) -> Found<usize> {
        let mut longest = 0;
        for &cell in defences {
            let Some(win) = self.after(side.opponent(), cell, |search| search.attack(side, depth))? else {
                return Ok(None);
            };
            longest = longest.max(win.plies + 1);
        }
        Ok(Some(longest))
    }

    /// The moves that make a three or a four, the most promising first.
    pub(super) fn threat_moves(&self, side: Player, killer: usize) -> Vec<usize> {
        let lines = self.board.lines_lacking(side, 3).chain(self.board.lines_lacking(side, 2));
        let mut cells = Vec::from_iter(lines.flat_map(|line| self.board.free_cells_of(line)));
        cells.sort_unstable();
        cells.dedup();
        cells.sort_by_cached_key(|&cell| (cell != killer, Reverse(self.board.gain(side, cell))));
        cells
    }

    /// Orders moves of `side` by what they block, and then by what they build.
    pub(super) fn best_first(&self, side: Player, mut cells: Vec<usize>) -> Vec<usize> {
        cells.sort_by_cached_key(|&cell| {
            Reverse(2 * self.board.gain(side.opponent(), cell) + self.board.gain(side, cell))
        });
        cells
    }
}
