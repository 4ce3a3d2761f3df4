//! Victory by continuous fours (VCF). A four is a line that lacks one stone, whatever the winning length.

use super::board::CellSet;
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

impl ThreatSearch<'_> {
    /// A win by fours for `side`, which is to move and cannot win at once. It leaves its moves in `sequence`.
    pub(super) fn fours(&mut self, side: Player, orders: Fours) -> Found<Win> {
        let start = self.untried.len();
        let found = self.try_fours(side, orders, start);
        self.untried.truncate(start);
        found
    }

    #[inline(always)]
    fn try_fours(&mut self, side: Player, orders: Fours, start: usize) -> Found<Win> {
        let (board, untried, mut double) = (&self.board, &mut self.untried, None::<[usize; 3]>);
        let mut consider = |cell: usize| match board.four_at(side, cell) {
            ([Some(one), Some(other)], _) if double.is_none_or(|[.., lowest]| cell < lowest) => {
                double = Some([one, other, cell]);
            }
            ([Some(block), None], threes) if threes > 0 || orders == Fours::All => {
                let four = Four::new(threes, cell, block);
                untried.extend((!untried[start..].contains(&four)).then_some(four));
            }
            _ => {}
        };
        match board.winning_cells(side.opponent()) {
            [_, Some(_)] => return Ok(None),
            [Some(block), None] => consider(block),
            _ => board
                .pairs(side, orders == Fours::FromLastStone)
                .for_each(|pair| pair.into_iter().for_each(&mut consider)),
        }
        if let Some(cells @ [.., cell]) = double {
            self.sequence.clear();
            self.sequence.extend(cells);
            return Ok(Some(Win { cell, plies: 3 }));
        }
        let (end, is_thorough) = (self.untried.len(), orders == Fours::All);
        let key: Option<Key> = is_thorough.then(|| self.board.key ^ hash(side.index() as u64, NO_FOURS));
        if end == start || key.is_some_and(|key| self.table.probe(key).is_some()) {
            return Ok(None);
        }
        self.untried[start..].sort_unstable();
        let later = if is_thorough { Fours::All } else { Fours::FromLastStone };
        for place in start..end {
            let [cell, block] = self.untried[place].cells();
            let rest = self
                .after(side, cell, |search| search.after(side.opponent(), block, |search| search.fours(side, later)))?;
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
