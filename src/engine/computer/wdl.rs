use std::fmt;

use serde::Serialize;

use super::PositionSearch;
use super::oracle::Unproved;
use crate::engine::search::{Score, Window};

/// Win, draw or loss: how a game ends under perfect play, for one side, however long that takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

impl Wdl {
    pub fn of_score(score: Score) -> Self {
        [Self::Loss, Self::Draw, Self::Win][(score.signum() + 1) as usize]
    }

    fn of(score: Result<Score, Unproved>) -> Option<Self> {
        score.ok().map(Self::of_score)
    }

    /// For the side to move in the examined position.
    pub fn of_position(search: &mut PositionSearch<'_>) -> Option<Self> {
        Self::of(search.score(Window::WEAK))
    }

    /// For the side that plays move `number` there, if the position is worth at most `most` to it.
    pub fn of_move(search: &mut PositionSearch<'_>, number: usize, most: Self) -> Option<Self> {
        Self::of(search.score_of(number, Window { ceiling: most as Score - 1, ..Window::WEAK }))
    }

    /// Whether move `number` keeps this outcome, which must be the position's. Nothing if that is not proved.
    pub fn is_kept_by(self, search: &mut PositionSearch<'_>, number: usize) -> Option<bool> {
        let score = self as Score - 1;
        search.score_of(number, Window::null(score)).ok().map(|found| found == score)
    }

    pub fn name(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }

    #[must_use]
    pub fn reversed(self) -> Self {
        [Self::Win, Self::Draw, Self::Loss][self as usize]
    }
}

impl fmt::Display for Wdl {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}
