//! Proofs about positions: by the solver or the prover where one applies, and by the general search elsewhere.

use std::borrow::Cow;

use super::exhaustive::Exhaustive;
use super::{SearchError, heuristics};
use crate::engine::game::{Game, Rules};
use crate::engine::mnk::{self, Tables, ThreatSearch};
use crate::engine::search::{LimitReached, Score, SearchLimits, Window, final_score};
use crate::engine::solver::{Book, Solver, SolverError};

pub const DEFAULT_MEGABYTES: usize = 64;
/// With no more free cells than this, the general search ends before the prover is set up.
const FEW_CELLS: usize = 9;

/// It serves one set of rules, and any number of threads at once.
pub struct Oracle {
    rules: Rules,
    megabytes: usize,
    solver: Option<Solver>,
    /// For boards without gravity.
    tables: Option<Tables>,
    reach: Reach,
}

/// Which positions without gravity are searched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Any,
    /// Not one that is too large for the prover and has no forced win. A node of the general search would take hundreds
    /// of times as long there, which a limit on nodes does not allow for.
    ProverOnly,
}

/// Why a position has no score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unproved {
    LimitReached,
    OutOfReach,
}

impl From<LimitReached> for Unproved {
    fn from(_: LimitReached) -> Self {
        Self::LimitReached
    }
}

impl Oracle {
    pub fn new(rules: Rules, megabytes: usize) -> Result<Self, SearchError> {
        Self::with_book(rules, megabytes, Book::embedded())
    }

    pub fn with_book(rules: Rules, megabytes: usize, book: Book<'static>) -> Result<Self, SearchError> {
        let solver = Solver::takes(rules).then(|| Solver::new(rules, megabytes, book));
        let tables = (!rules.has_gravity() && rules.cell_count() > FEW_CELLS).then(|| {
            Tables::new(megabytes.saturating_mul(1 << 20)).map_err(|cause| SolverError::Memory { megabytes, cause })
        });
        Ok(Self {
            rules,
            megabytes,
            reach: Reach::Any,
            solver: solver.transpose().map_err(SearchError::no_solver)?,
            tables: tables.transpose().map_err(SearchError::no_solver)?,
        })
    }

    #[must_use]
    pub fn with_reach(self, reach: Reach) -> Self {
        Self { reach, ..self }
    }

    /// How many nodes of the search for `rules` take about as long as `effort` nodes of the solver.
    pub fn nodes_for(rules: Rules, effort: u64) -> u64 {
        if Solver::takes(rules) { effort } else { effort / rules.cell_count() as u64 }
    }

    /// Nothing if its table, which may have been paged in, is of no use for `rules`.
    pub fn reused_for(self, rules: Rules) -> Option<Self> {
        if rules == self.rules {
            return Some(self);
        }
        Some(Self { rules, solver: Some(self.solver?.reused_for(rules, Book::embedded())?), ..self })
    }

    /// The name of the solver's instruction set, or else of the search.
    pub fn method(&self) -> &'static str {
        self.solver
            .as_ref()
            .map_or(if self.tables.is_some() { "prover" } else { "general search" }, Solver::instructions)
    }

    /// Makes the solver's table resident.
    pub fn warm_up(&self) {
        self.solver.iter().for_each(Solver::warm_up);
    }

    pub fn search_at<'a>(&'a self, game: &'a Game, threads: usize, limits: &'a SearchLimits) -> PositionSearch<'a> {
        PositionSearch { oracle: self, game: Cow::Borrowed(game), general: None, threads, limits }
    }

    /// Nothing if the board has gravity, or is tiny.
    pub fn threats_at<'a>(&'a self, game: &Game, limits: &'a SearchLimits) -> Option<ThreatSearch<'a>> {
        self.tables.as_ref().map(|tables| ThreatSearch::new(game, &tables.threats, limits))
    }
}

/// The oracle at one position, so that the searches of its moves share their work. Every score is for the side to move there.
pub struct PositionSearch<'a> {
    game: Cow<'a, Game>,
    oracle: &'a Oracle,
    /// It is made when it is first needed.
    general: Option<Box<Exhaustive>>,
    threads: usize,
    limits: &'a SearchLimits,
}

impl PositionSearch<'_> {
    pub fn score(&mut self, window: Window) -> Result<Score, Unproved> {
        self.score_here(None, window)
    }

    /// The score of playing the legal move `number`.
    pub fn score_of(&mut self, number: usize, window: Window) -> Result<Score, Unproved> {
        self.game.to_mut().play(number).expect("only legal moves are scored");
        let reply = self.score_here(Some(number), window.negated());
        self.game.to_mut().undo(1).expect("the move was just played");
        Ok(-reply?)
    }

    /// The most central of the moves with the best score.
    pub fn best_move(&mut self) -> Result<Option<usize>, Unproved> {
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

    /// The moves of `best_move` for both sides, to the end.
    pub fn principal_variation(&self) -> Result<Vec<usize>, Unproved> {
        let mut rest = Game::clone(&self.game);
        while let Some(number) = self.oracle.search_at(&rest, self.threads, self.limits).best_move()? {
            rest.play(number).expect("the best move is legal");
        }
        Ok(rest.moves()[self.game.moves().len()..].to_vec())
    }

    fn score_here(&mut self, played: Option<usize>, window: Window) -> Result<Score, Unproved> {
        if let Some(solver) = &self.oracle.solver {
            return Ok(solver.score(&self.game, window, self.threads, self.limits)?);
        }
        let window = match final_score(self.game.board(), self.game.status()) {
            Some(score) => return Ok(window.clamp(score)),
            None => self.narrowed_by_outcome(window)?,
        };
        if window.floor == window.ceiling {
            return Ok(window.floor);
        }
        let general = match &mut self.general {
            Some(general) => general,
            None => {
                let mut root = Game::clone(&self.game);
                root.undo(played.iter().len()).expect("the move was just played");
                self.general.insert(Box::new(Exhaustive::new(&root, self.oracle.megabytes)))
            }
        };
        Ok(general.score(played, window, self.limits)?)
    }

    /// The prover tells who wins, which leaves the general search only the length of a win. A window that
    /// asks only about short wins is quicker without it.
    fn narrowed_by_outcome(&self, window: Window) -> Result<Window, Unproved> {
        let is_worthwhile = self.game.board().free_count() > FEW_CELLS && window.clamp(0) == 0;
        let Some(tables) = self.oracle.tables.as_ref().filter(|_| is_worthwhile) else { return Ok(window) };
        Ok(match mnk::outcome(&self.game, window, tables, self.threads, self.limits)? {
            None if self.oracle.reach == Reach::ProverOnly => return Err(Unproved::OutOfReach),
            None => window,
            Some(0) => Window { floor: 0, ceiling: 0 },
            Some(1..) => Window { floor: 1, ..window },
            Some(_) => Window { ceiling: -1, ..window },
        })
    }
}
