//! The command that starts an external bot, and why it may fail to.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use xxhash_rust::xxh64::Xxh64;

use super::transport::Invocation;
use crate::os;
use crate::text::{joined, printable, quoted};

/// Only this much of a bot's file is read to guess what it is.
const MAX_SOURCE_BYTES: u64 = 1 << 20;
const SHELL_OPERATORS: [&str; 8] = ["&&", "||", "|", ";", "<", ">", "2>", "2>&1"];

/// Why a bot's argument cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum SpecError {
    #[error("the bot {} is no file, and as a command it has an unclosed quote", quoted(.0))]
    UnclosedQuote(String),
    #[error("a bot's command is empty")]
    Empty,
    #[error("the name {} is longer than {max} characters", quoted(.name))]
    LongName { name: String, max: usize },
    #[error("{0}")]
    UnsupportedRules(&'static str),
    #[error("cannot make a temporary folder")]
    Scratch(#[source] io::Error),
}

pub struct Program {
    pub invocation: Invocation,
    /// What the bot is best named after: its own file, and not its interpreter.
    pub source: PathBuf,
    /// A folder that its processes may use. It is deleted with this.
    pub scratch: Option<TempDir>,
}

impl Program {
    pub fn new(executable: &str, arguments: impl IntoIterator<Item: Into<String>>, source: &str) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self {
            invocation: Invocation { executable: executable.to_owned(), arguments },
            source: source.into(),
            scratch: None,
        }
    }

    /// An existing file, or else words that are split as a shell would split them.
    pub fn from_command(command: &str) -> Result<Self, SpecError> {
        let words = match Path::new(command).is_file() {
            true => vec![if command.contains('/') { command.to_owned() } else { format!("./{command}") }],
            false => shlex::split(command).ok_or_else(|| SpecError::UnclosedQuote(command.to_owned()))?,
        };
        let (executable, arguments) = words.split_first().ok_or(SpecError::Empty)?;
        let is_own_file = |word: &&String| {
            let path = Path::new(word);
            path.is_file() && !path.parent().is_some_and(|folder| folder.ends_with("bin"))
        };
        Ok(Self::new(executable, arguments, words.iter().find(is_own_file).unwrap_or(executable)))
    }

    /// A digest of the files that the command names, as in `bot.py` or `key=weights.bin`. Records hold it, so
    /// it must never change.
    pub fn digest(&self) -> Option<String> {
        let Invocation { executable, arguments } = &self.invocation;
        let words = [executable].into_iter().filter(|word| word.contains('/')).chain(arguments);
        let paths =
            words.flat_map(|word| [Some(word.as_str()), word.split_once('=').map(|(_, value)| value)]).flatten();
        let mut hasher = None;
        for path in paths.map(Path::new).filter(|path| path.is_file()) {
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
        if self.source.is_file() {
            let _ = File::open(&self.source).and_then(|file| file.take(MAX_SOURCE_BYTES).read_to_end(&mut bytes));
        }
        String::from_utf8_lossy(&bytes).into_owned()
    }

    /// Its words, to be shown.
    pub fn command_line(&self) -> String {
        let Invocation { executable, arguments } = &self.invocation;
        let quote = |word: &String| if word.contains(' ') { format!("'{word}'") } else { word.clone() };
        printable(&joined([executable].into_iter().chain(arguments).map(quote), " "))
    }

    /// Advice for a command that was written for a shell.
    pub fn shell_advice(&self) -> Option<String> {
        let Invocation { executable, arguments } = &self.invocation;
        if executable == "cd" {
            return Some(
                "no shell runs a bot's command; to run it in a folder, write \"env -C FOLDER COMMAND\"".to_owned(),
            );
        }
        let operator = arguments.iter().find(|word| SHELL_OPERATORS.contains(&word.as_str()))?;
        Some(format!("no shell runs a bot's command, so `{operator}` was passed to it; write \"sh -c 'COMMAND'\""))
    }

    /// Why the system could not start it, and what is likely to help.
    pub fn explain(&self, error: &io::Error) -> String {
        let executable = self.invocation.executable.as_str();
        let (path, shown) = (Path::new(executable), printable(executable));
        let (is_file, extension) = (path.is_file(), path.extension().unwrap_or_default().to_ascii_lowercase());
        if let Some(compiler) = extension.to_str().and_then(compiler_for).filter(|_| is_file) {
            return format!("`{shown}` needs compiling: run `{compiler} -o bot {shown}`, and name ./bot");
        }
        let interpreter = extension.to_str().map_or("python3", interpreter_for);
        let by_interpreter = format!("name its interpreter, as in \"{interpreter} {shown}\"");
        match error.kind() {
            io::ErrorKind::NotFound if is_file && !executable.contains('/') => {
                format!("`{shown}` is not on the PATH; for the file here, write ./{shown}")
            }
            _ if is_file && interpreter.starts_with("java") => format!("`{shown}` needs Java; {by_interpreter}"),
            _ if is_file && !os::is_executable(path) => {
                format!("`{shown}` is not executable; run `chmod +x` on it, or {by_interpreter}")
            }
            io::ErrorKind::NotFound if is_file => {
                format!("the interpreter on the #! line of `{shown}` is missing, or that line ends in CRLF")
            }
            io::ErrorKind::NotFound if executable.contains('/') => format!("there is no file `{shown}`"),
            io::ErrorKind::NotFound => format!("`{shown}` is no level, no file here and no program on the PATH"),
            _ if is_file => format!("`{shown}` cannot be run: {error}; give a script a #! line, or {by_interpreter}"),
            _ if path.is_dir() => format!("`{shown}` is a folder"),
            _ => format!("`{shown}` cannot be run: {error}"),
        }
    }
}

fn compiler_for(extension: &str) -> Option<&'static str> {
    match extension {
        "c" => Some("cc -O2"),
        "cc" | "cpp" | "cxx" => Some("c++ -O2"),
        "rs" => Some("rustc -O"),
        "go" => Some("go build"),
        "hs" => Some("ghc -O2"),
        _ => None,
    }
}

fn interpreter_for(extension: &str) -> &'static str {
    match extension {
        "js" | "mjs" | "cjs" => "node",
        "sh" => "sh",
        "rb" => "ruby",
        "pl" => "perl",
        "java" => "java",
        "jar" => "java -jar",
        _ => "python3",
    }
}
