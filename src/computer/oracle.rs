//! Proofs about positions, by the solver where it applies and by the general search elsewhere.

use super::exhaustive::Exhaustive;
use super::{SearchError, reflex};
use crate::game::{Game, Rules};
use crate::solver::{ANY_SCORE, Book, Budget, Exhausted, Score, Solver, Window, final_score};

pub const DEFAULT_MEGABYTES: usize = 64;

/// It serves one set of rules, and any number of threads at once.
pub struct Oracle {
    rules: Rules,
    megabytes: usize,
    solver: Option<Solver>,
}

impl Oracle {
    pub fn new(rules: Rules, megabytes: usize) -> Result<Self, SearchError> {
        let solver = Solver::takes(rules).then(|| Solver::new(rules, megabytes, Book::EMBEDDED));
        Ok(Self { rules, megabytes, solver: solver.transpose().map_err(SearchError::no_solver)? })
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Makes the solver's table resident.
    pub fn warm_up(&self) {
        self.solver.iter().for_each(Solver::warm_up);
    }

    pub fn examine<'a>(&'a self, game: &Game, threads: usize, budget: &'a Budget) -> Examination<'a> {
        let method = match &self.solver {
            Some(solver) => Method::Solver(solver, threads),
            None => Method::General(Box::new(Exhaustive::new(game, self.megabytes))),
        };
        Examination { game: game.clone(), method, budget }
    }
}

enum Method<'a> {
    Solver(&'a Solver, usize),
    General(Box<Exhaustive>),
}

/// Questions about one position and its moves. Every score is for the side to move there.
pub struct Examination<'a> {
    game: Game,
    method: Method<'a>,
    budget: &'a Budget,
}

impl Examination<'_> {
    pub fn score(&mut self, window: Window) -> Result<Score, Exhausted> {
        self.score_here(None, window)
    }

    /// The score of playing the legal move `number`.
    pub fn score_of(&mut self, number: usize, (floor, ceiling): Window) -> Result<Score, Exhausted> {
        self.game.play(number).map_err(|_| Exhausted)?;
        let reply = self.score_here(Some(number), (-ceiling, -floor));
        self.game.undo(1).map_err(|_| Exhausted)?;
        Ok(-reply?)
    }

    /// The most central of the moves with the best score.
    pub fn best_move(&mut self) -> Result<Option<usize>, Exhausted> {
        let mut moves = reflex::preferred_moves(&self.game);
        let last = moves.pop();
        if moves.is_empty() {
            return Ok(last);
        }
        if let Some(win) = self.game.turn().and_then(|mover| reflex::winning_move(&self.game, mover)) {
            return Ok(Some(win));
        }
        let best = self.score(ANY_SCORE)?;
        for number in moves {
            if self.score_of(number, (best - 1, best))? == best {
                return Ok(Some(number));
            }
        }
        Ok(last)
    }

    fn score_here(&mut self, played: Option<usize>, window: Window) -> Result<Score, Exhausted> {
        match &mut self.method {
            Method::Solver(solver, threads) => solver.score(&self.game, window, *threads, self.budget),
            Method::General(search) => match final_score(self.game.board(), self.game.status()) {
                Some(score) => Ok(score.clamp(window.0, window.1)),
                None => search.score(played, window, self.budget),
            },
        }
    }
}
