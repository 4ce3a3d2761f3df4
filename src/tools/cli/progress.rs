//! Progress of long jobs. It is drawn on stderr, and only if that is a terminal.

use std::fmt;
use std::io::{self, Write};
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::console::{note, warn};
use super::exit::Exit;
use crate::engine::parallel::locked;
use crate::tools::job::Monitor;

/// A bar for `total` of `unit`, or a counter if the total is not known.
pub fn progress_bar(total: Option<u64>, unit: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => {
            (ProgressBar::new(total), format!("[{{bar:16}}] {{pos}}/{{len}} {unit}, {{eta}} left  {{wide_msg}}"))
        }
        None => (ProgressBar::no_length(), format!("{{pos}} {unit} in {{elapsed}}  {{wide_msg}}")),
    };
    let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style.progress_chars("=> ")).with_finish(ProgressFinish::AndClear)
}

/// Shows a job's progress, and its messages on stderr. Writing to it writes to stdout, clear of the bar.
#[derive(Default)]
pub struct Terminal {
    bar: Mutex<Option<ProgressBar>>,
    hides_bar: bool,
}

impl Terminal {
    pub fn hiding_bar(hides_bar: bool) -> Self {
        Self { hides_bar, ..Self::default() }
    }

    /// Takes the bar away. The status is a failure if any input was rejected.
    pub fn finish(&self) -> Exit {
        self.end();
        Exit::so_far()
    }

    fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        let bar = locked(&self.bar).clone();
        if let Some(bar) = bar { bar.suspend(write) } else { write() }
    }
}

impl Monitor for Terminal {
    fn begin(&self, total: Option<u64>, unit: &str) {
        self.end();
        *locked(&self.bar) = Some(progress_bar(total, unit)).filter(|bar| !self.hides_bar && !bar.is_hidden());
    }

    fn step(&self) {
        locked(&self.bar).iter().for_each(|bar| bar.inc(1));
    }

    fn end(&self) {
        locked(&self.bar).take();
    }

    fn reject(&self, text: fmt::Arguments<'_>) {
        Exit::note_rejection();
        self.note(text);
    }

    fn warn(&self, text: fmt::Arguments<'_>) {
        self.suspend(|| warn(text));
    }

    fn note(&self, text: fmt::Arguments<'_>) {
        self.suspend(|| note(text));
    }
}

impl Write for &Terminal {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.suspend(|| io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
