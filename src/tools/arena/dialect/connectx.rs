//! Kaggle ConnectX agents. An adapter in Python calls the agent, and speaks the native dialect for it.

use std::fmt::Display;
use std::path::Path;

use super::super::Arena;
use super::native::{Native, NativeCodec};
use super::{CheckStep, Codec, Decoded, Dialect, Hint};
use crate::engine::game::{Kind, Reason, Rules};
use crate::engine::protocol::bots::Message;
use crate::engine::text::{Line, tidy};
use crate::tools::job::{Remedy, path_name, shell_argument};
use crate::tools::os::has_extension;
use crate::tools::process::{FolderError, Program, SpecError, Stream, python, search_folder};

const ADAPTER: &str = include_str!("connectx.py");
/// It runs the adapter, which comes as the first line of its input. As an argument that would not pass through a
/// `python.bat`, and a file would not be seen in a sandbox. It reads no further than that line.
const BOOTSTRAP: &str = "exec(eval(open(0,'rb',0,closefd=False).readline()))";
/// How the adapter starts a line that is meant for the agent's author.
const WARNING: &[u8] = b"warning ";

pub struct ConnectX;

impl Dialect for ConnectX {
    fn prefix(&self) -> &'static str {
        "connectx:"
    }

    fn program(&self, file: &str, rules: Rules) -> Result<Program, SpecError> {
        if rules.kind() != Kind::ConnectFour {
            return Err(SpecError::UnsupportedRules("a ConnectX agent plays connect4 only"));
        }
        if Path::new(file).is_dir() {
            let (home, script) = search_folder(Path::new(file), |_, names| agent_among(names));
            let flaw = script
                .is_err()
                .then(|| "its folder has no agent; looked for `main.py`, `bot.py`, and its only `.py` file".to_owned());
            return Ok(adapter(&script.unwrap_or_default()).inside(file, home).with_flaw(flaw));
        }
        let mut program = adapter(file);
        if is_archive(Path::new(file)) {
            let scratch = program.scratch.insert(tempfile::tempdir().map_err(SpecError::Scratch)?);
            program.invocation.arguments.push(scratch.path().to_string_lossy().into_owned());
            program.source.set_extension("");
        }
        Ok(program)
    }

    fn codec(&self, _: &Arena<'_>) -> Box<dyn Codec> {
        Box::<AdapterCodec>::default()
    }

    fn advice(&self, _: CheckStep, _: Reason) -> Hint {
        Hint::new("An agent must load, and return a free column as an int, in time")
    }

    fn turn_with_unknown_input(&self, turn: Message<'_>) -> Vec<String> {
        Native.turn_with_unknown_input(turn)
    }

    fn timeout_hint(&self, _: bool) -> Hint {
        Hint::new("Kaggle allows 2 s a move and 60 s more in a game").with(Remedy::KaggleClock)
    }

    fn recognise(&self, program: &Program) -> Option<String> {
        let text = program.source_text();
        let takes_observation = text.lines().any(|line| line.trim_start().starts_with("def ") && line.contains("obs"));
        let reads_input = ["stdin", "input("].iter().any(|word| text.contains(word));
        ((takes_observation && !reads_input) || is_archive(&program.source)).then(|| {
            format!(
                "a Kaggle ConnectX agent; write {}",
                shell_argument(&format!("{}{}", self.prefix(), path_name(&program.source)))
            )
        })
    }

    fn warning_step(&self) -> &'static str {
        "as on Kaggle"
    }
}

/// Kaggle wants `main.py`, which may well import a `bot.py`.
fn agent_among(names: Vec<String>) -> Result<String, FolderError> {
    let scripts = Vec::from_iter(names.iter().filter(|name| has_extension(Path::new(name), "py")).cloned());
    let usual = ["main.py", "bot.py"].map(String::from).into_iter().find(|name| scripts.contains(name));
    match (usual, &scripts[..]) {
        (Some(name), _) => Ok(name),
        (_, [only]) => Ok(only.clone()),
        (_, []) => Err(FolderError::NoProgram(names)),
        _ => Err(FolderError::Several(scripts)),
    }
}

fn adapter(agent: &str) -> Program {
    let mut program = Program::new(python(), ["-c", BOOTSTRAP, agent], agent);
    // A JSON string is a Python string too.
    program.preamble = Some(serde_json::Value::from(ADAPTER).to_string());
    program
}

fn is_archive(path: &Path) -> bool {
    path.is_file() && ["gz", "tgz", "tar"].iter().any(|extension| has_extension(path, extension))
}

#[derive(Default)]
struct AdapterCodec(NativeCodec);

impl Codec for AdapterCodec {
    fn encode(&mut self, message: Message<'_>, send: &mut dyn FnMut(&dyn Display)) {
        self.0.encode(message, send);
    }

    fn decode(&mut self, stream: Stream, line: &Line<'_>) -> Decoded {
        match line.bytes.strip_prefix(WARNING) {
            Some(warning) if stream == Stream::Stdout => Decoded::Warning(tidy(warning)),
            _ => self.0.decode(stream, line),
        }
    }
}
