//! What is made of games and grades: summaries, as text, as JSON and as a page.

mod csv;
mod figures;
mod grade;
mod page;
mod ratings;
mod replay;
mod reviews;
mod summary;
mod table;
mod text;
mod views;

pub use csv::{csv_row, csv_text};
pub use grade::{Grade, Response, Verdict};
pub use page::{Sample, page};
pub use replay::{caption, script};
pub use reviews::{Reviews, describe_mistake};
pub use summary::Summary;
pub use text::running_score;
