//! The command that starts a bot, or any other program of a user.

mod diagnosis;
mod folder;
mod interpreter;

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{self, Path, PathBuf};

pub use folder::{FolderError, is_stray, search as search_folder};
pub use interpreter::python;
use tempfile::TempDir;
use xxhash_rust::xxh64::Xxh64;

use super::Invocation;
use crate::engine::text::{joined, quoted};
use crate::tools::job::{path_name, shell_argument, shell_word};
use crate::tools::os::{EXECUTABLE_SUFFIXES, RUNS_SCRIPTS, find_program, split_command};

/// Only this much of a bot's file is read to guess what it is.
const MAX_SOURCE_BYTES: u64 = 1 << 20;

/// Why a bot's argument cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SpecError {
    #[error("the bot {} is no file, and as a command it has an unclosed quote", quoted(.0))]
    UnclosedQuote(String),
    #[error("a bot's command is empty")]
    Empty,
    #[error("the name {} is longer than {max} characters", quoted(.name))]
    LongName { name: String, max: usize },
    #[error("two bots are named {}", quoted(.0))]
    SameName(String),
    #[error("{} is not a level; {}", quoted(.0), .1)]
    NoLevel(String, String),
    #[error("{} is a level with further words, and a level takes none", quoted(.0))]
    LevelWithWords(String),
    #[error("{0}")]
    UnsupportedRules(&'static str),
    #[error("cannot make a temporary folder")]
    Scratch(#[source] io::Error),
}

pub struct Program {
    pub invocation: Invocation,
    /// What the bot is best named after: its folder or its own file, and not its interpreter.
    pub source: PathBuf,
    /// Its own file.
    pub file: PathBuf,
    /// A folder that its processes may use. It is deleted with this.
    pub scratch: Option<TempDir>,
    /// A line that each of its processes gets first, and that is no part of a log.
    pub preamble: Option<String>,
    /// Why it cannot start, if that is known without trying.
    pub flaw: Option<String>,
    /// How many of the invocation's first words are a wrapper's.
    wrapper_length: usize,
}

/// A command that runs the words which follow it, such as a sandbox.
#[derive(Clone)]
pub struct Wrapper(Vec<String>);

impl Wrapper {
    pub fn new(command: &str) -> Result<Self, SpecError> {
        let mut words = split_command(command).ok_or_else(|| SpecError::UnclosedQuote(command.to_owned()))?;
        // It may be started in a bot's folder.
        if let Some(first) = words.first_mut().filter(|first| has_folder(first))
            && let Ok(absolute) = path::absolute(&*first)
        {
            *first = absolute.to_string_lossy().into_owned();
        }
        Ok(Self(words))
    }
}

/// Whether the word is a path, and not a name to look for on the PATH.
fn has_folder(word: &str) -> bool {
    word.contains(path::is_separator)
}

impl Program {
    pub fn new(executable: &str, arguments: impl IntoIterator<Item: Into<String>>, source: &str) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        let invocation = Invocation { executable: executable.to_owned(), arguments, folder: None };
        Self {
            invocation,
            source: source.into(),
            file: source.into(),
            scratch: None,
            preamble: None,
            flaw: None,
            wrapper_length: 0,
        }
    }

    /// A folder, an existing file, or else words that are split as a shell would split them.
    pub fn from_command(command: &str) -> Result<Self, SpecError> {
        // A bare word is a program on the PATH, if there is one, as in a shell.
        if Path::new(command).is_dir() && (has_folder(command) || find_program(command).is_none()) {
            return Ok(Self::from_folder(command));
        }
        let mut words = match Path::new(command).is_file() {
            true => vec![if has_folder(command) { command.to_owned() } else { format!("./{command}") }],
            false => split_command(command).ok_or_else(|| SpecError::UnclosedQuote(command.to_owned()))?,
        };
        // On Windows, `./bot` means `./bot.exe`.
        if let Some(first) = words.first_mut().filter(|first| has_folder(first) && !Path::new(first).is_file()) {
            let mut files = EXECUTABLE_SUFFIXES.iter().map(|suffix| format!("{first}{suffix}"));
            *first = files.find(|file| Path::new(file).is_file()).unwrap_or(first.clone());
        }
        if let Some(script) = words.first().map(Path::new).filter(|script| !RUNS_SCRIPTS && script.is_file()) {
            let extension = script.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
            words.splice(0..0, interpreter::interpreter_for(&extension).into_iter().flatten().map(str::to_owned));
        }
        let (executable, arguments) = words.split_first().ok_or(SpecError::Empty)?;
        let is_own_file = |word: &&String| {
            let path = Path::new(word);
            path.is_file() && !path.parent().is_some_and(|folder| folder.ends_with("bin"))
        };
        Ok(Self::new(executable, arguments, words.iter().find(is_own_file).unwrap_or(executable)))
    }

    fn from_folder(folder: &str) -> Self {
        match folder::search(Path::new(folder), folder::command) {
            (home, Ok((words, file))) => Self::new(&words[0], &words[1..], &file).inside(folder, home),
            (home, Err(flaw)) => Self::new(folder, [""; 0], "").inside(folder, home).with_flaw(Some(flaw.to_string())),
        }
    }

    /// Makes it the bot of `folder`. It is run in `home`, which is that or a subfolder.
    #[must_use]
    pub fn inside(mut self, folder: &str, home: PathBuf) -> Self {
        self.file = home.join(&self.file);
        self.invocation.folder = Some(home);
        // `.` and `..` have no name of their own.
        let real = || Path::new(folder).canonicalize().ok().filter(|_| Path::new(folder).file_name().is_none());
        Self { source: real().unwrap_or_else(|| folder.into()), ..self }
    }

    #[must_use]
    pub fn with_flaw(self, flaw: Option<String>) -> Self {
        Self { flaw, ..self }
    }

    pub fn wrap(&mut self, Wrapper(words): &Wrapper) {
        if let Some((first, rest)) = words.split_first() {
            let own = std::mem::replace(&mut self.invocation.executable, first.clone());
            self.invocation.arguments.splice(0..0, rest.iter().cloned().chain([own]));
            self.wrapper_length = words.len();
        }
    }

    /// For a program that is started often and does little. Java then takes about half the time, and a process that is
    /// killed leaves no file behind.
    pub fn favour_start_time(&mut self) {
        const JAVA_OPTIONS: [&str; 2] = ["-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"];
        if self.own_words().next().is_some_and(|first| Path::new(first).file_stem().is_some_and(|stem| stem == "java"))
        {
            self.invocation.arguments.splice(self.wrapper_length..self.wrapper_length, JAVA_OPTIONS.map(String::from));
        }
    }

    /// Its command without the wrapper.
    fn own_words(&self) -> impl Iterator<Item = &String> {
        [&self.invocation.executable].into_iter().chain(&self.invocation.arguments).skip(self.wrapper_length)
    }

    /// Its folder's code, or the files that the command names, as in `bot.py` or `key=weights.bin`.
    pub fn files(&self) -> Vec<PathBuf> {
        let words = self.own_words().enumerate().filter(|&(place, word)| place > 0 || has_folder(word));
        let named =
            words.flat_map(|(_, word)| [Some(word.as_str()), word.split_once('=').map(|(_, value)| value)]).flatten();
        let paths: Vec<PathBuf> = match &self.invocation.folder {
            Some(folder) => folder::code_files(folder, &self.file).collect(),
            None => named.map(PathBuf::from).collect(),
        };
        paths.into_iter().filter(|path| path.is_file()).collect()
    }

    /// Of its files or, if it has none, of its executable on the PATH. Records hold it, so it must never change.
    pub fn digest(&self) -> Option<String> {
        let (mut files, mut hasher) = (self.files(), None);
        if files.is_empty() && self.invocation.folder.is_none() {
            files.extend(self.own_words().next().and_then(|name| find_program(name)));
        }
        for path in files {
            let Ok(mut file) = File::open(path).map(BufReader::new) else { continue };
            let hasher = hasher.get_or_insert_with(|| Xxh64::new(0));
            while let Ok(bytes @ [_, ..]) = file.fill_buf() {
                let length = bytes.len();
                hasher.update(bytes);
                file.consume(length);
            }
        }
        hasher.map(|hasher| format!("{:016x}", hasher.digest()))
    }

    /// The start of its own file, or nothing.
    pub fn source_text(&self) -> String {
        let mut bytes = Vec::new();
        if self.file.is_file() {
            let _ = File::open(&self.file).and_then(|file| file.take(MAX_SOURCE_BYTES).read_to_end(&mut bytes));
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Its folder or its words after `prefix`, as one argument for a shell.
    pub fn as_argument(&self, prefix: &str) -> String {
        let words = self.own_words().map(|word| shell_word(word));
        shell_argument(&format!(
            "{prefix}{}",
            if self.invocation.folder.is_some() { path_name(&self.source) } else { joined(words, " ") }
        ))
    }
}
