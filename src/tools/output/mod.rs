//! The files that inarow writes for other programs, and what they may replace.

mod book;
mod csv;
mod junit;
mod overwrite;

pub use book::{read_book, save_book};
pub use csv::CsvColumns;
pub use junit::{CaseResult, TestCase, junit_report};
pub use overwrite::{OutputFile, OutputKind, check_no_input, check_replaceable};
