//! Scripts and golden files on disk. They hold no comment that a plain referee could trip over.

use std::fs;
use std::path::{Path, PathBuf};

use super::comparison::Compare;
use super::reference::play;
use super::results::Finding;
use super::suite::Suite;
use crate::tools::job::{AccessError, cannot_write};
use crate::tools::os::save_atomically;

/// A script and its golden file, under one stem.
struct Files {
    script: String,
    golden: Option<String>,
}

impl Files {
    fn of(script: &[String]) -> Self {
        let golden = play(script).0.into_iter().map(|reply| reply.text).collect();
        Self { script: script.join("\n") + "\n", golden: Some(golden) }
    }

    fn at(&self, stem: &Path) -> [(PathBuf, &str); 2] {
        [
            (stem.with_extension("moves"), &self.script),
            (stem.with_extension("golden"), self.golden.as_deref().unwrap_or_default()),
        ]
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
    for Finding { name, script, expected, compare, .. } in findings {
        let mut files = Files::of(script);
        // A golden file would fail on the program's own boards.
        if let Some(line) = expected.first().filter(|_| *compare == Compare::Status) {
            files = Files { script: format!("{}  #? {line}\n", files.script.trim_end()), golden: None };
        }
        let names = [stem(name)].into_iter().chain((2..).map(|number| format!("{}-{number}", stem(name))));
        names
            .map(|name| folder.join(name))
            .find(|stem| files.obstacle(stem).is_none())
            .into_iter()
            .try_for_each(|stem| files.save(&stem))?;
    }
    Ok(())
}
