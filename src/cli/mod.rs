//! The command line: arguments, exit codes and the terminal. One file for each subcommand.

mod advice;
mod arena_setup;
mod batch_flags;
mod bench;
mod book;
mod bot;
mod check;
mod completions;
mod console;
mod exit;
mod flags;
mod grade;
mod help;
mod match_command;
mod match_display;
mod play;
mod positions;
mod progress;
mod prompt;
mod replay;
mod report;
mod review;
mod run;
mod solve;
mod summary_flags;
mod test;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::os;
use crate::solver::Cpu;
use crate::text::Advice;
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
    command: Option<Command>,
    #[command(flatten)]
    session: run::SessionFlags,
}

#[derive(Subcommand)]
enum Command {
    Play(play::PlayArgs),
    Run(run::RunArgs),
    Test(test::TestArgs),
    Check(check::CheckArgs),
    Match(match_command::MatchArgs),
    Grade(grade::GradeArgs),
    Review(review::ReviewArgs),
    Report(report::ReportArgs),
    Replay(replay::ReplayArgs),
    Bot(bot::BotArgs),
    Solve(solve::SolveArgs),
    Positions(positions::PositionsArgs),
    Bench(bench::BenchArgs),
    Book(book::BookArgs),
    Completions(completions::CompletionsArgs),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    crate::process::supervise_if_asked();
    os::run_main(parse_and_run)
}

fn parse_and_run() -> ExitCode {
    end_with_parent();
    let arguments = arguments();
    // Clients start the bare engine often, so that skips building the subcommands.
    let mut command = match arguments.len() {
        0 | 1 => run::SessionFlags::augment_args(clap::Command::new("inarow")),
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
        None => run::standard_input(&session, advice),
        Some(Command::Play(command)) => command.run(advice),
        Some(Command::Run(command)) => command.run(advice),
        Some(Command::Test(command)) => command.run(advice),
        Some(Command::Check(command)) => command.run(advice),
        Some(Command::Match(command)) => command.run(advice),
        Some(Command::Grade(command)) => command.run(advice),
        Some(Command::Review(command)) => command.run(),
        Some(Command::Report(command)) => command.run(advice),
        Some(Command::Replay(command)) => command.run(),
        Some(Command::Bot(command)) => command.run(),
        Some(Command::Solve(command)) => command.run(),
        Some(Command::Positions(command)) => command.run(),
        Some(Command::Bench(command)) => command.run(),
        Some(Command::Book(command)) => command.run(),
        Some(Command::Completions(command)) => command.run(Arguments::command()),
    }
}
