use super::oracle::Unproved;
use crate::engine::game::Refusal;
use crate::engine::solver::SolverError;

/// Why the computer has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SearchError {
    /// The game has ended.
    #[error("{}", Refusal::GameOver.cause())]
    GameOver,
    /// The proof was not finished within the limit.
    #[error("the time ran out before a proof")]
    OutOfTime,
    /// The system refused the memory for the solver's table; this says how much and why.
    #[error("{0}")]
    OutOfMemory(String),
}

impl SearchError {
    // These are not `From`, which would put the solver's types into the public API.
    pub(super) fn unproved(_: Unproved) -> Self {
        Self::OutOfTime
    }

    pub(super) fn no_solver(error: SolverError) -> Self {
        Self::OutOfMemory(error.to_string())
    }
}
