//! An exam: its positions, a bot's answers, and the grade that they earn.

mod answers;
mod asking;
mod baseline;
mod comparison;
mod drawing;
mod grade;
mod holdout;
mod key;
mod mistake;
mod positions;
mod stored_gomoku;
mod suite;
mod tactical;

pub use answers::{GradedAnswer, Mark};
pub use asking::{ExamOptions, grade_bots};
pub use baseline::read_baseline;
pub use comparison::{Comparison, Grades, MarkSheet};
pub use drawing::Exam;
pub use grade::{Grade, Marks};
pub use holdout::Holdout;
pub use key::list_exam;
pub use mistake::GradedMistake;
pub use positions::{PositionSource, Shortfall};
pub use suite::{GrowingSuite, MAX_SUITE, read_suite};
