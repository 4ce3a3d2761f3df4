//! A folder as a bot: which of its files is the program.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::diagnosis::{compile_command, first_line_if_crlf, is_zip};
use super::interpreter::interpreter_for;
use crate::engine::text::{counted, joined, quoted};
use crate::tools::os::{EXECUTABLE_SUFFIXES, has_extension, is_executable};

/// `run` comes first, as it may be a script that starts `bot`.
const EXECUTABLES: [&str; 2] = ["run", "bot"];
const SOURCE_STEMS: [&str; 2] = ["bot", "main"];
const SOURCE_EXTENSIONS: [&str; 7] = ["py", "js", "mjs", "cjs", "sh", "java", "jar"];
/// How a script, an ELF file and the two kinds of Mach-O file begin.
const EXECUTABLE_MARKS: [&[u8]; 4] = [b"#!", b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"];
/// These begin so too, but are no programs.
const LIBRARY_EXTENSIONS: [&str; 4] = ["so", "o", "dylib", "class"];
const LOOKED_FOR: &str = "looked for an executable `run` or `bot`, then for one `bot.*` or `main.*` \
    that ends in .py, .js, .mjs, .cjs, .sh, .java or .jar, and then for its only such file or executable";
const FILES_LISTED: usize = 8;
/// Of the lone subfolders that are entered, and of the code that a digest covers.
const MAX_DEPTH: usize = 3;

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("its folder cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("its {} is not executable, so run `chmod +x` on it; {LOOKED_FOR}", quoted(.0))]
    NotExecutable(String),
    #[error("its {} has CRLF line ends, which a shell cannot read; save it with LF", quoted(.0))]
    CarriageReturns(String),
    #[error("its {} needs compiling: run `{}` in its folder", quoted(.0), .1)]
    NotCompiled(String, String),
    #[error("its {} is a zip file; unpack it in its folder", quoted(.0))]
    NotUnpacked(String),
    #[error("its folder has no program; {LOOKED_FOR}. It holds {}", listed(.0))]
    NoProgram(Vec<String>),
    #[error("its folder has several programs, {}; {LOOKED_FOR}. Keep one, or add a `run` that starts it", listed(.0))]
    Several(Vec<String>),
}

/// Whether a file or a folder is only what a tool has left behind.
pub fn is_stray(name: &str) -> bool {
    name.starts_with('.') || ["__MACOSX", "__pycache__"].contains(&name)
}

/// In order, without strays, and with a slash after each folder's.
fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in folder.read_dir()? {
        let (entry, name) = entry.map(|entry| (entry.path(), entry.file_name().to_string_lossy().into_owned()))?;
        names.extend((!is_stray(&name)).then(|| name + if entry.is_dir() { "/" } else { "" }));
    }
    names.sort();
    Ok(names)
}

/// What `find` makes of the names in `folder` or, while it finds no program, in a lone subfolder. Also that folder.
pub fn search<T>(
    folder: &Path,
    find: impl Fn(&Path, Vec<String>) -> Result<T, FolderError>,
) -> (PathBuf, Result<T, FolderError>) {
    let look = |folder: &Path| find(folder, names_in(folder)?);
    let (mut folder, mut found) = (folder.to_owned(), look(folder));
    for _ in 0..MAX_DEPTH {
        let Err(FolderError::NoProgram(names)) = &found else { break };
        let [only] = Vec::from_iter(names.iter().filter(|name| name.ends_with('/')))[..] else { break };
        folder.push(only);
        found = look(&folder);
    }
    (folder, found)
}

