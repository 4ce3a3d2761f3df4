//! Tests a user's referee against inarow's own, on scripts that are built to cover the rules.

mod builder;
mod checking;
mod comparison;
mod construction;
mod optional;
mod patterns;
mod reference;
mod runner;
mod saving;
mod shrinking;
mod suite;

pub use checking::{CheckResult, Conformance, Finding, check_referee};
pub use comparison::Compare;
pub use optional::Extra;
pub use saving::{save_findings, save_suite};
pub use suite::{Suite, SuiteOptions};
