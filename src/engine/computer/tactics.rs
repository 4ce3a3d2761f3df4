//! `hard` on boards without gravity. It takes a forced win. Otherwise alpha-beta proposes a move, and the threat search
//! tries to refute it, in turns. Both work on the threat search's board.

use super::heuristics::Pick;
use super::{heuristics, positional};
use crate::engine::game::{Game, Player};
use crate::engine::mnk::{Found, ProofTable, ThreatSearch};
use crate::engine::search::{LimitReached, Rng, SearchLimits};

/// For a move of `hard`.
pub const NODES: u64 = 700_000;
const TABLE_BYTES: usize = 1 << 20;
/// Alpha-beta chooses among this many moves. Others move up as they are refuted.
const WIDTH: usize = 14;
/// Moves get a random bonus below this, so that games differ.
const NOISE: usize = 4;
/// The parts of the nodes that go to a win of its own, to alpha-beta, and to refuting one move.
const ATTACK_DIVISOR: u64 = 2;
const POSITIONAL_DIVISOR: u64 = 5;
const REFUTATION_DIVISOR: u64 = 4;
const QUICK_DIVISOR: u64 = 100;

struct Chooser<'a> {
    search: ThreatSearch<'a>,
    mover: Player,
    nodes: u64,
    /// Those that are not refuted, the best first, each with its bonus.
    moves: Vec<(usize, i32)>,
    /// Of the others, the one whose refutation took the most nodes, and how many.
    stubborn: Option<(u64, usize)>,
}

/// The best move found in about `nodes`, and whether `limits` ended the search before that.
pub fn choose(game: &Game, nodes: u64, rng: &mut Rng, limits: &SearchLimits) -> Pick {
    let mover = game.side_to_move();
    let is_forced = Player::BOTH.into_iter().any(|side| heuristics::winning_move(game, side).is_some());
    // The table is private, so that a seed gives one game.
    let Some(table) = ProofTable::new(TABLE_BYTES).ok().filter(|_| !is_forced) else {
        return heuristics::fallback_move(game).into();
    };
    let search = ThreatSearch::new(game, &table, limits);
    let moves = positional::ranked(&search, mover, heuristics::moves_from_centre(game));
    let moves = moves.into_iter().map(|cell| (cell, rng.below(NOISE) as i32)).collect();
    let mut chooser = Chooser { search, mover, nodes, moves, stubborn: None };
    let win = chooser.run();
    let best = chooser.moves.first().map(|&(cell, _)| cell).or(chooser.stubborn.map(|(_, cell)| cell));
    Pick {
        number: win.ok().flatten().or(best).or_else(|| heuristics::fallback_move(game)),
        was_cut_short: win.is_err(),
    }
}

impl Chooser<'_> {
    /// Returns a winning move, or leaves the best of the others in front. That holds whenever it is stopped.
    fn run(&mut self) -> Found<usize> {
        let (mover, nodes) = (self.mover, self.nodes);
        // A short clock must see both sides' short wins.
        if let Some(cell) = self.attack(nodes / QUICK_DIVISOR)? {
            return Ok(Some(cell));
        }
        self.refute(nodes / QUICK_DIVISOR)?;
        if let Some(cell) = self.attack(nodes / ATTACK_DIVISOR)? {
            return Ok(Some(cell));
        }
        let mut share = nodes / POSITIONAL_DIVISOR;
        while self.moves.len() > 1 {
            let (count, moves) = (self.moves.len(), &mut self.moves);
            self.search.share(share, |search| positional::deepen(search, mover, &mut moves[..count.min(WIDTH)]))?;
            self.refute(nodes / REFUTATION_DIVISOR)?;
            if self.moves.len() == count || self.search.nodes() > nodes {
                break;
            }
            share /= 4;
        }
        Ok(None)
    }

    fn attack(&mut self, nodes: u64) -> Found<usize> {
        Ok(self.search.share(nodes, |search| search.plain_win(self.mover))?.flatten().map(|win| win.cell))
    }

    /// Drops moves from the front, until one is not refuted in `nodes`.
    fn refute(&mut self, nodes: u64) -> Result<(), LimitReached> {
        let mover = self.mover;
        while let Some(&(cell, _)) = self.moves.first().filter(|_| self.search.nodes() < 2 * self.nodes) {
            let (start, is_four) = (self.search.nodes(), self.search.makes_four(mover, cell));
            let refutation = |search: &mut ThreatSearch<'_>| {
                search.after(mover, cell, |search| search.zone_of_win(mover.opponent()))
            };
            let Some(zone) = self.search.share(nodes, refutation)?.flatten() else { break };
            // A four only puts the loss off.
            let effort = if is_four { 0 } else { self.search.nodes() - start };
            self.stubborn = self.stubborn.max(Some((effort, cell)));
            self.moves.retain(|&(other, _)| other != cell && zone.has(other));
        }
        Ok(())
    }
}
