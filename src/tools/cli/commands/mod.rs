//! One file for each subcommand: it reads the flags, calls the room that does the job, and prints.

mod bench;
mod book;
mod bot;
mod check;
mod completions;
mod conform;
mod diagnose;
mod explore;
mod game_batch;
mod grade;
mod match_command;
mod play;
mod positions;
mod replay;
mod report;
mod review;
mod run;
mod solve;
mod test;

use clap::Subcommand;

use super::exit::Exit;
use crate::tools::job::Advice;

pub use run::{SessionFlags, standard_input};

#[derive(Subcommand)]
pub enum Subcommands {
    Play(play::PlayArgs),
    Explore(explore::ExploreArgs),
    Run(run::RunArgs),
    Test(test::TestArgs),
    Conform(conform::ConformArgs),
    Check(check::CheckArgs),
    Match(match_command::MatchArgs),
    Grade(grade::GradeArgs),
    Diagnose(diagnose::DiagnoseArgs),
    Review(review::ReviewArgs),
    Report(report::ReportArgs),
    Replay(replay::ReplayArgs),
    Bot(bot::BotArgs),
    Solve(solve::SolveArgs),
    Positions(positions::PositionsArgs),
    Bench(bench::BenchArgs),
    Book(book::BookArgs),
    Completions(completions::CompletionsArgs),
    GameBatch(game_batch::GameBatchArgs),
}

impl Subcommands {
    pub fn run(self, advice: &Advice, definition: fn() -> clap::Command) -> anyhow::Result<Exit> {
        match self {
            Self::Play(command) => command.run(advice),
            Self::Explore(command) => command.run(advice),
            Self::Run(command) => command.run(advice),
            Self::Test(command) => command.run(advice),
            Self::Conform(command) => command.run(advice),
            Self::Check(command) => command.run(advice),
            Self::Match(command) => command.run(advice),
            Self::Grade(command) => command.run(advice),
            Self::Diagnose(command) => command.run(advice),
            Self::Review(command) => command.run(),
            Self::Report(command) => command.run(advice),
            Self::Replay(command) => command.run(),
            Self::Bot(command) => command.run(),
            Self::Solve(command) => command.run(advice),
            Self::Positions(command) => command.run(),
            Self::Bench(command) => command.run(),
            Self::Book(command) => command.run(),
            Self::Completions(command) => command.run(definition()),
            Self::GameBatch(command) => command.run(),
        }
    }
}
