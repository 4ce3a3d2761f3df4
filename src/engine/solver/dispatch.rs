//! The solver, with the narrowest bitboard that its rules fit.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::bitboard::Wide;
use super::book::Book;
use super::cpu::Cpu;
use super::position::Position;
use super::root::Root;
use super::shape::Shape;
use super::shared::SharedState;
use super::table::TranspositionTable;
use crate::engine::game::{Game, Rules};
use crate::engine::search::{LimitReached, Score, SearchLimits, Window, final_score};

#[derive(Debug, thiserror::Error)]
pub enum SolverError {
    #[error("the solver takes Connect Four with lines of 4, where columns * (rows + 1) is at most 128")]
    Rules,
    #[error("cannot get {megabytes} MB of memory for the solver's table ({cause})")]
    Memory { megabytes: usize, cause: io::Error },
}

pub(super) enum Width {
    Standard(Root<u64, 2>),
    Narrow(Root<u64, 4>),
    Wide(Root<Wide, 4>),
}

/// Evaluates `$body` with `$root` as whichever `Root` the `Width` holds.
macro_rules! with_root {
    ($width:expr, |$root:ident| $body:expr) => {
        match $width {
            Width::Standard($root) => $body,
            Width::Narrow($root) => $body,
            Width::Wide($root) => $body,
        }
    };
}
#[cfg(test)]
pub(super) use with_root;

/// Any number of threads may use it at once, and each gains from the others' proofs.
pub struct Solver {
    pub(super) width: Width,

    cpu: Cpu,
    has_searched: AtomicBool,
}

impl Solver {
    pub fn takes(rules: Rules) -> bool {
        Shape::<Wide>::of(rules).is_some()
    }

    pub fn new(rules: Rules, megabytes: usize, book: Book<'static>) -> Result<Self, SolverError> {
        Self::with_table(rules, new_table(megabytes)?, book, Cpu::widest()).ok_or(SolverError::Rules)
    }

    /// A solver for other rules with this one's table, if that is still empty.
    pub fn reused_for(self, rules: Rules, book: Book<'static>) -> Option<Self> {
        let table = with_root!(self.width, |root| root.shared.table);
        Self::with_table(rules, Some(table).filter(|_| !self.has_searched.load(Relaxed))?, book, self.cpu)
    }

    #[cfg(test)]
    pub fn for_each_cpu(rules: Rules, megabytes: usize, book: Book<'static>) -> Vec<Self> {
        Cpu::report_skipped();
        let solver = |cpu| Self::with_table(rules, new_table(megabytes).unwrap(), book, cpu).unwrap();
        Cpu::available().into_iter().map(solver).collect()
    }

    /// The name of the instruction set in use.
    pub fn instructions(&self) -> &'static str {
        self.cpu.name()
    }

    /// Makes the table's memory resident now, so that no search has to wait for that.
    pub fn warm_up(&self) {
        with_root!(&self.width, |root| root.shared.table.touch());
    }

    /// The score of `game`, which must have this solver's rules, brought within `window`.
    pub fn score(
        &self,
        game: &Game,
        window: Window,
        threads: usize,
        limits: &SearchLimits,
    ) -> Result<Score, LimitReached> {
        if let Some(score) = final_score(game.board(), game.status()) {
            return Ok(window.clamp(score));
        }
        if !self.has_searched.load(Relaxed) {
            self.has_searched.store(true, Relaxed);
        }
        with_root!(&self.width, |root| root.score(
            Position::of(game.board(), &root.shared.shape),
            window,
            threads,
            limits
        ))
    }

    fn with_table(rules: Rules, table: TranspositionTable, book: Book<'static>, cpu: Cpu) -> Option<Self> {
        let (searches, wide) = (cpu.searches(), Shape::of(rules)?);
        let has_few_columns = rules.columns() <= Cpu::FEW_COLUMNS;
        let width = match Shape::of(rules) {
            _ if rules.is_standard() => {
                Width::Standard(Root::new(SharedState::new(Shape::STANDARD, table, book), searches.standard))
            }
            Some(narrow) if has_few_columns => {
                Width::Narrow(Root::new(SharedState::new(narrow, table, Book::EMPTY), searches.narrow))
            }
            _ => Width::Wide(Root::new(
                SharedState::new(wide, table, Book::EMPTY),
                match rules.rows() {
                    _ if !has_few_columns => searches.many_columns,
                    7 => searches.seven_rows,
                    _ => searches.wide,
                },
            )),
        };

        Some(Self { width, cpu, has_searched: false.into() })
    }
}

pub(super) fn new_table(megabytes: usize) -> Result<TranspositionTable, SolverError> {
    TranspositionTable::new(megabytes.saturating_mul(1 << 20)).map_err(|cause| SolverError::Memory { megabytes, cause })
}
