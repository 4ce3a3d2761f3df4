//! Victory by continuous fours (VCF). A four is a line that lacks one stone, whatever the winning length.

use std::cmp::Reverse;

use super::table::{Key, hash};
use super::threats::ThreatSearch;
use crate::game::Player;
use crate::search::LimitReached;

/// The attacker's moves and the forced replies in turn, from the last. Before them come two cells that then
/// win, as the defender can take only one.
pub type Fours = Vec<usize>;

const NO_FOURS: u64 = 4;

impl ThreatSearch<'_> {
    /// A win by fours for `side`, which is to move and cannot win at once. Unless the search is thorough, each four
    /// must use the attacker's previous stone, which for the first is `previous`.
    pub(super) fn fours(&mut self, side: Player, previous: Option<usize>) -> Result<Option<Fours>, LimitReached> {
        let board = &self.board;
        let mut cells: Vec<usize> = match (board.winning_cells(side.opponent()), previous.filter(|_| !self.is_thorough))
        {
            ([_, Some(_)], _) => return Ok(None),
            ([Some(block), None], _) => vec![block],
            (_, None) => board.lines_lacking(side, 2).flat_map(|line| board.free_cells_of(line)).collect(),
            (_, Some(previous)) => {
                let lines = board.lines_through(side, previous).filter(|&(_, lacking)| lacking == 2);
                lines.flat_map(|(line, _)| board.free_cells_of(line)).collect()
            }
        };
        cells.sort_unstable();
        cells.dedup();
        let mut moves = Vec::new();
        for cell in cells {
            let lines = || board.lines_through(side, cell);
            let fours = lines().filter(|&(_, lacking)| lacking == 2).flat_map(|(line, _)| board.free_cells_of(line));
            let mut wins = fours.filter(|&other| other != cell);
            let Some(block) = wins.next() else { continue };
            if let Some(second) = wins.find(|&other| other != block) {
                return Ok(Some(vec![second, block, cell]));
            }
            let threes = lines().filter(|&(_, lacking)| lacking == 3).count();
            moves.extend((threes > 0 || self.is_thorough).then_some((Reverse(threes), cell, block)));
        }
        moves.sort_unstable();
        let key: Key = self.board.key ^ hash(side.index() as u64, NO_FOURS);
        if moves.is_empty() || (self.is_thorough && self.table.probe(key).is_some()) {
            return Ok(None);
        }
        for (_, cell, block) in moves {
            let rest = self.after(side, cell, |search| {
                search.after(side.opponent(), block, |search| search.fours(side, Some(cell)))
            })?;
            if let Some(mut fours) = rest {
                fours.extend([block, cell]);
                return Ok(Some(fours));
            }
        }
        if self.is_thorough {
            self.table.store(key, 0, 0);
        }
        Ok(None)
    }

    /// The relevance zone of `fours`: every cell where one more stone of the defender might spoil them. Those are
    /// their own cells, and each cell that would give the defender a four, now or after one of its forced replies.
    pub(super) fn zone_of(&mut self, fours: &[usize], side: Player) -> Vec<usize> {
        let (board, defender) = (&mut self.board, side.opponent());
        let mut zone = fours.to_vec();
        zone.extend(board.lines_lacking(defender, 2).flat_map(|line| board.free_cells_of(line)));
        let exchanges = || fours[3..].chunks_exact(2).rev().map(|exchange| (exchange[1], exchange[0]));
        for (cell, block) in exchanges() {
            board.put(side, cell);
            board.put(defender, block);
            let lines = board.lines_through(defender, block).filter(|&(_, lacking)| lacking <= 2);
            zone.extend(lines.flat_map(|(line, _)| board.free_cells_of(line)));
        }
        for (cell, block) in exchanges() {
            board.take(side, cell);
            board.take(defender, block);
        }
        zone.sort_unstable();
        zone.dedup();
        zone
    }
}
