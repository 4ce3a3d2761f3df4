//! What is made of games and grades: summaries, as text, as JSON and as a page.

mod comparison;
mod conformance;
mod diagnosis;
mod diagram;
mod figures;
mod findings;
mod grade;
mod page;
mod pool_warnings;
mod replay;
mod requirement;
mod reviews;
mod scores;
mod solutions;
mod summary;
mod table;
mod text;
mod views;
mod warnings;

pub use conformance::ConformanceReport;
pub use diagnosis::diagnoses_csv;
pub use figures::detail_lines;
pub use grade::test_cases;
pub use page::Page;
pub use replay::{caption, script};
pub use requirement::Requirement;
#[cfg(any(test, fuzzing))]
pub use reviews::ReviewText;
pub use reviews::write_reviews;
pub use solutions::SolutionRows;
pub use summary::Summary;
pub use text::running_score;

/// For people, for programs, or for a spreadsheet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Text,
    Json,
    Csv,
}
