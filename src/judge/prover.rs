use std::fmt;

use serde::Serialize;

use crate::computer::{Oracle, PositionSearch, SearchError};
use crate::game::{Game, Rules};
use crate::search::{LimitReached, Score, SearchLimits, Window};
use crate::solver::Solver;

/// Win, draw or loss: how a game ends under perfect play, for one side, however long that takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

impl Wdl {
    fn of(score: Result<Score, LimitReached>) -> Option<Self> {
        score.ok().map(|score| [Self::Loss, Self::Draw, Self::Win][(score.signum() + 1) as usize])
    }

    /// For the side to move in the examined position.
    pub(super) fn of_position(search: &mut PositionSearch<'_>) -> Option<Self> {
        Self::of(search.score(Window::WEAK))
    }

    /// For the side that plays move `number` there, if the position is worth at most `most` to it.
    pub(super) fn of_move(search: &mut PositionSearch<'_>, number: usize, most: Self) -> Option<Self> {
        Self::of(search.score_of(number, Window { ceiling: most as Score - 1, ..Window::WEAK }))
    }

    /// Whether move `number` keeps this outcome, which must be the position's. Nothing if that is not proved.
    pub(super) fn is_kept_by(self, search: &mut PositionSearch<'_>, number: usize) -> Option<bool> {
        let score = self as Score - 1;
        search.score_of(number, Window::null(score)).ok().map(|found| found == score)
    }

    #[must_use]
    pub fn reversed(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][self as usize]
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(["loss", "draw", "win"][*self as usize])
    }
}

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

    pub(super) fn search_at<'a>(&'a self, game: &Game, limits: &'a SearchLimits) -> PositionSearch<'a> {
        self.0.search_at(game, 1, limits)
    }
}
