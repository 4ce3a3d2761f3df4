//! The search that a move gets in gomoku before it counts against a bot: that of `solve weak`.
//!
//! It has a table of its own and a fixed number of nodes. So it gives one answer in `review`, `grade` and the page, on
//! any machine.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::{Judge, Wdl};
use crate::game::{Game, Player};
use crate::mnk::ThreatSearch;
use crate::search::{SearchLimits, Window};

/// A second or two. `solve weak` needs several times as long to get as far, as it tries both sides and restarts.
pub(super) const NODES: u64 = 3_000_000;
/// The prover finds a win that has no threats only on a crowded board, and there soon.
const PROVER_DIVISOR: u64 = 30;
const MEGABYTES: usize = 16;

/// Whether `winner` is proved to win after the legal move `number`.
pub(super) fn wins_after(game: &Game, number: usize, winner: Player, nodes: u64, stop: &Arc<AtomicBool>) -> bool {
    let mut next = game.clone();
    let (Ok(_), Ok(judge)) = (next.play(number), Judge::new(game.rules(), MEGABYTES)) else { return false };
    let Some(mover) = next.turn() else { return next.status().winner() == Some(winner) };
    let [threats, prover] =
        [nodes, nodes / PROVER_DIVISOR].map(|nodes| SearchLimits::of_nodes(nodes).cancelled_by(stop));
    let by_threats = judge.threats_at(&next, &threats).is_some_and(|mut search| match mover == winner {
        true => matches!(search.prepared_win(mover, ThreatSearch::MAX_DEPTH), Ok(Some(_))),
        false => matches!(search.loss(mover, ThreatSearch::MAX_DEPTH), Ok(Some(_))),
    });
    let (window, wanted) =
        if mover == winner { (Window::null(1), Wdl::Win) } else { (Window::null(1).negated(), Wdl::Loss) };
    by_threats || judge.search_at(&next, &prover).score(window).map(Wdl::of_score) == Ok(wanted)
}

/// The forced win of the side to move, if one is proved.
pub(super) fn winning_line(game: &Game, stop: &Arc<AtomicBool>) -> Option<Vec<usize>> {
    let (judge, mover) = (Judge::new(game.rules(), MEGABYTES).ok()?, game.side_to_move());
    judge.threats_at(game, &SearchLimits::of_nodes(NODES).cancelled_by(stop))?.line(mover, mover).ok()?
}
