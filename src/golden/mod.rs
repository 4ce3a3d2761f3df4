//! Runs users' move scripts against their golden files and `#?` assertions.

mod assertion;
mod comparison;
mod discovery;
mod expectation;
mod failure;
mod junit;
mod likeness;
mod script;

pub use discovery::{find_scripts, is_test_file};
pub use junit::junit_report;
pub use script::{Mode, Verdict, check_script};
