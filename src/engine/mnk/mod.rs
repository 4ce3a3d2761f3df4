//! Proofs on boards without gravity, which are known as m,n,k-games. The prover settles small boards, and the
//! threat search finds forced wins on any. `docs/proofs.md` explains both.

mod best_first;
mod board;
mod bounds;
mod cells;
mod deepening;
mod forced;
mod fours;
mod lines;
mod nodes;
mod ordering;
mod outcome;
mod pairing;
mod pattern;
mod prover;
mod replay;
mod shared_work;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod threats;

pub use board::CellSet;
pub use forced::Urgency;
pub use outcome::outcome;
#[cfg(test)]
pub use outcome::outcome_by_prover;
pub use table::{ProofTable, Tables};
pub use threats::{Found, ThreatSearch};
