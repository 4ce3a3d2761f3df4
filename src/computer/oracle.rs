//! Proofs about positions, by the solver where it applies and by the general search elsewhere.

use super::exhaustive::Exhaustive;
use super::{SearchError, heuristics};
use crate::game::{Game, Rules};
use crate::search::{LimitReached, Score, SearchLimits, Window, final_score};
use crate::solver::{Book, Solver};

pub const DEFAULT_MEGABYTES: usize = 64;

/// It serves one set of rules, and any number of threads at once.
pub struct Oracle {
    rules: Rules,
    megabytes: usize,
    solver: Option<Solver>,
}

impl Oracle {
    pub fn new(rules: Rules, megabytes: usize) -> Result<Self, SearchError> {
        Self::with_book(rules, megabytes, Book::EMBEDDED)
    }

    pub fn with_book(rules: Rules, megabytes: usize, book: Book) -> Result<Self, SearchError> {
        let solver = Solver::takes(rules).then(|| Solver::new(rules, megabytes, book));
        Ok(Self { rules, megabytes, solver: solver.transpose().map_err(SearchError::no_solver)? })
    }

    /// Nothing if its table, which may have been paged in, is of no use for `rules`.
    pub fn reused_for(self, rules: Rules) -> Option<Self> {
        if rules == self.rules {
            return Some(self);
        }
        Some(Self { rules, solver: Some(self.solver?.reused_for(rules, Book::EMBEDDED)?), ..self })
    }

    /// The name of the solver's instruction set, or that there is no solver.
    pub fn method(&self) -> &'static str {
        self.solver.as_ref().map_or("general search", Solver::instructions)
    }

    /// Makes the solver's table resident.
    pub fn warm_up(&self) {
        self.solver.iter().for_each(Solver::warm_up);
    }

    pub fn search_at<'a>(&'a self, game: &Game, threads: usize, limits: &'a SearchLimits) -> PositionSearch<'a> {
        let method = match &self.solver {
            Some(solver) => Method::Solver(solver, threads),
            None => Method::General(Box::new(Exhaustive::new(game, self.megabytes))),
        };
        PositionSearch { game: game.clone(), method, limits }
    }
}

enum Method<'a> {
    Solver(&'a Solver, usize),
    General(Box<Exhaustive>),
}

/// Searches of one position and its moves. Every score is for the side to move there.
pub struct PositionSearch<'a> {
    game: Game,
    method: Method<'a>,
    limits: &'a SearchLimits,
}

impl PositionSearch<'_> {
    pub fn score(&mut self, window: Window) -> Result<Score, LimitReached> {
        self.score_here(None, window)
    }

    /// The score of playing the legal move `number`.
    pub fn score_of(&mut self, number: usize, window: Window) -> Result<Score, LimitReached> {
        self.game.play(number).map_err(|_| LimitReached)?;
        let reply = self.score_here(Some(number), window.negated());
        self.game.undo(1).map_err(|_| LimitReached)?;
        Ok(-reply?)
    }

    /// The most central of the moves with the best score.
    pub fn best_move(&mut self) -> Result<Option<usize>, LimitReached> {
        let mut moves = heuristics::moves_from_centre(&self.game);
        let last = moves.pop();
        if moves.is_empty() {
            return Ok(last);
        }
        if let Some(win) = self.game.turn().and_then(|mover| heuristics::winning_move(&self.game, mover)) {
            return Ok(Some(win));
        }
        let best = self.score(Window::FULL)?;
        for number in moves {
            if self.score_of(number, Window::null(best))? == best {
                return Ok(Some(number));
            }
        }
        Ok(last)
    }

    fn score_here(&mut self, played: Option<usize>, window: Window) -> Result<Score, LimitReached> {
        match &mut self.method {
            Method::Solver(solver, threads) => solver.score(&self.game, window, *threads, self.limits),
            Method::General(search) => match final_score(self.game.board(), self.game.status()) {
                Some(score) => Ok(window.clamp(score)),
                None => search.score(played, window, self.limits),
            },
        }
    }
}
