//! The manual's transcripts, replayed.
//!
//! A `transcript` block holds `> COMMAND` lines, each followed by its reply, from a fresh engine.
//! A `console` block holds `$ COMMAND` lines for `sh`, each followed by its output, where a line
//! of `...` stands for any lines. A page's blocks share one folder, and a block marked
//! `LANGUAGE file=NAME` is saved there. A `console python` block also needs `python3`.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Folder, project_file, replies};

fn pages() -> Vec<PathBuf> {
    let topics = fs::read_dir(project_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = [project_file("README.md"), project_file("PROTOCOL.md")].into_iter().chain(topics);
    pages.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Each fenced block, with the words after its opening fence.
pub fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// The commands of a block and the output under them, without the trailing spaces that editors strip.
fn split(block: &str, prompt: &str) -> (String, Vec<String>) {
    let commands = block.lines().filter_map(|line| line.strip_prefix(prompt)).map(|line| format!("{line}\n")).collect();
    (commands, block.lines().filter(|line| !line.starts_with(prompt)).map(|line| line.trim_end().to_owned()).collect())
}

fn matches(expected: &[String], actual: &[&str]) -> bool {
    match expected {
        [] => actual.is_empty(),
        [gap, rest @ ..] if gap == "..." => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        [line, rest @ ..] => actual.first() == Some(&line.as_str()) && matches(rest, &actual[1..]),
    }
}

#[test]
fn transcripts_are_true() {
    assert!(replay(&["transcript"]) >= 5);
}

#[cfg(unix)]
#[test]
fn shell_sessions_are_true() {
    assert!(replay(&["console"]) >= 10);
}

#[cfg(unix)]
#[test]
#[ignore = "needs python3; .ci/run runs it"]
fn transcripts_with_python_bots_are_true() {
    assert!(replay(&["console python"]) >= 3);
}

/// Replays the blocks of these kinds, and counts them.
fn replay(kinds: &[&str]) -> usize {
    let mut replayed = 0;
    for path in pages() {
        let folder = Folder::new();
        folder.copy_in("scripts", "scripts");
        for (kind, block) in blocks(&fs::read_to_string(&path).unwrap()) {
            if let Some((_, name)) = kind.split_once(" file=") {
                folder.write(name, block);
            }
            let (commands, expected) = split(block, if kind == "transcript" { "> " } else { "$ " });
            let output = match kind {
                _ if !kinds.contains(&kind) => continue,
                "transcript" => replies(commands),
                #[cfg(unix)]
                "console" | "console python" => folder.shell(&format!("exec 2>&1\n{commands}")).stdout,
                _ => unreachable!("it needs `sh`"),
            };
            let actual: Vec<&str> = output.lines().map(str::trim_end).collect();
            assert!(matches(&expected, &actual), "{} says:\n{block}\nbut the output is:\n{output}", path.display());
            replayed += 1;
        }
    }
    replayed
}

fn prose(path: &Path) -> String {
    fs::read_to_string(path).unwrap().split("```").step_by(2).collect()
}

/// The anchors of a page's headings, as GitHub makes them.
fn anchors(path: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let kept =
            heading.to_lowercase().replace(|symbol: char| !symbol.is_alphanumeric() && !" -_".contains(symbol), "");
        kept.trim().replace(' ', "-")
    };
    prose(path).lines().filter(|line| line.starts_with('#')).map(anchor).collect()
}

#[test]
fn the_readme_links_every_page() {
    let readme = prose(&project_file("README.md"));
    for name in pages().iter().skip(1).map(|path| path.file_name().unwrap().to_str().unwrap()) {
        assert!(readme.contains(&format!("{name})")), "{name}");
    }
}

#[test]
fn links_lead_to_files_and_headings() {
    let mut anchored = 0;
    for path in pages() {
        for link in prose(&path).split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(link.starts_with("http") || target.exists(), "{path:?}: {link}");
            if !link.starts_with("http") && !anchor.is_empty() {
                assert!(anchors(&target).contains(&anchor.to_owned()), "{path:?}: {link}");
                anchored += 1;
            }
        }
    }
    assert!(anchored >= 10);
}
