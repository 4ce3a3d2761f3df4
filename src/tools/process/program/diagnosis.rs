//! Why a bot's command did not start, and what is likely to help.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::super::Invocation;
use super::interpreter::{compiler_for, interpreter_for, python};
use super::{Program, has_folder};
use crate::engine::text::{MAX_LINE, printable};
use crate::tools::job::{shell_argument, shell_word};
use crate::tools::os;

const SHELL_OPERATORS: [&str; 8] = ["&&", "||", "|", ";", "<", ">", "2>", "2>&1"];

impl Program {
    /// Advice for a command that was written for a shell.
    pub fn shell_advice(&self) -> Option<String> {
        let Invocation { executable, arguments, .. } = &self.invocation;
        if executable == "cd" {
            return Some(
                "no shell runs a bot's command; to run it in a folder, name the folder, or write \"env -C FOLDER COMMAND\"".to_owned(),
            );
        }
        let operator = arguments.iter().find(|word| SHELL_OPERATORS.contains(&word.as_str()))?;
        Some(format!("no shell runs a bot's command, so `{operator}` was passed to it; write \"sh -c 'COMMAND'\""))
    }

    /// Advice for a `#!` line that ends in CRLF. The system reads the CR as part of the interpreter's name.
    pub fn crlf_advice(&self) -> Option<String> {
        let executable = &self.invocation.executable;
        let is_run_directly = os::RUNS_SCRIPTS && self.invocation.resolve(executable) == self.file;
        (is_run_directly && first_line_if_crlf(&self.file)?.starts_with(b"#!"))
            .then(|| format!("the #! line of `{}` ends in CRLF; save the file with LF", printable(executable)))
    }

    /// Why the system could not start it, and what is likely to help. `prefix` is its dialect's.
    pub fn explain(&self, error: &io::Error, prefix: &str) -> String {
        let executable = self.invocation.executable.as_str();
        if self.invocation.folder.is_some() && !has_folder(executable) {
            return format!("`{}` cannot be run: {error}; is it installed, and on the PATH?", printable(executable));
        }
        let (path, shown) = (&self.invocation.resolve(executable), printable(executable));
        let (is_file, extension) = (path.is_file(), path.extension().unwrap_or_default().to_ascii_lowercase());
        if let Some(command) = compile_command(executable).filter(|_| is_file) {
            return format!("`{shown}` needs compiling: run `{command}`, and name {prefix}./bot");
        }
        if is_file && is_zip(path) {
            return format!("`{shown}` is a zip file; unpack it into a folder, and name that folder");
        }
        let interpreter =
            extension.to_str().and_then(interpreter_for).map_or(python().to_owned(), |words| words.join(" "));
        let command = shell_argument(&format!("{prefix}{interpreter} {}", shell_word(executable)));
        let by_interpreter = format!("name its interpreter, as in {command}");
        match error.kind() {
            io::ErrorKind::NotFound if is_file && !has_folder(executable) => {
                format!(
                    "`{shown}` is not on the PATH; for the file here, write {}",
                    shell_argument(&format!("{prefix}./{executable}"))
                )
            }
            _ if is_file && interpreter.starts_with("java") => format!("`{shown}` needs Java; {by_interpreter}"),
            _ if is_file && !os::RUNS_SCRIPTS => format!("`{shown}` cannot be run: {error}; {by_interpreter}"),
            _ if is_file && !os::is_executable(path) => {
                format!("`{shown}` is not executable; run `chmod +x` on it, or {by_interpreter}")
            }
            io::ErrorKind::NotFound if is_file => {
                format!("the interpreter on the #! line of `{shown}` is missing")
            }
            io::ErrorKind::NotFound if has_folder(executable) => format!("there is no file `{shown}`"),
            io::ErrorKind::NotFound => format!("`{shown}` is no level, no file here and no program on the PATH"),
            _ if is_file => format!("`{shown}` cannot be run: {error}; give a script a #! line, or {by_interpreter}"),
            _ if path.is_dir() => format!("`{shown}` is a folder"),
            _ => format!("`{shown}` cannot be run: {error}"),
        }
    }
}

/// What builds `bot` from this source file, if it is one that needs compiling.
pub fn compile_command(file: &str) -> Option<String> {
    let compiler = compiler_for(&file.rsplit_once('.')?.1.to_ascii_lowercase())?;
    Some(format!("{compiler} -o bot {}", shell_word(file)))
}

pub fn is_zip(file: &Path) -> bool {
    os::has_extension(file, "zip")
}

pub fn first_line_if_crlf(file: &Path) -> Option<Vec<u8>> {
    // Opening a named pipe would block.
    let file = file.is_file().then(|| File::open(file))?.ok()?;
    BufReader::new(file.take(MAX_LINE as u64)).split(b'\n').next()?.ok().filter(|line| line.ends_with(b"\r"))
}
