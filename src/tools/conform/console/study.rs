//! Learns a program's words in whichever way works, or else finds out what is in the way.

use super::super::results::Unknown;
use super::Console;
use super::driver::Driver;
use super::evidence::{last_lines, typed};
use super::keys::Keys;
use super::learning::{Lesson, learn};
use super::suite::ConsoleSuite;
use super::words::Words;
use crate::tools::job::Remedy;
use crate::tools::process::RunError;

pub fn study(driver: &mut Driver<'_>, suite: &ConsoleSuite, jobs: usize) -> Result<Result<Lesson, Unknown>, RunError> {
    let count = suite.plain[0].len() + suite.plain[1].len();
    let is_whole = |lesson: &Lesson| lesson.wins_seen == count;
    let mut lesson = match learn(driver, suite, false, jobs)? {
        Some(lesson) if is_whole(&lesson) => return Ok(Ok(lesson)),
        partial => partial,
    };
    let (game, cause) = (&suite.plain[0][0], "it could not be learnt what it prints for a win");
    let (played, mut unknown) = (driver.play(game)?, unknown(driver, &Words::default(), game, cause)?);
    if played.fault.is_some() && !played.reads_on {
        unknown.output.extend(played.stderr);
    }
    if played.keys_read == 0 {
        let fault = played.fault.map(|fault| format!(", as {fault}")).unwrap_or_default();
        return Ok(Err(Unknown { cause: format!("it reads no move{fault}"), remedy: None, ..unknown }));
    }
    if let Some(template) = driver.console.template.recounted() {
        let cause = format!("it does not count as the template says. The plain games all end rightly with {template}");
        let mut other = Driver::new(driver.referee, Console { template, ..driver.console.clone() }, driver.runs);
        if learn(&mut other, suite, false, jobs)?.is_some_and(|lesson| is_whole(&lesson)) {
            return Ok(Err(Unknown { cause, keys: Vec::new(), output: Vec::new(), remedy: None }));
        }
    }
    // It may notice each win a move late, or read far ahead of its answers.
    for (is_late, is_piped) in [(true, false), (false, true)] {
        if lesson.is_none() {
            driver.is_piped = is_piped;
            lesson = learn(driver, suite, is_late, jobs)?.filter(|lesson| 4 * lesson.wins_seen >= 3 * count);
        }
    }
    Ok(lesson.ok_or(unknown))
}

/// With the game `keys` to show it.
pub fn unknown(driver: &Driver<'_>, words: &Words, keys: &Keys, cause: &str) -> Result<Unknown, RunError> {
    let output = last_lines(&driver.play(keys)?, words);
    Ok(Unknown { cause: cause.to_owned(), keys: typed(driver, keys), output, remedy: Some(Remedy::ConsoleWords) })
}
