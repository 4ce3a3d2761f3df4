//! The root of the search: a position in, a score out, on one thread or several.

use std::io;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::book::Book;
use super::cpu::Cpu;
use super::negamax::Search;
use super::node::Node;
use super::position::Position;
use super::shape::Shape;
use super::shared::SharedState;
use super::table::TranspositionTable;
use crate::game::{Game, Rules};
use crate::parallel::{locked, on_threads};
use crate::search::{LimitReached, Score, SearchLimits, Window, final_score, win_at};

/// A search that ends within this many nodes is over before other threads could help.
const SOLO_NODES: u64 = 8 * 1024;

#[derive(Debug, thiserror::Error)]
pub enum SolverError {
    #[error("the solver takes Connect Four with lines of 4, where columns * (rows + 1) is at most 64")]
    Rules,
    #[error("cannot get {megabytes} MB of memory for the solver's table ({cause})")]
    Memory { megabytes: usize, cause: io::Error },
}

/// Any number of threads may use it at once, and each gains from the others' proofs.
pub struct Solver {
    shared: SharedState,
    cpu: Cpu,
    /// Tables for late positions that no thread is using just now.
    late_tables: Mutex<Vec<TranspositionTable>>,
    has_searched: AtomicBool,
}

impl Solver {
    pub fn takes(rules: Rules) -> bool {
        Shape::of(rules).is_some()
    }

    pub fn new(rules: Rules, megabytes: usize, book: Book) -> Result<Self, SolverError> {
        let shape = Shape::of(rules).ok_or(SolverError::Rules)?;
        let table = TranspositionTable::new(megabytes.saturating_mul(1 << 20))
            .map_err(|cause| SolverError::Memory { megabytes, cause })?;
        let shared = SharedState::new(shape, table, book);
        Ok(Self { shared, cpu: Cpu::widest(), late_tables: Mutex::default(), has_searched: false.into() })
    }

    /// A solver for other rules with this one's table, if that is still empty.
    pub fn reused_for(self, rules: Rules, book: Book) -> Option<Self> {
        let shape = Shape::of(rules).filter(|_| !self.has_searched.load(Relaxed))?;
        Some(Self { shared: SharedState::new(shape, self.shared.table, book), ..self })
    }

    #[cfg(test)]
    pub fn for_each_cpu(rules: Rules, megabytes: usize, book: &Book) -> Vec<Self> {
        Cpu::report_skipped();
        Cpu::available()
            .into_iter()
            .map(|cpu| Self { cpu, ..Self::new(rules, megabytes, book.clone()).unwrap() })
            .collect()
    }

    /// The name of the instruction set in use.
    pub fn instructions(&self) -> &'static str {
        self.cpu.name()
    }

    /// Makes the table's memory resident now, so that a benchmark times only the search.
    pub fn warm_up(&self) {
        self.shared.table.touch();
        self.with_late_table(TranspositionTable::touch);
    }

    /// The score of `game`, which must have this solver's rules, brought within `window`.
    pub fn score(
        &self,
        game: &Game,
        window: Window,
        threads: usize,
        limits: &SearchLimits,
    ) -> Result<Score, LimitReached> {
        match final_score(game.board(), game.status()) {
            Some(score) => Ok(window.clamp(score)),
            None => self.score_position(Position::of(game.board(), &self.shared.shape), window, threads, limits),
        }
    }

    pub(super) fn set_book(&mut self, book: Book) {
        self.shared.book = book;
    }

    /// The same, for a position under this solver's rules.
    pub fn score_position(
        &self,
        position: Position,
        window: Window,
        threads: usize,
        limits: &SearchLimits,
    ) -> Result<Score, LimitReached> {
        self.has_searched.store(true, Relaxed);
        let work = |max_nodes: u64| {
            self.with_late_table(|table| {
                self.null_window_search(Search::new(&self.shared, table, limits, max_nodes), position, window)
            })
        };
        if threads <= 1 {
            return work(u64::MAX);
        }
        work(SOLO_NODES).or_else(|LimitReached| {
            limits.check()?;
            // The helpers search the same windows, so they end when the answers appear in the table.
            on_threads(threads, || work(u64::MAX))
        })
    }

    fn null_window_search(
        &self,
        mut search: Search<'_>,
        position: Position,
        window: Window,
    ) -> Result<Score, LimitReached> {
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
        let (mut lower, mut upper) = (window.clamp(lower), window.clamp(upper));
        while lower < upper {
            // A target far from a draw has a short horizon, so it is cheap, and often decisive.
            let target = if -lower > upper { lower * 2 / 3 + 1 } else { upper * 2 / 3 + 1 }.clamp(lower + 1, upper);
            let score = match search.bounds(&position, root.hash, shape).answer(target) {
                Some(known) => known,
                None => self.cpu.search(&mut search, &root, target).map_err(|_| LimitReached)?,
            };
            if score >= target { lower = score.min(upper) } else { upper = score.max(lower) }
        }
        Ok(lower)
    }

    fn with_late_table<T>(&self, work: impl FnOnce(&TranspositionTable) -> T) -> T {
        let spare = locked(&self.late_tables).pop();
        // With no memory for another, the shared table serves for late positions too.
        let Some(table) = spare.or_else(|| TranspositionTable::new(TranspositionTable::SMALLEST).ok()) else {
            return work(&self.shared.table);
        };
        let result = work(&table);
        locked(&self.late_tables).push(table);
        result
    }
}
