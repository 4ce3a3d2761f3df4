//! Tests a user's referee against inarow's own, on scripts that are built to cover the rules.

mod area;
mod builder;
mod checking;
mod comparison;
mod console;
mod construction;
mod dependence;
mod endings;
mod findings;
mod optional;
mod patterns;
mod reference;
mod refusals;
mod results;
mod runner;
mod saving;
mod shrinking;
mod statuses;
mod suite;

pub use checking::check_referee;
pub use comparison::Compare;
pub use console::{Console, ConsoleCheck, ConsoleSuite, Event, Template, check_console_game, typed_lines};
pub use optional::Extra;
pub use results::{CheckResult, Conformance, ConsoleEvidence, Finding, Learnt, Unknown};
pub use saving::{save_findings, save_suite};
pub use statuses::{IGNORED_LINES, StatusCheck};
pub use suite::{Suite, SuiteOptions};
