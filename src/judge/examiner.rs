//! Proofs for an exam, which must come out the same on any machine and any number of threads.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::Judge;
use crate::computer::{DEFAULT_MEGABYTES, SearchError};
use crate::game::{Game, Rules};
use crate::search::{SearchLimits, Window, outcome_of};

/// For one position, away from the standard boards: under a second.
const NODES_PER_POSITION: u64 = 3_000_000;
const PRIVATE_MEGABYTES: usize = 8;

pub struct Examiner {
    rules: Rules,
    megabytes: Option<usize>,
    /// Only on the standard boards. With a node limit, what can be proved must not depend on what other
    /// threads left in a table.
    shared: Option<Judge>,
    pub(super) stop: Arc<AtomicBool>,
}

impl Examiner {
    pub fn new(rules: Rules, megabytes: Option<usize>, stop: &Arc<AtomicBool>) -> Result<Self, SearchError> {
        let shared =
            rules.is_standard().then(|| Judge::new(rules, megabytes.unwrap_or(DEFAULT_MEGABYTES))).transpose()?;
        Ok(Self { rules, megabytes, shared, stop: Arc::clone(stop) })
    }

    /// Whether the move `number` after `moves` has the best exact score. Nothing if that is not proved.
    pub fn is_exact(&self, moves: &[usize], number: usize) -> Result<Option<bool>, SearchError> {
        self.with_judge(|judge, limits| {
            let mut search = judge.search_at(&Game::from_moves(self.rules, moves.iter().copied()).ok()?, limits);
            let best = search.score(Window::FULL).ok()?;
            Some(search.score_of(number, Window::null(best)).ok()? == best)
        })
    }

    /// The moves to the end of the game after `moves`, and after `number` is played there, this one included. Each is
    /// nothing for a draw, and where it is not proved.
    pub fn lengths(&self, moves: &[usize], number: usize) -> Result<[Option<usize>; 2], SearchError> {
        let Ok(game) = Game::from_moves(self.rules, moves.iter().copied()) else { return Ok([None; 2]) };
        self.with_judge(|judge, limits| {
            let mut search = judge.search_at(&game, limits);
            [search.score(Window::FULL), search.score_of(number, Window::FULL)]
                .map(|score| outcome_of(score.ok()?, game.board()).plies())
        })
    }

    pub(super) fn with_judge<T>(&self, work: impl FnOnce(&Judge, &SearchLimits) -> T) -> Result<T, SearchError> {
        Ok(match &self.shared {
            Some(judge) => work(judge, &SearchLimits::unlimited().cancelled_by(&self.stop)),
            None => {
                let limits = SearchLimits::of_nodes(Judge::nodes_for(self.rules, NODES_PER_POSITION));
                work(
                    &Judge::new(self.rules, self.megabytes.unwrap_or(PRIVATE_MEGABYTES))?,
                    &limits.cancelled_by(&self.stop),
                )
            }
        })
    }
}
