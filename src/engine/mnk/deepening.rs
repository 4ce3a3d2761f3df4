//! Victory by continuous threats (VCT), by iterative deepening: each move of the attacker is a four, or threatens to win
//! by fours, as an open three does. It finds the win with the fewest threats before its closing fours.
//!
//! The openings `central:N` of stored matches depend on its answers, and so on the nodes that it takes.

use super::fours::Fours;
use super::table::{Key, hash};
use super::threats::{Found, ThreatSearch, Win};
use crate::engine::game::Player;

/// The depth of a failure that no greater depth would change. A table's value for a failure is its depth.
const ANY_DEPTH: u64 = 255;

/// A depth counts the attacker's threats before the closing fours. A forced move costs none.
struct Deepening {
    attacker: Player,
    /// Only depth 0 can afford every order of fours.
    orders: Fours,
    /// How often the depth has ended a line.
    cutoffs: u64,
    /// For each depth, the last threat that won there (the killer heuristic).
    killers: Vec<Option<usize>>,
}

impl ThreatSearch<'_> {
    /// A win of up to `threats` for `side`, if it is to move.
    pub fn short_win(&mut self, side: Player, threats: usize) -> Found<Win> {
        Deepening::run(side, threats, |deepening, depth| deepening.attack(self, depth))
    }

    /// The most moves that `side` can last, if it is to move and every move loses to a win of up to `threats`.
    pub fn short_loss(&mut self, side: Player, threats: usize) -> Found<usize> {
        Deepening::run(side.opponent(), threats, |deepening, depth| deepening.defend(self, depth))
    }
}

impl Deepening {
    /// It stops early when a greater depth could find no more.
    fn run<T>(attacker: Player, max_depth: usize, mut search: impl FnMut(&mut Self, usize) -> Found<T>) -> Found<T> {
        let mut this = Self { attacker, orders: Fours::All, cutoffs: 0, killers: vec![None; max_depth + 1] };
        for depth in 0..=max_depth {
            let cutoffs = this.cutoffs;
            let found = search(&mut this, depth)?;
            if found.is_some() || (this.cutoffs == cutoffs && depth > 2) {
                return Ok(found);
            }
            this.orders = Fours::Connected;
        }
        Ok(None)
    }

    fn attack(&mut self, search: &mut ThreatSearch<'_>, depth: usize) -> Found<Win> {
        let (side, orders) = (self.attacker, self.orders);
        match (search.board.winning_cells(side), search.board.winning_cells(side.opponent())) {
            ([Some(cell), _], _) => return Ok(Some(Win::by(cell, 0))),
            (_, [_, Some(_)]) => return Ok(None),
            (_, [Some(block), None]) => return self.threaten(search, block, depth, orders),
            _ => {}
        }
        let key: Key = search.board.key ^ hash(side.index() as u64, 2 + u64::from(orders == Fours::All));
        match search.table.probe(key).map(|value| Win::unpacked(value).ok_or(value)) {
            Some(Ok(win)) => return Ok(Some(win)),
            Some(Err(searched)) if searched >= depth as u64 => {
                self.cutoffs += u64::from(searched != ANY_DEPTH);
                return Ok(None);
            }
            _ => {}
        }
        let (nodes, cutoffs) = (search.nodes, self.cutoffs);
        let mut win = search.fours(side, orders)?;
        if win.is_none() && depth == 0 {
            self.cutoffs += 1;
        } else if win.is_none() {
            let mut moves = search.threat_moves(side);
            moves.sort_by_key(|&cell| Some(cell) != self.killers[depth]);
            for cell in moves {
                win = self.threaten(search, cell, depth - 1, Fours::FromLastStone)?;
                if win.is_some() {
                    self.killers[depth] = Some(cell);
                    break;
                }
            }
        }
        let searched = if self.cutoffs == cutoffs { ANY_DEPTH } else { depth as u64 };
        search.table.store(key, win.map_or(searched, Win::packed), search.nodes - nodes);
        Ok(win)
    }

    /// Whether `cell` makes a threat that cannot be met.
    fn threaten(&mut self, search: &mut ThreatSearch<'_>, cell: usize, depth: usize, orders: Fours) -> Found<Win> {
        search.after(self.attacker, cell, |search| {
            let Some((defences, plies)) = search.defences(self.attacker, orders)? else { return Ok(None) };
            Ok(self.refute_all(search, &defences, depth)?.map(|longest| Win::by(cell, longest.max(plies))))
        })
    }

    /// The defender is to move, and may be under no threat.
    fn defend(&mut self, search: &mut ThreatSearch<'_>, depth: usize) -> Found<usize> {
        if let Some((defences, plies)) = search.defences(self.attacker, self.orders)? {
            return Ok(self.refute_all(search, &defences, depth)?.map(|longest| longest.max(plies)));
        }
        // No move is worse than a pass, so the pass must lose first.
        let defender = self.attacker.opponent();
        if search.board.winning_cells(defender)[0].is_some() || self.attack(search, depth)?.is_none() {
            return Ok(None);
        }
        let moves = search.blocks(defender);
        self.refute_all(search, &moves, depth)
    }

    /// The most moves that the game lasts after any of `defences`, if the attacker wins after them all.
    fn refute_all(&mut self, search: &mut ThreatSearch<'_>, defences: &[usize], depth: usize) -> Found<usize> {
        let mut longest = 0;
        for &cell in defences {
            let Some(win) = search.after(self.attacker.opponent(), cell, |search| self.attack(search, depth))? else {
                return Ok(None);
            };
            longest = longest.max(win.plies + 1);
        }
        Ok(Some(longest))
    }
}
