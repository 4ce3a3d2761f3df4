//! The search that a move gets in gomoku before it counts against a bot: that of `solve weak`.
//!
//! It has a table of its own and a fixed number of nodes. So it gives one answer in `review`, `grade` and the page, on
//! any machine.

use super::Policy;
use crate::engine::computer::Wdl;
use crate::engine::game::{Game, Player};
use crate::engine::search::{SearchLimits, Window};

/// The prover finds a win that has no threats only on a crowded board, and there soon.
const PROVER_DIVISOR: u64 = 30;
const MEGABYTES: usize = 32;

fn limits(policy: &Policy, divisor: u64) -> SearchLimits {
    SearchLimits::of_nodes(policy.full_search_nodes / divisor).cancelled_by(&policy.stop)
}

/// Whether `winner` is proved to win after the legal move `number`.
pub fn wins_after(policy: &Policy, game: &Game, number: usize, winner: Player) -> bool {
    let mut next = game.clone();
    let (Ok(_), Ok(oracle)) = (next.play(number), policy.method.oracle(game.rules(), MEGABYTES)) else { return false };
    let Some(mover) = next.turn() else { return next.status().winner() == Some(winner) };
    let by_threats = oracle.threats_at(&next, &limits(policy, 1)).is_some_and(|mut search| match mover == winner {
        true => matches!(search.plain_win(mover), Ok(Some(_))),
        false => matches!(search.loss(mover), Ok(Some(_))),
    });
    let (window, wanted) =
        if mover == winner { (Window::null(1), Wdl::Win) } else { (Window::null(1).negated(), Wdl::Loss) };
    by_threats
        || oracle.search_at(&next, 1, &limits(policy, PROVER_DIVISOR)).score(window).map(Wdl::of_score) == Ok(wanted)
}

/// The forced win of the side to move, if one is proved.
pub fn winning_line(policy: &Policy, game: &Game) -> Option<Vec<usize>> {
    let (oracle, mover) = (policy.method.oracle(game.rules(), MEGABYTES).ok()?, game.side_to_move());
    oracle.threats_at(game, &limits(policy, 1))?.line(mover, mover).ok()?
}
