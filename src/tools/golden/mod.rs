//! Runs users' move scripts against their golden files and `#?` assertions.

mod assertion;
mod comparison;
mod discovery;
mod expectation;
mod failure;
mod lenient_match;
mod orphans;
mod outcomes;
mod program;
mod script;
mod statement;
mod update;

pub use discovery::{TestFiles, find_test_files, is_test_file};
pub use lenient_match::lines_agree;
pub use orphans::find_orphans;
pub use outcomes::{Difference, OutcomeCheck};
pub use program::Referee;
pub use script::{Subject, TestMode, TestResult, TestRunner};
