//! The searches of a diagnosis. They run on one thread and are limited by nodes, so a seed gives one result.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::engine::computer::{Oracle, Reach, SearchError, Wdl};
use crate::engine::explain::{Explainer, Explanation};
use crate::engine::game::{Game, Rules};
use crate::engine::search::{SearchLimits, Window, win_at};

const MEGABYTES: usize = 16;
const SHORT_NODES: u64 = 200_000;
const FULL_NODES: u64 = 1_000_000;
/// With more moves than this to choose from, only very short wins can be ruled out.
const MAX_NARROW_MOVES: usize = 16;

pub struct Proofs {
    oracle: Oracle,
    stop: Arc<AtomicBool>,
    /// How many moves ahead a wrong answer is known not to win, and a right one not to lose. A search that sees a
    /// slower win or loss may rightly take it for as good as the quick one.
    pub margin: usize,
}

impl Proofs {
    pub fn new(rules: Rules, stop: &Arc<AtomicBool>) -> Result<Self, SearchError> {
        let reach = if rules.is_gomoku() { Reach::ProverOnly } else { Reach::Any };
        let margin = if rules.move_count() <= MAX_NARROW_MOVES { 10 } else { 3 };
        Ok(Self { oracle: Oracle::new(rules, MEGABYTES)?.with_reach(reach), stop: Arc::clone(stop), margin })
    }

    fn limits(&self, game: &Game, nodes: u64) -> SearchLimits {
        SearchLimits::of_nodes(Oracle::nodes_for(game.rules(), nodes)).cancelled_by(&self.stop)
    }

    /// Those of `moves` that are proved to end the game in `wdl`, a win or a loss, within `plies` moves.
    pub fn ending_within(&self, game: &Game, moves: impl Iterator<Item = usize>, wdl: Wdl, plies: usize) -> Vec<usize> {
        // The last move is the winner's.
        let plies = if (plies % 2 == 1) == (wdl == Wdl::Win) { plies } else { plies - 1 };
        let target = win_at(game.rules().cell_count(), game.moves().len() + plies).max(1);
        let (window, score) =
            if wdl == Wdl::Win { (Window::null(target), target) } else { (Window::null(target).negated(), -target) };
        let limits = self.limits(game, SHORT_NODES);
        let mut search = self.oracle.search_at(game, 1, &limits);
        moves.filter(|&number| plies > 0 && search.score_of(number, window) == Ok(score)).collect()
    }

    pub fn ends_within(&self, game: &Game, number: usize, wdl: Wdl, plies: usize) -> bool {
        !self.ending_within(game, [number].into_iter(), wdl, plies).is_empty()
    }

    /// For the side to move.
    pub fn outcome(&self, game: &Game) -> Option<Wdl> {
        Wdl::of_position(&mut self.oracle.search_at(game, 1, &self.limits(game, FULL_NODES)))
    }

    /// Whether the move `number` worsens the outcome. Nothing if that is not proved either way.
    pub fn is_mistake(&self, game: &Game, number: usize) -> Option<bool> {
        let (before, limits) = (self.outcome(game)?, self.limits(game, FULL_NODES));
        Some(before != Wdl::Loss && !before.is_kept_by(&mut self.oracle.search_at(game, 1, &limits), number)?)
    }

    pub fn best_move(&self, game: &Game) -> Option<usize> {
        self.oracle.search_at(game, 1, &self.limits(game, FULL_NODES)).best_move().ok()?
    }

    /// Unless it is to be `deep`, it has only what the move does at once.
    pub fn explanation(&self, game: &Game, number: usize, is_deep: bool) -> Option<Explanation> {
        let limits = self.limits(game, FULL_NODES);
        let explainer = Explainer::new(&self.oracle, 1, &limits);
        if !is_deep {
            return explainer.of_judged_move(game, number, None, None).ok();
        }
        // Where the move's own outcome is not proved, the position still says what there was to find.
        explainer
            .of_move(game, number)
            .ok()
            .filter(|why| why.outcome.is_some())
            .or_else(|| Some(explainer.position(game)))
    }
}
