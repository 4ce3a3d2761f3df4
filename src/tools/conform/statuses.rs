//! Runs a user's script on a referee of which only the statuses and refusals count.

use super::comparison::{Compare, Mismatch, kind};
use super::reference::{is_new, play};
use super::runner::Runner;
use crate::engine::text::{printable, quoted};
use crate::tools::golden::{Difference, OutcomeCheck, Referee};
use crate::tools::process::RunError;

pub struct StatusCheck<'a>(pub &'a Referee);

pub const IGNORED_LINES: &str = "These of its last lines were ignored, as they are no status and no refusal:";

impl OutcomeCheck for StatusCheck<'_> {
    fn first_difference(&self, commands: &[String]) -> Result<Option<Difference>, RunError> {
        if !commands.first().is_some_and(|first| is_new(first)) {
            let summary = "where only statuses are compared, a script must begin with `new`".to_owned();
            return Ok(Some(Difference { place: Some(0), summary, evidence: Vec::new() }));
        }
        // A program that prints no status by itself would else pass any script.
        let closing = commands.last().filter(|&last| last != "status").map(|_| "status".to_owned());
        let script = Vec::from_iter(commands.iter().cloned().chain(closing));
        let (mut runner, mut known) = (Runner::new(self.0, Compare::Status), vec!["status"]);
        let replies = play(&script).0;
        for (place, (command, reply)) in script.iter().zip(&replies).enumerate() {
            if !known.contains(&kind(command, reply)) {
                known.push(kind(command, reply));
                let run = runner.run(&script[..=place])?;
                runner.comparison.learn(&script[..=place], &run);
            }
        }
        Ok(runner.check(&script)?.map(|failure| difference(&script, failure.mismatch)))
    }
}

fn difference(
    script: &[String],
    Mismatch { place, expected, line, fault, stderr, ignored, .. }: Mismatch,
) -> Difference {
    let listed = |lines: &[String]| lines.first().map_or("nothing".to_owned(), |line| quoted(line));
    let summary = fault.map(|fault| fault.to_string()).unwrap_or_else(|| {
        format!(
            "the reply to {} should have {}, and has {}",
            quoted(&script[place]),
            listed(&expected),
            listed(line.as_slice())
        )
    });
    let heading = (!ignored.is_empty()).then(|| IGNORED_LINES.to_owned());
    let evidence = stderr.into_iter().chain(heading).chain(ignored.iter().map(|line| format!("| {}", printable(line))));
    Difference { place: Some(place), summary, evidence: evidence.collect() }
}
