//! The exact Connect Four solver, for lines of four on boards that fit 64 bits.
//! `docs/solver.md` explains the method and why each shortcut is sound.

mod book;
mod book_builder;
mod budget;
mod children;
mod cpu;
mod follow_up;
mod knowledge;
mod node;
mod notation;
mod ordering;
mod position;
mod score;
mod search;
mod service;
mod shape;
mod table;
#[cfg(test)]
mod tests;

pub use book::Book;
pub use book_builder::BookBuilder;
pub use budget::{Budget, Exhausted};
pub use notation::Problem;
pub use score::{ANY_SCORE, Score, Window, final_score, outcome_of, win_at};
pub use service::{Solver, SolverError};
