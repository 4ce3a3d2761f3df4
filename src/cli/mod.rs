//! The command line: arguments, exit codes and the terminal. One file for each subcommand.

mod bench;
mod book;
mod bot;
mod check;
mod completions;
mod console;
mod contest;
mod exit;
mod flags;
mod grade;
mod judging;
mod play;
mod problems;
mod progress;
mod prompt;
mod records;
mod replay;
mod report;
mod review;
mod run;
mod setting;
mod solve;
mod spectator;
mod test;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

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
    Check(check::Check),
    Match(contest::Match),
    Grade(grade::GradeBot),
    Review(review::ReviewGames),
    Report(report::Report),
    Replay(replay::Replay),
    Bot(bot::BeBot),
    Solve(solve::Solve),
    Bench(bench::Bench),
    Book(book::MakeBook),
    Completions(completions::Completions),
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    crate::os::survive_file_size_limit();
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
        Some(Task::Check(task)) => task.perform(),
        Some(Task::Match(task)) => task.perform(),
        Some(Task::Grade(task)) => task.perform(),
        Some(Task::Review(task)) => task.perform(),
        Some(Task::Report(task)) => task.perform(),
        Some(Task::Replay(task)) => task.perform(),
        Some(Task::Bot(task)) => task.perform(),
        Some(Task::Solve(task)) => task.perform(),
        Some(Task::Bench(task)) => task.perform(),
        Some(Task::Book(task)) => task.perform(),
        Some(Task::Completions(task)) => task.perform(Arguments::command()),
    }
}
