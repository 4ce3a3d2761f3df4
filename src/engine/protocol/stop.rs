//! Looking for `stop` while a search runs.

use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use super::command::Command;
use super::parser;
use crate::engine::text::{Line, LineReader};

/// Whether the next command is `stop`. Nothing if it has not arrived.
pub fn is_next(lines: &mut LineReader<impl Read>, may_wait: bool) -> Option<bool> {
    let is_stop = |line: &Line<'_>| match line.content().as_deref() {
        Some("") => None,
        text => Some(text.is_some_and(|text| matches!(parser::parse(text), Ok(Command::Stop)))),
    };
    // An error comes up again when the line is read.
    lines.look_ahead(may_wait, is_stop).ok()?
}

/// Keeps the input while a search runs, if the next command has not arrived.
pub trait Watcher<R> {
    /// It may raise `stop` until `take_back` returns.
    fn lend(&mut self, lines: LineReader<R>, stop: &Arc<AtomicBool>);

    /// It may wait for the next command.
    fn take_back(&mut self) -> Option<LineReader<R>>;
}

/// For an input that no other thread can read.
impl<R> Watcher<R> for Option<LineReader<R>> {
    fn lend(&mut self, lines: LineReader<R>, _: &Arc<AtomicBool>) {
        *self = Some(lines);
    }

    fn take_back(&mut self) -> Self {
        self.take()
    }
}
