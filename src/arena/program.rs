//! The command that starts an external bot, and why it may fail to.

use std::io;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::os;
use crate::text::{printable, quoted};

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
}

pub struct Program {
    executable: String,
    arguments: Vec<String>,
    /// What the bot is best named after: its own file, and not its interpreter.
    pub source: PathBuf,
}

impl Program {
    pub fn new(executable: &str, arguments: impl IntoIterator<Item: Into<String>>, source: &str) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { executable: executable.to_owned(), arguments, source: source.into() }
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

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        command.args(&self.arguments);
        command
    }

    /// Why the system could not start it, and what is likely to help.
    pub fn explain(&self, error: &io::Error) -> String {
        let (executable, shown) = (self.executable.as_str(), printable(&self.executable));
        let is_file = Path::new(executable).is_file();
        let by_interpreter = format!("name its interpreter, as in \"python3 {shown}\"");
        match error.kind() {
            io::ErrorKind::NotFound if is_file && !executable.contains('/') => {
                format!("`{shown}` is not on the PATH; for the file here, write ./{shown}")
            }
            _ if is_file && !os::is_executable(Path::new(executable)) => {
                format!("`{shown}` is not executable; run `chmod +x` on it, or {by_interpreter}")
            }
            io::ErrorKind::NotFound if is_file => {
                format!("the interpreter on the #! line of `{shown}` is missing, or that line ends in CRLF")
            }
            io::ErrorKind::NotFound if executable.contains('/') => format!("there is no file `{shown}`"),
            io::ErrorKind::NotFound => format!("`{shown}` is no level, no file here and no program on the PATH"),
            _ if is_file => format!("`{shown}` cannot be run: {error}; give a script a #! line, or {by_interpreter}"),
            _ if Path::new(executable).is_dir() => format!("`{shown}` is a folder"),
            _ => format!("`{shown}` cannot be run: {error}"),
        }
    }
}
