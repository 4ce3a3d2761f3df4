//! What is made of games and grades: summaries, as text, as JSON and as a page.

mod comparison;
mod conformance;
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
pub use figures::{detail_lines, game_title};
pub use grade::test_cases;
pub use page::{Explorer, Page, Services, notation_shown, page_without_games, viewed};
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

impl Style {
    pub fn of(is_json: bool, is_csv: bool) -> Self {
        if is_json {
            Self::Json
        } else if is_csv {
            Self::Csv
        } else {
            Self::Text
        }
    }
}
