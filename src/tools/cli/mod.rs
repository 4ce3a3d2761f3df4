//! The command line: arguments, exit codes and the terminal.

mod advice;
mod arena_setup;
mod batch_flags;
mod clock_flags;
mod commands;
mod console;
mod exit;
mod flags;
mod help;
mod match_display;
mod progress;
mod prompt;
mod referee_flags;
mod stop_thread;
mod summary_flags;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser};

use crate::engine::solver::Cpu;
use crate::tools::job::Advice;
use crate::tools::os;
use exit::Exit;

/// Tic-Tac-Toe and Connect Four for scripts, bots and people.
///
/// With no subcommand, it reads protocol commands from stdin, one a line, and answers each on
/// stdout. The command `help` lists them.
#[derive(Parser)]
#[command(
    version,
    max_term_width = 100,
    args_conflicts_with_subcommands = true,
    after_help = "Example:\n  printf 'new connect4\\nmove 3\\nstatus\\n' | inarow"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<commands::Subcommands>,
    #[command(flatten)]
    session: commands::SessionFlags,
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    crate::tools::process::supervise_if_asked();
    os::run_main(parse_and_run)
}

fn parse_and_run() -> ExitCode {
    end_with_parent();
    let arguments = arguments();
    // Clients start the bare engine often, so that skips building the subcommands.
    let mut command = match arguments.len() {
        0 | 1 => commands::SessionFlags::augment_args(clap::Command::new("inarow")),
        _ => help::grouped(Arguments::command()),
    };
    let parsed = command.try_get_matches_from_mut(arguments).and_then(|matches| {
        let subcommand = matches.subcommand_name().and_then(|name| command.find_subcommand(name));
        Ok((Arguments::from_arg_matches(&matches)?, advice::offered_by(subcommand.unwrap_or(&command))))
    });
    match parsed {
        Ok((arguments, advice)) => exit::conclude(run(arguments, &advice), &advice),
        Err(error) => exit::conclude(exit::explain_usage(&error), &Advice::default()),
    }
}

/// A client that is killed cannot end its engine, which may be in a long search and so not see its input close.
fn end_with_parent() {
    if let Some(parent) = std::env::var("INAROW_PARENT").ok().and_then(|number| number.parse().ok()) {
        let _ = std::thread::Builder::new().spawn(move || {
            os::wait_for_parent(parent);
            std::process::exit(2)
        });
    }
}

/// Gomocup's hosts pass no arguments, and want an engine's file to be named pbrain-NAME.
fn arguments() -> Vec<OsString> {
    let mut arguments = os::arguments();
    if let [program] = &arguments[..]
        && Path::new(program).file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"pbrain-"))
    {
        arguments.extend(["bot", "--protocol", "gomocup"].map(OsString::from));
    }
    arguments
}

fn run(Arguments { command, session }: Arguments, advice: &Advice) -> anyhow::Result<Exit> {
    if let Err(error) = Cpu::requested() {
        console::warn(format_args!("{error}; the last of those is used"));
    }
    match command {
        None => commands::standard_input(&session, advice),
        Some(command) => command.run(advice, Arguments::command),
    }
}
