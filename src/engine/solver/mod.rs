//! The exact Connect Four solver, for lines of four on boards that fit 128 bits. It is a partition search
//! (Ginsberg): each result says what its proof needed, and so answers for many positions.
//! `docs/solver.md` has an outline, and `assets` and `follow_up` say why the proofs are sound.

mod assets;
mod bitboard;
mod book;
mod cpu;
mod dispatch;
mod follow_up;
mod lines;
mod moves;
mod negamax;
mod node;
mod ordering;
mod position;
mod root;
mod shape;
mod shared;
#[cfg(test)]
mod stored;
mod table;

pub use bitboard::Bitboard;
pub use book::Book;
pub use book::{BookBuilder, Draft};
pub use cpu::Cpu;
pub use dispatch::{Solver, SolverError};
pub use position::Position;
pub use shape::Shape;
