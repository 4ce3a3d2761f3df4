//! `inarow` and `inarow run`: the line protocol, from stdin or from move files.

use std::fs::File;
use std::io::{self, IsTerminal};
use std::path::PathBuf;

use clap::Args;

use super::super::console::{OutputError, note};
use super::super::exit::{Exit, is_closed_stdout};
use super::super::flags::SolverFlags;
use super::super::prompt;
use super::super::stop_thread::StopThread;
use crate::engine::protocol::{Ending, Format, ServeError, Session};
use crate::tools::job::{Advice, Input, Remedy, cannot_read};
use crate::tools::os;

/// Run move scripts, each from a fresh state, as if they were piped in
#[derive(Args)]
#[command(after_help = "Example:\n  inarow run --echo --strict game.moves")]
pub struct RunArgs {
    /// Files of protocol commands; `-` is stdin
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    session: SessionFlags,
}

#[derive(Args)]
pub struct SessionFlags {
    /// The starting format: text, framed or json
    #[arg(long, value_name = "F", default_value = "text", value_parser = Format::named)]
    format: Format,
    /// The starting seed of the computer's random choices
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print `> COMMAND` before each reply (text and framed)
    #[arg(long)]
    echo: bool,
    /// Stop at the first refusal, with its place on stderr and status 1
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    solver: SolverFlags,
}

impl RunArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        for file in &self.files {
            let exit = self.session.serve(Input::open(file)?, advice)?;
            if exit != Exit::Success {
                return Ok(exit);
            }
        }
        Ok(Exit::Success)
    }
}

pub fn standard_input(flags: &SessionFlags, advice: &Advice) -> anyhow::Result<Exit> {
    let input = Input::stdin();
    if io::stdin().is_terminal() && io::stdout().is_terminal() {
        return exit_after(prompt::interact(flags.session(advice)?, flags.strict), &input.name);
    }
    flags.serve(input, advice)
}

impl SessionFlags {
    fn session(&self, advice: &Advice) -> Result<Session<File>, OutputError> {
        let output = os::unbuffered_stdout().map_err(OutputError)?;
        Ok(Session::new(output)
            .format(self.format)
            .echo(self.echo)
            .memory_advice(advice.on(Remedy::SmallerTable))
            .computer(self.solver.computer(self.seed)))
    }

    fn serve(&self, input: Input, advice: &Advice) -> anyhow::Result<Exit> {
        match exit_after(self.session(advice)?.run(input.reader, StopThread::default(), self.strict), &input.name) {
            // It cannot go on as other checks do, since its input may never end.
            Err(error) if self.strict && is_closed_stdout(&error) => {
                note(format_args!("inarow: stdout was closed before --strict had checked all of {}", input.name));
                Ok(Exit::Failure)
            }
            exit => exit,
        }
    }
}

fn exit_after(ending: Result<Ending, ServeError>, input_name: &str) -> anyhow::Result<Exit> {
    match ending {
        Ok(Ending::Finished) => Ok(Exit::Success),
        Ok(Ending::Refused { line, error }) => {
            note(format_args!("{input_name}:{line}: {error}"));
            Ok(Exit::Failure)
        }
        Err(ServeError::Read(error)) => Err(cannot_read(input_name)(error).into()),
        Err(ServeError::Write(error)) => Err(OutputError(error).into()),
    }
}
