//! Runs users' move scripts against their golden files and `#?` assertions.

mod assertion;
mod comparison;
mod discovery;
mod expectation;
mod failure;
mod lenient_match;
mod script;

pub use discovery::{find_scripts, is_test_file};
pub use failure::Failure;
pub use script::{TestMode, TestResult, check_script};
