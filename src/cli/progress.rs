//! Progress of long jobs. It is drawn on stderr, and only if that is a terminal.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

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
