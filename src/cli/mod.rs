//! The command line: arguments, exit codes and the terminal. One file for each subcommand.

mod bench;
mod book;
mod console;
mod exit;
mod flags;
mod play;
mod problems;
mod progress;
mod prompt;
mod run;
mod solve;
mod test;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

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
    task: Option<Task>,
    #[command(flatten)]
    session: run::SessionFlags,
}

#[derive(Subcommand)]
enum Task {
    Play(play::Play),
    Run(run::Run),
    Test(test::Test),
    Solve(solve::Solve),
    Bench(bench::Bench),
    Book(book::MakeBook),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    exit::conclude(match Arguments::try_parse() {
        Ok(arguments) => perform(arguments),
        Err(error) => exit::explain_usage(&error),
    })
}

fn perform(Arguments { task, session }: Arguments) -> anyhow::Result<Exit> {
    match task {
        None => run::standard_input(&session),
        Some(Task::Play(task)) => task.perform(),
        Some(Task::Run(task)) => task.perform(),
        Some(Task::Test(task)) => task.perform(),
        Some(Task::Solve(task)) => task.perform(),
        Some(Task::Bench(task)) => task.perform(),
        Some(Task::Book(task)) => task.perform(),
    }
}
