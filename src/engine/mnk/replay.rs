//! Plays a stored proof again (Kawano's simulation). In a similar position, that is a cheap try at a proof. It also
//! finds a proof's relevance zone: the cells where one more stone of the defender might spoil it (Wu and Lin).

use std::collections::HashSet;

use super::board::CellSet;
use super::fours::Fours;
use super::table::{Key, hash};
use super::threats::{Found, ThreatSearch, Win};
use crate::engine::game::Player;

const PROVED: u64 = 5;

pub struct Zone {
    pub cells: CellSet,
    /// The positions whose proofs have been added.
    seen: HashSet<Key>,
}

impl Default for Zone {
    fn default() -> Self {
        Self { cells: CellSet::NONE, seen: HashSet::new() }
    }
}

impl ThreatSearch<'_> {
    /// The key under which a win of `side`, to move, is stored.
    pub(super) fn proof_key(&self, side: Player) -> Key {
        self.board.key ^ hash(side.index() as u64, PROVED)
    }

    /// Whether `side` wins by fours, or by the moves that are stored for the position `model`. It gives up at a quiet move.
    pub(super) fn replay(&mut self, side: Player, model: Key, mut zone: Option<&mut Zone>) -> Found<Win> {
        let (key, nodes) = (self.proof_key(side), self.nodes);
        let block = match (self.board.winning_cells(side), self.board.winning_cells(side.opponent())) {
            ([Some(cell), _], _) => {
                zone.into_iter().for_each(|zone| zone.cells.insert(cell));
                return Ok(Some(Win::by(cell, 0)));
            }
            (_, [_, Some(_)]) => return Ok(None),
            (_, [block, None]) => block,
        };
        if let Some(win) = self.fours(side, Fours::Connected)? {
            zone.into_iter().for_each(|zone| self.add_zone_of_fours(side, 1, &mut zone.cells));
            return Ok(Some(win));
        }
        let known = self.stored_win(key);
        if known.is_some() && zone.as_ref().is_none_or(|zone| zone.seen.contains(&key)) {
            return Ok(known);
        }
        let model = if known.is_some() { key } else { model };
        let stored = known.or_else(|| self.stored_win(model)).map(|win| win.cell);
        let Some(cell) = block.or(stored).filter(|&cell| self.board.is_free(cell)) else { return Ok(None) };
        // A four that the model has no answer to is blocked, and the model goes on as if neither had been played.
        let model = if stored == Some(cell) { model ^ self.board.key_of(side, cell) } else { model };
        let rest = self.after(side, cell, |search| search.replay_defences(side, model, zone.as_deref_mut()))?;
        let Some(win) = rest.map(|rest| Win::by(cell, rest)) else { return Ok(None) };
        if known.is_none() {
            self.table.store(key, win.packed(), self.nodes - nodes);
        }
        if let Some(zone) = zone {
            zone.cells.insert(cell);
            zone.seen.insert(key);
        }
        Ok(Some(win))
    }

    /// The defender is to move.
    fn replay_defences(&mut self, side: Player, model: Key, mut zone: Option<&mut Zone>) -> Found<usize> {
        let defender = side.opponent();
        let (replies, mut longest) = match (self.board.winning_cells(defender), self.board.winning_cells(side)) {
            ([Some(_), _], _) => return Ok(None),
            (_, [Some(block), other]) => {
                if let Some(zone) = &mut zone {
                    [block].into_iter().chain(other).for_each(|cell| zone.cells.insert(cell));
                    self.board.add_cells_lacking(defender, 2, &mut zone.cells);
                }
                (CellSet::only(block), 2)
            }
            _ => match self.real_defences(side, zone.as_deref_mut().map(|zone| &mut zone.cells))? {
                Some(defences) => defences,
                None => return Ok(None),
            },
        };
        for cell in replies.iter() {
            let next = model ^ self.board.key_of(defender, cell);
            let model = if self.stored_win(next).is_some() { next } else { model };
            match self.after(defender, cell, |search| search.replay(side, model, zone.as_deref_mut()))? {
                Some(win) => longest = longest.max(win.plies + 1),
                None => return Ok(None),
            }
        }
        Ok(Some(longest))
    }

    /// If `side` threatens to win by fours, and nobody has a four: the replies after which no such win is found, and the
    /// most moves that the game lasts after any other. `zone` gets what those other proofs need.
    pub(super) fn real_defences(&mut self, side: Player, mut zone: Option<&mut CellSet>) -> Found<(CellSet, usize)> {
        let Some(threat) = self.fours(side, Fours::Connected)? else { return Ok(None) };
        let (mut replies, mut longest) = (CellSet::NONE, threat.plies + 1);
        self.add_zone_of_fours(side, 1, &mut replies);
        // These fours must hold against a reply outside their zone, and the one more stone as well.
        zone.iter_mut().for_each(|zone| self.add_zone_of_fours(side, 2, zone));
        for cell in replies.iter() {
            if !replies.has(cell) {
                continue;
            }
            self.after(side.opponent(), cell, |search| {
                let Some(win) = search.fours(side, Fours::Connected)? else { return Ok(()) };
                // What wins against this reply also wins against any other outside its zone.
                let mut needed = CellSet::NONE;
                search.add_zone_of_fours(side, 1, &mut needed);
                replies.remove(cell);
                let extra = if replies.is_within(needed) { 1 } else { 2 };
                zone.iter_mut().for_each(|zone| search.add_zone_of_fours(side, extra, zone));
                replies &= needed;
                longest = longest.max(win.plies + 1);
                Ok(())
            })?;
        }
        Ok(Some((replies, longest)))
    }
}
