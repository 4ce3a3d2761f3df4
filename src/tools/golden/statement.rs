//! What one line of a script says.

use super::assertion::Assertion;
use super::failure::Failure;
use crate::engine::text::{Line, tidy};

pub struct Statement {
    pub line: u64,
    /// Empty if the line has none.
    pub command: String,
    pub assertion: Option<Assertion>,
    /// About a comment that only looks like an assertion.
    pub warning: Option<Failure>,
}

impl Statement {
    pub fn of(line: &Line<'_>) -> Self {
        let assertion = Assertion::on(line);
        Self {
            line: line.number,
            command: line.content().map_or_else(|| tidy(line.bytes), String::from),
            warning: Assertion::warning_for(line).filter(|_| assertion.is_none()),
            assertion,
        }
    }
}