/// The command that starts the folder's program from inside it, and that program's file.
pub fn command(folder: &Path, names: Vec<String>) -> Result<(Vec<String>, String), FolderError> {
    let usual =
        EXECUTABLES.iter().flat_map(|stem| EXECUTABLE_SUFFIXES.iter().map(move |suffix| format!("{stem}{suffix}")));
    let usual = Vec::from_iter(usual.filter(|name| folder.join(name).is_file()));
    if let Some(name) = usual.iter().find(|name| is_executable(&folder.join(name))) {
        return Ok((vec![format!("./{name}")], name.clone()));
    }
    let mut programs = Vec::from_iter(names.iter().filter(|name| has_usual_stem(name) && interpreter(name).is_some()));
    if let Some(name) = usual.first().filter(|_| programs.len() != 1) {
        return Err(FolderError::NotExecutable(name.clone()));
    }
    if programs.is_empty() {
        programs.extend(names.iter().filter(|name| interpreter(name).is_some() || is_program(&folder.join(name))));
        // A script beside a file that needs compiling may be what builds it.
        if matches!(programs[..], [only] if interpreter(only).is_some()) {
            programs.extend(names.iter().filter(|name| compile_command(name).is_some()));
        }
    }
    let [name] = programs[..] else {
        return Err(if programs.is_empty() {
            why_none(names)
        } else {
            FolderError::Several(programs.into_iter().cloned().collect())
        });
    };
    match interpreter(name) {
        _ if is_script_with_crlf(&folder.join(name)) => Err(FolderError::CarriageReturns(name.clone())),
        None if !is_executable(&folder.join(name)) => Err(FolderError::NotExecutable(name.clone())),
        words => {
            Ok((words.into_iter().flatten().map(str::to_owned).chain([format!("./{name}")]).collect(), name.clone()))
        }
    }
}

fn why_none(names: Vec<String>) -> FolderError {
    let sources = Vec::from_iter(names.iter().filter_map(|name| Some((name, compile_command(name)?))));
    match (&sources[..], names.iter().find(|name| is_zip(Path::new(name)))) {
        ([(name, command)], _) => FolderError::NotCompiled((*name).clone(), command.clone()),
        ([], Some(name)) => FolderError::NotUnpacked(name.clone()),
        _ => FolderError::NoProgram(names),
    }
}

/// It goes by the file's start, as unpacking may set every file's executable bit, or none.
fn is_program(file: &Path) -> bool {
    if !file.is_file() || LIBRARY_EXTENSIONS.iter().any(|extension| has_extension(file, extension)) {
        return false;
    }
    let mut start = Vec::new();
    let is_read = File::open(file).and_then(|file| file.take(4).read_to_end(&mut start)).is_ok();
    if cfg!(windows) {
        is_executable(file)
    } else {
        is_read && EXECUTABLE_MARKS.iter().any(|mark| start.starts_with(mark))
    }
}

fn is_script_with_crlf(file: &Path) -> bool {
    cfg!(unix) && has_extension(file, "sh") && first_line_if_crlf(file).is_some()
}

/// In any case of letters, since Java's is `Main.java`.
fn has_usual_stem(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(stem, _)| SOURCE_STEMS.iter().any(|usual| usual.eq_ignore_ascii_case(stem)))
}

fn interpreter(name: &str) -> Option<Vec<&'static str>> {
    let extension = name.rsplit_once('.')?.1.to_ascii_lowercase();
    SOURCE_EXTENSIONS.contains(&extension.as_str()).then(|| interpreter_for(&extension))?
}

/// Its `program` and its other code, in a fixed order. Other files do not count, as a bot may write its logs there.
pub fn code_files(folder: &Path, program: &Path) -> impl Iterator<Item = PathBuf> {
    let is_own = |entry: &DirEntry| {
        entry.depth() == 0
            || !(entry.file_name().as_encoded_bytes().starts_with(b".") || entry.file_name() == "node_modules")
    };
    let is_code = move |path: &PathBuf| {
        let is_named = |stem: &&str| EXECUTABLE_SUFFIXES.iter().any(|suffix| path.ends_with(format!("{stem}{suffix}")));
        path == program
            || EXECUTABLES.iter().any(is_named)
            || SOURCE_EXTENSIONS.iter().any(|extension| has_extension(path, extension))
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
