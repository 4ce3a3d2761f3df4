//! The standard streams, without the panics of `println!`.

use std::fmt::Display;
use std::io::{self, Write};

#[derive(Debug, thiserror::Error)]
#[error("cannot write to stdout")]
pub struct OutputError(#[source] pub io::Error);

pub fn print(text: impl Display) -> Result<(), OutputError> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.to_string().as_bytes()).and_then(|()| stdout.flush()).map_err(OutputError)
}

/// For a check, which goes on when stdout is closed, so that its exit status is still right.
pub fn print_regardless(text: impl Display) -> Result<(), OutputError> {
    match print(text) {
        Err(OutputError(error)) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        printed => printed,
    }
}

/// Prints `result` as text, or as one line of JSON.
pub fn print_as(result: &(impl Display + serde::Serialize), is_json: bool) -> anyhow::Result<()> {
    Ok(if is_json { print(serde_json::to_string(result)? + "\n") } else { print(result) }?)
}

/// A line on stderr. A failure to write it cannot be reported.
pub fn note(text: impl Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}

pub fn warn(text: impl Display) {
    note(format_args!("inarow: warning: {text}"));
}
