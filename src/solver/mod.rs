//! The exact Connect Four solver, for lines of four on boards that fit 64 bits.
//! `docs/solver.md` explains the method and why each shortcut is sound.

mod book;
mod book_builder;
mod children;
mod cpu;
mod follow_up;
mod negamax;
mod node;
mod ordering;
mod position;
mod root;
mod shape;
mod shared;
mod table;
#[cfg(test)]
mod tests;

pub use book::Book;
pub use book_builder::BookBuilder;
pub use cpu::Cpu;
pub use position::Position;
pub use root::{Solver, SolverError};
