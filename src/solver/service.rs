//! The solver as its users see it: a position in, a score out, on one thread or several.

use std::io;
use std::sync::Mutex;

use super::book::Book;
use super::budget::{Budget, Exhausted};
use super::cpu::Cpu;
use super::knowledge::Knowledge;
use super::node::Node;
use super::notation::Problem;
use super::position::Position;
use super::score::{ANY_SCORE, Score, Window, final_score, win_at};
use super::search::Search;
use super::shape::Shape;
use super::table::Table;
use crate::game::{Game, Rules};
use crate::parallel::{locked, on_threads};

/// A search that ends within this many nodes is over before other threads could help.
const SOLO_NODES: u64 = 8 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum SolverError {
    #[error("the solver takes Connect Four with lines of 4, where columns * (rows + 1) is at most 64")]
    Rules,
    #[error("cannot get {megabytes} MB of memory for the solver's table ({cause}); give a smaller --hash")]
    Memory { megabytes: usize, cause: io::Error },
}

/// Any number of threads may ask it questions at once, and each gains from the others' proofs.
pub struct Solver {
    shared: Knowledge,
    cpu: Cpu,
    /// Tables for late positions that no thread is using just now.
    late_tables: Mutex<Vec<Table>>,
}

impl Solver {
    pub fn takes(rules: Rules) -> bool {
        Shape::of(rules).is_some()
    }

    pub fn new(rules: Rules, megabytes: usize, book: Book) -> Result<Self, SolverError> {
        let shape = Shape::of(rules).ok_or(SolverError::Rules)?;
        let shared = Knowledge::new(shape, megabytes.saturating_mul(1 << 20), book)
            .map_err(|cause| SolverError::Memory { megabytes, cause })?;
        Ok(Self { shared, cpu: Cpu::widest(), late_tables: Mutex::default() })
    }

    #[cfg(test)]
    pub fn for_each_cpu(rules: Rules, megabytes: usize, book: &Book) -> Vec<Self> {
        Cpu::available()
            .into_iter()
            .map(|cpu| Self { cpu, ..Self::new(rules, megabytes, book.clone()).unwrap() })
            .collect()
    }

    /// The name of the instruction set in use.
    pub fn instructions(&self) -> &'static str {
        self.cpu.name()
    }

    /// Pays now for the table's memory, so that a benchmark times only the search.
    pub fn warm_up(&self) {
        self.shared.table.touch();
        self.with_late_table(Table::touch);
    }

    /// The score of `game`, which must have this solver's rules, brought within `window`.
    pub fn score(&self, game: &Game, window: Window, threads: usize, budget: &Budget) -> Result<Score, Exhausted> {
        match final_score(game.board(), game.status()) {
            Some(score) => Ok(score.clamp(window.0, window.1)),
            None => self.score_position(Position::of(game.board(), &self.shared.shape), window, threads, budget),
        }
    }

    /// The exact score of a problem that was read under this solver's rules.
    pub fn solve(&self, problem: &Problem, threads: usize, budget: &Budget) -> Result<Score, Exhausted> {
        self.score_position(problem.position, ANY_SCORE, threads, budget)
    }

    pub(super) fn set_book(&mut self, book: Book) {
        self.shared.book = book;
    }

    pub(super) fn score_position(
        &self,
        position: Position,
        window: Window,
        threads: usize,
        budget: &Budget,
    ) -> Result<Score, Exhausted> {
        let work = |most_nodes: u64| {
            self.with_late_table(|table| {
                self.narrow(Search::new(&self.shared, table, budget, most_nodes), position, window)
            })
        };
        if threads <= 1 {
            return work(u64::MAX);
        }
        work(SOLO_NODES).or_else(|Exhausted| {
            budget.check()?;
            // The helpers ask the same questions, so they end when the answers appear in the table.
            on_threads(threads, || work(u64::MAX))
        })
    }

    fn narrow(&self, mut search: Search<'_>, position: Position, (floor, ceiling): Window) -> Result<Score, Exhausted> {
        let shape = &self.shared.shape;
        let win_in = |moves: usize| win_at(shape.cell_count(), position.played + moves);
        let root = Node::root(position, shape);
        let (lower, upper) = if position.can_win_at_once(shape) {
            (win_in(1), win_in(1))
        } else if root.safe_moves == 0 {
            (-win_in(2), -win_in(2))
        } else {
            (-win_in(4), win_in(3))
        };
        let (mut lower, mut upper) = (lower.clamp(floor, ceiling), upper.clamp(floor, ceiling));
        while lower < upper {
            // A question far from a draw has a short horizon, so it is cheap, and often decisive.
            let target = if -lower > upper { lower * 2 / 3 + 1 } else { upper * 2 / 3 + 1 }.clamp(lower + 1, upper);
            let score = match search.bounds(&position, root.hash, shape).answer(target) {
                Some(known) => known,
                None => self.cpu.search(&mut search, &root, target).map_err(|_| Exhausted)?,
            };
            if score >= target { lower = score.min(upper) } else { upper = score.max(lower) }
        }
        Ok(lower)
    }

    fn with_late_table<T>(&self, work: impl FnOnce(&Table) -> T) -> T {
        let spare = locked(&self.late_tables).pop();
        // With no memory for another, the shared table serves for late positions too.
        let Some(table) = spare.or_else(|| Table::new(Table::SMALLEST).ok()) else { return work(&self.shared.table) };
        let result = work(&table);
        locked(&self.late_tables).push(table);
        result
    }
}
