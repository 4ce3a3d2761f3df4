//! What is made of games and grades: summaries, as text, as JSON and as a page.

mod figures;
mod findings;
mod grade;
mod page;
mod pool_warnings;
mod ratings;
mod replay;
mod reviews;
mod summary;
mod table;
mod text;
mod views;
mod warnings;

pub use grade::test_cases;
pub use page::{GameSample, Page};
pub use pool_warnings::pool_warnings;
pub use replay::{caption, script};
pub use reviews::Reviews;
pub use summary::Summary;
pub use text::running_score;
