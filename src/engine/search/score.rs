//! The score that Connect Four solvers share: 0 for a draw, and larger for an earlier win.

use crate::engine::game::{Board, Outcome, Status};

/// For the side to move.
pub type Score = i32;

/// The scores that a search has to tell apart. A score beyond either end is given as that end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    pub floor: Score,
    pub ceiling: Score,
}

impl Window {
    pub const FULL: Self = Self { floor: -Score::MAX, ceiling: Score::MAX };
    /// Tells a win from a draw from a loss, which is much quicker than an exact score.
    pub const WEAK: Self = Self { floor: -1, ceiling: 1 };

    /// The null window that only asks whether the score is at least `target`.
    pub fn null(target: Score) -> Self {
        Self { floor: target - 1, ceiling: target }
    }

    /// The same window for the other side.
    #[must_use]
    pub fn negated(self) -> Self {
        Self { floor: -self.ceiling, ceiling: -self.floor }
    }

    pub fn clamp(self, score: Score) -> Score {
        score.clamp(self.floor, self.ceiling)
    }
}

/// The score of winning with the game's move number `last_move`: 0 if the board is full before that.
#[inline(always)]
pub fn win_at(cells: usize, last_move: usize) -> Score {
    ((cells + 2).saturating_sub(last_move) / 2) as Score
}

/// The score of a finished game, for the side that would move next.
pub fn final_score(board: &Board, status: Status) -> Option<Score> {
    match status {
        Status::InProgress => None,
        Status::Won(_) => Some(-win_at(board.rules().cell_count(), board.piece_count())),
        Status::Draw => Some(0),
    }
}

/// What `score` means for the side to move on `board`.
pub fn outcome_of(score: Score, board: &Board) -> Outcome {
    // Two move numbers share each score, and only one of them is the winner's.
    let latest = board.rules().cell_count() + 2 - 2 * score.unsigned_abs() as usize - board.piece_count();
    match score {
        0 => Outcome::Draw,
        1.. => Outcome::Win(latest - (1 - latest % 2)),
        _ => Outcome::Loss(latest - latest % 2),
    }
}
