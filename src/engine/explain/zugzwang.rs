//! Wins by waiting: the other side runs out of moves, and must play under a threat.
//!
//! The proof is a search of a harder game, in which the waiting side may win only on the cells that it threatens now.
//! So no other plan can be what really wins.

use foldhash::HashMap;

use super::threat::{Threat, winning_cells};
use crate::engine::game::{Cell, Game, Player};

/// For each choice of cells. A proof mostly replies in the same column (follow-up), and then needs far fewer.
const MAX_NODES: usize = 6000;

struct WaitingSearch<'a> {
    game: Game,
    winner: Player,
    goals: &'a [Cell],
    /// By each side's pieces since the start, with a bit for each cell.
    known: HashMap<[u128; 2], bool>,
}

/// The threats of the side that has just moved, under one of which the other side must finally play.
pub fn decisive_threats(game: &Game) -> Option<Vec<Threat>> {
    let (rules, board, winner) = (game.rules(), game.board(), game.last_mover());
    if !rules.has_gravity() || rules.cell_count() > u128::BITS as usize {
        return None;
    }
    let is_goal = |&cell: &Cell| {
        board.piece(cell).is_none() && board.target(cell.column) != Ok(cell) && board.completes_line(winner, cell)
    };
    let mut all = Vec::from_iter(rules.cells().filter(is_goal));
    // The lowest comes first, as it is reached first.
    all.reverse();
    let is_proved = |goals: &&[Cell]| {
        WaitingSearch { game: game.clone(), winner, goals, known: HashMap::default() }.wins([0; 2]) == Some(true)
    };
    let is_lowest = |cell: &&Cell| all.iter().all(|other| other.column != cell.column || other.row <= cell.row);
    let lowest = Vec::from_iter(all.iter().filter(is_lowest).copied());
    let goals = all.chunks(1).chain((lowest.len() > 1).then_some(&lowest[..])).find(is_proved)?;
    Some(Threat::at_each(board, winner, goals.iter().copied()))
}

impl WaitingSearch<'_> {
    /// Nothing once the nodes are spent.
    fn wins(&mut self, key: [u128; 2]) -> Option<bool> {
        if let Some(&known) = self.known.get(&key) {
            return Some(known);
        }
        let wins = match self.game.turn() {
            _ if self.known.len() > MAX_NODES => return None,
            Some(mover) if mover == self.winner => self.wins_by_some_move(key)?,
            Some(mover) => {
                winning_cells(self.game.board(), mover).next().is_none() && self.wins_after_every_move(key)?
            }
            None => false,
        };
        self.known.insert(key, wins);
        Some(wins)
    }

    fn wins_by_some_move(&mut self, key: [u128; 2]) -> Option<bool> {
        let (board, columns) = (self.game.board(), self.game.rules().columns());
        if self.goals.iter().any(|&goal| board.target(goal.column) == Ok(goal)) {
            return Some(true);
        }
        if self.goals.iter().all(|&goal| board.piece(goal).is_some()) {
            return Some(false);
        }
        let last = self.game.moves().last().copied().unwrap_or_default();
        let (first, count) =
            winning_cells(board, self.winner.opponent()).next().map_or((last, columns), |block| (block.column, 1));
        for column in (first..first + count).map(|column| column % columns) {
            if self.wins_after(column, key)? == Some(true) {
                return Some(true);
            }
        }
        Some(false)
    }

    fn wins_after_every_move(&mut self, key: [u128; 2]) -> Option<bool> {
        let columns = self.game.rules().columns();
        // A defence most often begins in a threat's column.
        let first = self.goals[0].column;
        for column in (first..first + columns).map(|column| column % columns) {
            if self.wins_after(column, key)? == Some(false) {
                return Some(false);
            }
        }
        Some(true)
    }

    /// The inner value is nothing for a full column.
    fn wins_after(&mut self, column: usize, mut key: [u128; 2]) -> Option<Option<bool>> {
        let Ok(cell) = self.game.play(column) else { return Some(None) };
        key[self.game.last_mover().index()] |= 1 << self.game.rules().index_of(cell);
        let wins = self.wins(key);
        self.game.undo(1).ok()?;
        wins.map(Some)
    }
}
