//! A folder as a bot: which of its files is the program.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::diagnosis::first_line_if_crlf;
use super::interpreter::interpreter_for;
use crate::os::{EXECUTABLE_SUFFIXES, has_extension, is_executable};
use crate::text::{counted, joined, quoted};

/// `run` comes first, as it may be a script that starts `bot`.
const EXECUTABLES: [&str; 2] = ["run", "bot"];
const SOURCE_STEMS: [&str; 2] = ["bot", "main"];
const SOURCE_EXTENSIONS: [&str; 7] = ["py", "js", "mjs", "cjs", "sh", "java", "jar"];
const LOOKED_FOR: &str = "looked for an executable `run` or `bot`, and then for one `bot.*` or `main.*` \
    that ends in .py, .js, .mjs, .cjs, .sh, .java or .jar";
const FILES_LISTED: usize = 8;
/// Of the code that a digest covers.
const MAX_DEPTH: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("its folder cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("its `{0}` is not executable, so run `chmod +x` on it; {LOOKED_FOR}")]
    NotExecutable(String),
    #[error("its `{0}` has CRLF line ends, which a shell cannot read; save it with LF")]
    CarriageReturns(String),
    #[error("its folder has no program; {LOOKED_FOR}. It holds {}", listed(.0))]
    NoProgram(Vec<String>),
    #[error("its folder has several programs, {}; {LOOKED_FOR}. Keep one, or add a `run` that starts it", listed(.0))]
    Several(Vec<String>),
}

/// The command that starts the folder's program from inside it, and that program's file.
pub fn command(folder: &Path) -> Result<(Vec<String>, String), FolderError> {
    let mut names = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        names.push(entry.file_name().to_string_lossy().into_owned() + if entry.path().is_dir() { "/" } else { "" });
    }
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    let executables =
        EXECUTABLES.iter().flat_map(|stem| EXECUTABLE_SUFFIXES.iter().map(move |suffix| format!("{stem}{suffix}")));
    let executables = Vec::from_iter(executables.filter(|name| folder.join(name).is_file()));
    if let Some(name) = executables.iter().find(|name| is_executable(&folder.join(name))) {
        return Ok((vec![format!("./{name}")], name.clone()));
    }
    let sources = Vec::from_iter(names.iter().filter_map(|name| Some((name.clone(), interpreter(name)?))));
    match (&sources[..], executables.into_iter().next()) {
        ([(name, _)], _) if is_script_with_crlf(&folder.join(name)) => Err(FolderError::CarriageReturns(name.clone())),
        ([(name, words)], _) => {
            Ok((words.iter().map(|&word| word.to_owned()).chain([format!("./{name}")]).collect(), name.clone()))
        }
        (_, Some(name)) => Err(FolderError::NotExecutable(name)),
        ([], None) => Err(FolderError::NoProgram(names)),
        (_, None) => Err(FolderError::Several(sources.into_iter().map(|(name, _)| name).collect())),
    }
}

fn is_script_with_crlf(file: &Path) -> bool {
    cfg!(unix) && has_extension(file, "sh") && first_line_if_crlf(file).is_some()
}

/// In any case of letters, since Java's is `Main.java`.
fn interpreter(name: &str) -> Option<Vec<&'static str>> {
    let name = name.to_ascii_lowercase();
    let (stem, extension) = name.split_once('.')?;
    (SOURCE_STEMS.contains(&stem) && SOURCE_EXTENSIONS.contains(&extension)).then(|| interpreter_for(extension))?
}

/// Its code, in a fixed order. Other files do not count, as a bot may write its logs there.
pub fn code_files(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let is_own = |entry: &DirEntry| {
        entry.depth() == 0
            || !(entry.file_name().as_encoded_bytes().starts_with(b".") || entry.file_name() == "node_modules")
    };
    let is_code = |path: &PathBuf| {
        let is_named = |stem: &&str| EXECUTABLE_SUFFIXES.iter().any(|suffix| path.ends_with(format!("{stem}{suffix}")));
        EXECUTABLES.iter().any(is_named) || SOURCE_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
    };
    let entries = WalkDir::new(folder).max_depth(MAX_DEPTH).sort_by_file_name().into_iter().filter_entry(is_own);
    entries.flatten().map(DirEntry::into_path).filter(is_code)
}

fn listed(names: &[String]) -> String {
    let list = joined(names.iter().take(FILES_LISTED).map(|name| quoted(name)), ", ");
    match names.len() {
        0 => "nothing".to_owned(),
        1..=FILES_LISTED => list,
        count => format!("{list} and {}", counted(count - FILES_LISTED, "other")),
    }
}
