//! Scripts and golden files on disk. They hold no comment that a plain referee could trip over.

use std::fs;
use std::path::{Path, PathBuf};

use super::comparison::Compare;
use super::reference::play;
use super::results::Finding;
use super::suite::Suite;
use crate::tools::job::{AccessError, cannot_write};
use crate::tools::os::save_atomically;

/// Files under one stem, each with its extension. One with no text is not written, and must not exist with any.
struct Files([(&'static str, String); 3]);

fn text_of(lines: &[String]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}

impl Files {
    fn new(script: String, golden: String, keys: String) -> Self {
        Self([("moves", script), ("golden", golden), ("keys", keys)])
    }

    fn of(script: &[String]) -> Self {
        Self::new(text_of(script), play(script).0.into_iter().map(|reply| reply.text).collect(), String::new())
    }

    fn at(&self, stem: &Path) -> [(PathBuf, &str); 3] {
        self.0.each_ref().map(|(extension, text)| (stem.with_extension(extension), text.as_str()))
    }

    /// A file that saving would change. It may be a user's own, or one that they have edited.
    fn obstacle(&self, stem: &Path) -> Option<PathBuf> {
        let is_same = |path: &Path, text: &str| {
            path.is_file() && fs::read(path).is_ok_and(|old| old.is_empty() || old == text.as_bytes())
        };
        self.at(stem)
            .into_iter()
            .find(|(path, text)| path.symlink_metadata().is_ok() && !is_same(path, text))
            .map(|(path, _)| path)
    }

    fn save(&self, stem: &Path) -> Result<(), AccessError> {
        stem.parent().into_iter().try_for_each(|folder| fs::create_dir_all(folder).map_err(cannot_write(folder)))?;
        let mut files = self.at(stem).into_iter().filter(|(_, text)| !text.is_empty());
        files.try_for_each(|(path, text)| save_atomically(&path, text.as_bytes()).map_err(cannot_write(&path)))
    }
}

fn stem(name: &str) -> String {
    Vec::from_iter(name.split(|symbol: char| !symbol.is_ascii_alphanumeric()).filter(|word| !word.is_empty())).join("-")
}

/// One script for each check. Returns their number.
pub fn save_suite(suite: &Suite, folder: &Path) -> Result<usize, AccessError> {
    let checks = suite.checks.iter().filter(|check| !check.scripts.is_empty()).enumerate();
    let files = checks.map(|(place, check)| {
        (
            folder.join(format!("{:02}-{}", place + 1, stem(&check.area.name(suite.rules)))),
            Files::of(&check.scripts.concat()),
        )
    });
    if let Some(path) = files.clone().find_map(|(stem, files)| files.obstacle(&stem)) {
        return Err(cannot_write(&path)("it holds something else, so it is not replaced; name another folder"));
    }
    files.map(|(stem, files)| files.save(&stem)).try_fold(0, |count, saved| saved.map(|()| count + 1))
}

/// A name that is taken gets a number, so that the folder grows into a regression suite.
pub fn save_findings(findings: &[Finding], folder: &Path) -> Result<(), AccessError> {
    for Finding { name, script, expected, compare, console, .. } in findings {
        let files = match (console, expected.first().filter(|_| *compare == Compare::Status)) {
            (Some(evidence), _) => Files::new(text_of(script), String::new(), text_of(&evidence.keys)),
            // A golden file would fail on the program's own boards.
            (_, Some(line)) => Files::new(format!("{}  #? {line}\n", script.join("\n")), String::new(), String::new()),
            _ => Files::of(script),
        };
        let names = [stem(name)].into_iter().chain((2..).map(|number| format!("{}-{number}", stem(name))));
        names
            .map(|name| folder.join(name))
            .find(|stem| files.obstacle(stem).is_none())
            .into_iter()
            .try_for_each(|stem| files.save(&stem))?;
    }
    Ok(())
}
