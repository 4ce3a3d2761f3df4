//! Victory by continuous fours (VCF). A four is a line that lacks one stone, whatever the winning length.

use super::board::{CellSet, ThreatBoard};
use super::table::{Key, hash};
use super::threats::{Found, Four, ThreatSearch, Win};
use crate::engine::game::Player;

const NO_FOURS: u64 = 4;

/// Which orders of fours are tried.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fours {
    /// Too slow for every node of another search.
    All,
    /// Each four but the first uses the attacker's previous stone.
    Connected,
    /// The first does too.
    FromLastStone,
}

/// Collects the fours of one position.
struct Candidates<'a> {
    board: &'a ThreatBoard,
    side: Player,
    orders: Fours,
    /// They are added to these, from `start` on.
    untried: &'a mut Vec<Four>,
    start: usize,
    /// Two cells that win, and the lowest move that makes two.
    double: Option<[usize; 3]>,
}

impl<'a> Candidates<'a> {
    #[inline(always)]
    fn new(board: &'a ThreatBoard, side: Player, orders: Fours, untried: &'a mut Vec<Four>) -> Self {
        Self { board, side, orders, start: untried.len(), untried, double: None }
    }

    #[inline(always)]
    fn consider(&mut self, cell: usize) {
        match self.board.four_at(self.side, cell) {
            ([Some(one), Some(other)], _) if self.double.is_none_or(|[.., lowest]| cell < lowest) => {
                self.double = Some([one, other, cell]);
            }
            ([Some(block), None], threes) if threes > 0 || self.orders == Fours::All => {
                let four = Four::new(threes, cell, block);
                if !self.untried[self.start..].contains(&four) {
                    self.untried.push(four);
                }
            }
            _ => {}
        }
    }
}

impl ThreatSearch<'_> {
    /// A win by fours for `side`, which is to move and cannot win at once. It leaves its moves in `sequence`.
    pub(super) fn fours(&mut self, side: Player, orders: Fours) -> Found<Win> {
        let mut found = Candidates::new(&self.board, side, orders, &mut self.untried);
        match self.board.winning_cells(side.opponent()) {
            [_, Some(_)] => {}
            [Some(block), None] => found.consider(block),
            _ => {
                for [one, other] in self.board.pairs(side, orders == Fours::FromLastStone) {
                    found.consider(one);
                    found.consider(other);
                }
            }
        }
        let Candidates { start, double, .. } = found;
        self.try_fours(side, orders, start, double)
    }

    /// The same after the four `cell` and its `block`, by fours that each use the previous stone. Most of a threat search
    /// is spent here, so the stones go into the patterns alone.
    fn connected_fours(&mut self, side: Player, cell: usize, block: usize) -> Found<Win> {
        // One at a time, as `after` counts them, so that a limit falls on the same node.
        self.count(1)?;
        self.count(1)?;
        let toggle = |board: &mut ThreatBoard| {
            board.toggle_in_patterns(side, cell);
            board.toggle_in_patterns(side.opponent(), block);
        };
        toggle(&mut self.board);
        let mut found = Candidates::new(&self.board, side, Fours::FromLastStone, &mut self.untried);
        match self.board.four_at(side.opponent(), block).0 {
            [_, Some(_)] => {}
            [Some(block), None] => found.consider(block),
            _ => self.board.for_each_next_four(side, cell, |cell| found.consider(cell)),
        }
        let Candidates { start, double, .. } = found;
        let win = self.try_fours(side, Fours::FromLastStone, start, double);
        toggle(&mut self.board);
        win
    }

    /// Tries the fours of `untried` from `start` on, and takes them off it.
    #[inline(always)]
    fn try_fours(&mut self, side: Player, orders: Fours, start: usize, double: Option<[usize; 3]>) -> Found<Win> {
        let found = match double {
            Some(cells @ [.., cell]) => {
                self.sequence.clear();
                self.sequence.extend(cells);
                Ok(Some(Win { cell, plies: 3 }))
            }
            None if self.untried.len() == start => return Ok(None),
            None => self.try_each_four(side, orders == Fours::All, start),
        };
        self.untried.truncate(start);
        found
    }

    #[inline(always)]
    fn try_each_four(&mut self, side: Player, is_thorough: bool, start: usize) -> Found<Win> {
        let key: Option<Key> = is_thorough.then(|| self.board.key ^ hash(side.index() as u64, NO_FOURS));
        if key.is_some_and(|key| self.table.probe(key).is_some()) {
            return Ok(None);
        }
        self.untried[start..].sort_unstable();
        for place in start..self.untried.len() {
            let [cell, block] = self.untried[place].cells();
            let rest = match is_thorough {
                true => self.after(side, cell, |search| {
                    search.after(side.opponent(), block, |search| search.fours(side, Fours::All))
                })?,
                false => self.connected_fours(side, cell, block)?,
            };
            if let Some(rest) = rest {
                self.sequence.extend([block, cell]);
                return Ok(Some(Win { cell, plies: rest.plies + 2 }));
            }
        }
        key.inspect(|&key| self.table.store(key, 0, 0));
        Ok(None)
    }

    /// If `side` has a threat: the replies that might meet it, and the most moves that the game lasts after any other.
    pub(super) fn defences(&mut self, side: Player, orders: Fours) -> Found<(Vec<usize>, usize)> {
        Ok(match (self.board.winning_cells(side.opponent()), self.board.winning_cells(side)) {
            ([Some(_), _], _) => None,
            (_, [_, Some(_)]) => Some((Vec::new(), 2)),
            (_, [Some(block), None]) => Some((vec![block], 2)),
            _ => self.fours(side, orders)?.map(|win| {
                let mut zone = CellSet::NONE;
                self.add_zone_of_fours(side, 1, &mut zone);
                (self.blocks_first(side.opponent(), zone.iter().collect()), win.plies + 1)
            }),
        })
    }

    /// Adds the relevance zone of the fours that were just found: every cell where one of `extra` more stones of the
    /// defender might spoil them. Those are their own cells, and each line in which that many stones would give the
    /// defender a four, now or after one of its forced replies.
    pub(super) fn add_zone_of_fours(&mut self, side: Player, extra: usize, zone: &mut CellSet) {
        let (board, defender) = (&mut self.board, side.opponent());
        self.sequence.iter().for_each(|&cell| zone.insert(cell));
        board.add_cells_lacking(defender, extra + 1, zone);
        let exchanges = self.sequence[3..].chunks_exact(2).rev();
        for exchange in exchanges {
            board.put(side, exchange[1]);
            board.put(defender, exchange[0]);
            board.add_cells_lacking(defender, extra + 1, zone);
        }
        (3..self.sequence.len()).for_each(|_| board.undo());
    }
}
