//! What a long job tells its front end while it runs.

use std::fmt::Arguments;

pub trait Monitor: Sync {
    /// A stage begins, of `total` steps if that is known. `unit` names them, as in "games read".
    fn begin(&self, _total: Option<u64>, _unit: &str) {}

    fn step(&self) {}

    fn end(&self) {}

    /// A line or a game of the input is of no use. The job goes on, and fails in the end.
    fn reject(&self, _text: Arguments<'_>) {}

    fn warn(&self, _text: Arguments<'_>) {}

    fn note(&self, _text: Arguments<'_>) {}
}

impl Monitor for () {}
