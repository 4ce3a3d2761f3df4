//! The root of the search: a position in, a score out, on one thread or several.

use super::bitboard::Bitboard;
use super::negamax::{Search, SearchResult};
use super::node::Node;
use super::position::Position;
use super::shared::SharedState;
use crate::engine::parallel::on_threads;
use crate::engine::search::{LimitReached, Score, SearchLimits, Window, win_at};

/// A search that ends within this many nodes is over before other threads could help.
const SOLO_NODES: u64 = 4 * 1024;
/// Mirror images come up often if this many more pieces make the position symmetric.
const NEARLY_SYMMETRIC: i32 = 3;
/// Targets beyond this are tried before it is known who wins.
const FAR_FROM_A_DRAW: Score = 9;

/// The whole recursion, compiled for instructions that this processor has.
pub type Negamax<B, const N: usize> = fn(&mut Search<'_, B, N>, &Node<B, N>, Score) -> SearchResult<B, N>;

/// The solver for one width of bitboard.
pub struct Root<B, const N: usize> {
    pub shared: Box<SharedState<B, N>>,
    negamax: Negamax<B, N>,
}

impl<B: Bitboard, const N: usize> Root<B, N> {
    pub fn new(shared: Box<SharedState<B, N>>, negamax: Negamax<B, N>) -> Self {
        Self { shared, negamax }
    }

    pub fn score(
        &self,
        position: Position<B>,
        window: Window,
        threads: usize,
        limits: &SearchLimits,
    ) -> Result<Score, LimitReached> {
        if let Some(score) = self.shared.book.score(&position) {
            return Ok(window.clamp(score));
        }
        let work = |max_nodes: u64, has_company: bool| {
            let mut search = Search::new(&self.shared, limits);
            (search.max_nodes, search.has_company) = (max_nodes, has_company);
            self.null_window_search(&mut search, position, window)
        };
        if threads <= 1 {
            return work(u64::MAX, false);
        }
        work(SOLO_NODES, false).or_else(|LimitReached| {
            limits.check()?;
            // The helpers search the same windows, so they end when the answers appear in the table.
            on_threads(threads, || work(u64::MAX, true))
        })
    }

    fn null_window_search(
        &self,
        search: &mut Search<'_, B, N>,
        position: Position<B>,
        window: Window,
    ) -> Result<Score, LimitReached> {
        let SharedState { shape, lines, .. } = &*self.shared;
        let win_in = |moves: usize| win_at(shape.cell_count(), position.played + moves);
        let root = Node::root(position, lines, shape);
        let lacking = shape.mirrored(position.filled()) & !position.filled();
        search.mirrors =
            lacking.count() <= NEARLY_SYMMETRIC && (position.mine & shape.mirrored(position.theirs)).is_empty();
        let (lower, upper) = if position.can_win_at_once(shape) {
            (win_in(1), win_in(1))
        } else if root.safe_moves.is_empty() {
            (-win_in(2), -win_in(2))
        } else {
            (-win_in(4), win_in(3))
        };
        let (mut lower, mut upper) = (window.clamp(lower), window.clamp(upper));
        while lower < upper {
            let target = next_target(lower, upper);
            let score = match self.shared.table.probe(&root.key(), target) {
                Some(known) => known.score,
                None => (self.negamax)(search, &root, target).map_err(|_| LimitReached)?.score,
            };
            if score >= target { lower = score.min(upper) } else { upper = score.max(lower) }
        }
        Ok(lower)
    }
}

/// A target far from a draw has a short horizon, so it is cheap, and often decisive. Nearer ones are tried
/// from a draw outwards, as each proof is then most of the next.
fn next_target(lower: Score, upper: Score) -> Score {
    let target = match (-lower > upper, upper.max(-lower) > FAR_FROM_A_DRAW) {
        (true, true) => lower * 2 / 3 + 1,
        (false, true) => upper * 2 / 3 + 1,
        (true, false) => 0,
        (false, false) => 1,
    };
    target.clamp(lower + 1, upper)
}
