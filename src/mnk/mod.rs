//! Proofs on boards without gravity, which are known as m,n,k-games. The prover settles small boards, and the
//! threat search finds forced wins on any. `docs/proofs.md` explains both.

mod board;
mod bounds;
mod cells;
mod forced;
mod fours;
mod lines;
mod outcome;
mod pairing;
mod prover;
mod shared_work;
mod symmetry;
mod table;
mod threats;

pub use forced::Urgency;
pub use outcome::outcome;
#[cfg(test)]
pub use outcome::outcome_by_prover;
pub use table::ProofTable;
#[cfg(feature = "cli")]
pub use threats::Found;
pub use threats::ThreatSearch;
