use crate::computer::{Oracle, PositionSearch, SearchError, Wdl};
use crate::game::{Game, Rules};
use crate::mnk::ThreatSearch;
use crate::search::SearchLimits;
use crate::solver::Solver;

/// Any number of threads may share one, and gain from each other's proofs.
pub struct Judge(Oracle);

impl Judge {
    pub fn new(rules: Rules, megabytes: usize) -> Result<Self, SearchError> {
        Oracle::new(rules, megabytes).map(Self)
    }

    /// How many nodes of the search for `rules` take about as long as `effort` nodes of the solver.
    pub fn nodes_for(rules: Rules, effort: u64) -> u64 {
        if Solver::takes(rules) { effort } else { effort / rules.cell_count() as u64 }
    }

    /// For the side to move.
    pub fn wdl(&self, game: &Game, limits: &SearchLimits) -> Option<Wdl> {
        Wdl::of_position(&mut self.search_at(game, limits))
    }

    pub(super) fn threats_at<'a>(&'a self, game: &Game, limits: &'a SearchLimits) -> Option<ThreatSearch<'a>> {
        self.0.threats_at(game, limits)
    }

    pub(super) fn search_at<'a>(&'a self, game: &Game, limits: &'a SearchLimits) -> PositionSearch<'a> {
        let search = self.0.search_at(game, 1, limits);
        if game.rules().is_gomoku() { search.giving_up_if_large() } else { search }
    }
}
