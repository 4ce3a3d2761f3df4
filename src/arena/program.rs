//! What a bot's argument stands for, and how that is started.

use std::io;
use std::path::Path;
use std::process::Command;

use crate::computer::Level;
use crate::os;
use crate::text::{printable, quoted};

const CONNECTX_PREFIX: &str = "connectx:";
const CONNECTX_ADAPTER: &str = include_str!("connectx.py");

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    Builtin(Level),
    External(External),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum External {
    /// Never empty.
    Words(Vec<String>),
    ConnectX(String),
}

impl Program {
    pub fn read(command: &str) -> Result<Self, String> {
        if let Ok(level) = command.parse() {
            return Ok(Self::Builtin(level));
        }
        if let Some(file) = command.strip_prefix(CONNECTX_PREFIX) {
            return Ok(Self::External(External::ConnectX(file.to_owned())));
        }
        let words = match Path::new(command).is_file() {
            true => vec![if command.contains('/') { command.to_owned() } else { format!("./{command}") }],
            false => shlex::split(command).ok_or_else(|| {
                format!("the bot {} is no file, and as a command it has an unclosed quote", quoted(command))
            })?,
        };
        if words.is_empty() {
            Err("a bot's command is empty".to_owned())
        } else {
            Ok(Self::External(External::Words(words)))
        }
    }

    pub fn is_connectx(&self) -> bool {
        matches!(self, Self::External(External::ConnectX(_)))
    }

    /// What the bot is best named after: its own file, and not its interpreter.
    pub fn source(&self) -> &Path {
        let is_own_file = |word: &&String| {
            let path = Path::new(word);
            path.is_file() && !path.parent().is_some_and(|folder| folder.ends_with("bin"))
        };
        Path::new(match self {
            Self::Builtin(level) => level.name(),
            Self::External(External::ConnectX(file)) => file,
            Self::External(External::Words(words)) => words.iter().find(is_own_file).unwrap_or(&words[0]),
        })
    }
}

impl External {
    pub fn command(&self) -> Command {
        let mut command = Command::new(self.executable());
        match self {
            Self::Words(words) => command.args(&words[1..]),
            Self::ConnectX(file) => command.args(["-c", CONNECTX_ADAPTER, file]),
        };
        command
    }

    /// Why the system could not start it, with the likely cure.
    pub fn explain(&self, error: &io::Error) -> String {
        let (executable, shown) = (self.executable(), printable(self.executable()));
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

    fn executable(&self) -> &str {
        match self {
            Self::Words(words) => &words[0],
            Self::ConnectX(_) => "python3",
        }
    }
}
