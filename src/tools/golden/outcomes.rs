//! A program whose output cannot be compared line by line. It must agree with inarow on how a script's games go.

use std::fs::File;
use std::io;
use std::path::Path;

use super::failure::Failure;
use super::statement::Statement;
use crate::engine::text::LineReader;
use crate::tools::process::RunError;

pub trait OutcomeCheck {
    /// Nothing if it agrees throughout.
    fn first_difference(&self, commands: &[String]) -> Result<Option<Difference>, RunError>;
}

/// All of its text is printable.
pub struct Difference {
    /// That of the command to blame, if there is one.
    pub place: Option<usize>,
    pub summary: String,
    pub evidence: Vec<String>,
}

pub(super) fn check_outcomes(check: &dyn OutcomeCheck, script: &Path) -> Result<Option<Failure>, RunError> {
    let (lines, commands): (Vec<u64>, Vec<String>) = match read_commands(script) {
        Ok(commands) => commands.into_iter().unzip(),
        Err(error) => return Ok(Some(Failure::io("read", script, &error))),
    };
    Ok(check.first_difference(&commands)?.map(|Difference { place, summary, evidence }| Failure {
        line: place.and_then(|place| lines.get(place).or(lines.last()).copied()),
        summary,
        evidence,
    }))
}

/// Each with its line, up to `quit`.
fn read_commands(script: &Path) -> io::Result<Vec<(u64, String)>> {
    let (mut lines, mut commands) = (LineReader::new(File::open(script)?), Vec::new());
    while let Some(line) = lines.next_line()? {
        let Statement { line, command, .. } = Statement::of(&line);
        match command.to_lowercase().as_str() {
            "" => {}
            "quit" => break,
            command => commands.push((line, Vec::from_iter(command.split_whitespace()).join(" "))),
        }
    }
    Ok(commands)
}
