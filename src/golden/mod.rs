//! Runs users' move scripts against their golden files and `#?` assertions.

mod assertion;
mod comparison;
mod discovery;
mod expectation;
mod failure;
mod lenient_match;
mod program;
mod script;

pub use discovery::{find_scripts, is_test_file};
pub use lenient_match::lines_agree;
pub use program::Referee;
pub use script::{TestMode, TestResult, TestRunner};
