//! Names the likely bug in a bot: it asks positions that it builds, and finds what the wrong answers have in common.

mod causes;
mod defeat;
mod diagnosis;
mod examination;
mod proofs;
mod subject;
mod trials;

pub use defeat::Defeat;
pub use diagnosis::{Diagnosis, Example, Finding};
pub use examination::{DiagnosisOptions, diagnose_bots};
