//! The files that inarow writes for other programs, and what they may replace.

mod csv;
mod junit;
mod overwrite;

pub use csv::{csv_row, csv_table, csv_text};
pub use junit::{CaseResult, TestCase, junit_report};
pub use overwrite::{OutputKind, check_no_input, check_replaceable};
