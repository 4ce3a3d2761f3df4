//! `inarow conform`: does a user's referee follow the rules?

use std::collections::BTreeSet;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Args;

use super::super::console::{note, print_regardless, warn};
use super::super::exit::Exit;
use super::super::flags::style_of;
use super::super::flags::{BoardFlags, file_name, from_one_to, one_of};
use super::super::progress::Terminal;
use super::super::referee_flags::RefereeFlags;
use crate::engine::game::Rules;
use crate::engine::parallel::{MAX_THREADS, core_count};
use crate::engine::text::{counted, printable};
use crate::tools::conform::{
    Compare, Conformance, ConsoleSuite, Extra, Suite, SuiteOptions, check_console_game, check_referee, save_findings,
    save_suite,
};
use crate::tools::job::{Advice, path_name};
use crate::tools::output::{OutputFile, OutputKind, junit_report};
use crate::tools::report::{ConformanceReport, Style};

const EXAMPLES: &str = "Examples:
  inarow conform tictactoe \"python3 game.py\" --console \"{row0} {column0}\"
  inarow conform connect4 subs/*/ --console \"{column1}\" --answers \"Ann\\nBob\" --csv
  inarow conform connect4 \"python3 referee.py\" --save-failures failures
  inarow conform connect4 --save suite";

/// Test your own game or referee against the rules, and show each bug in a few moves
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ConformArgs {
    #[command(flatten)]
    board: BoardFlags,
    /// Games or referees: each a file, a folder or a command in quotes
    #[arg(value_name = "PROGRAM", required_unless_present = "save")]
    programs: Vec<String>,
    /// Test these commands too, beside new, show, status and the game's own way to move
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', ignore_case = true, value_parser = one_of(&Extra::NAMED), conflicts_with = "console")]
    commands: Vec<Extra>,
    /// How many random games follow the constructed ones [default: 100, or 10 for a console game]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=10_000))]
    games: Option<u16>,
    /// The seed for those
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write each failure to this folder, as a script for `inarow test --program`
    #[arg(long, value_name = "DIR", requires = "programs")]
    save_failures: Option<PathBuf>,
    /// Write the whole suite to this folder, as scripts and golden files
    #[arg(long, value_name = "DIR", conflicts_with = "console")]
    save: Option<PathBuf>,
    /// Print the results as JSON
    #[arg(long, requires = "programs")]
    json: bool,
    /// Print a row for each program, for a spreadsheet
    #[arg(long, conflicts_with = "json", requires = "programs")]
    csv: bool,
    /// Also write JUnit XML, with a test case for each check
    #[arg(long, value_name = "FILE", requires = "programs", value_parser = file_name())]
    junit: Option<PathBuf>,
    /// How many processes run at once [default: all cores, or twice that for a console game]
    #[arg(long, value_name = "N", value_parser = from_one_to(MAX_THREADS))]
    jobs: Option<usize>,
    #[command(flatten)]
    referee: RefereeFlags,
}

impl ConformArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let (rules, referees) = (self.board.rules()?, self.referee.referees(&self.programs)?);
        let inputs = referees.iter().flat_map(|referee| referee.program.files());
        let junit = self.junit.as_deref().map(|path| OutputFile::new(path, OutputKind::Junit, inputs)).transpose()?;
        let terminal = Terminal::default();
        let (compare, programs): (_, io::Result<Vec<_>>) = if let Some(console) = self.referee.console() {
            let suite = ConsoleSuite::new(rules, &console.template, self.games.unwrap_or(10).into(), self.seed)?;
            // Games for people often pause.
            let jobs = self.jobs.unwrap_or(2 * core_count());
            let check = |referee| check_console_game(referee, &console, &suite, jobs, &terminal);
            (Compare::Status, referees.iter().map(check).collect())
        } else {
            let (suite, compare) = (self.suite(rules)?, self.referee.compare());
            let jobs = self.jobs.unwrap_or_else(core_count);
            (compare, referees.iter().map(|referee| check_referee(referee, &suite, compare, jobs, &terminal)).collect())
        };
        let programs = programs.context("this machine cannot run the programs")?;
        match &programs[..] {
            [] => return Ok(Exit::Success),
            [Conformance { name, error: Some(cause), .. }] => bail!("{name} cannot start: {cause}"),
            _ => {}
        }
        let report = ConformanceReport { rules, compare, console: self.referee.console().is_some(), programs };
        let style = style_of([(self.json, Style::Json), (self.csv, Style::Csv)]);
        // The text for one program says this itself.
        for Conformance { name, unknown, .. } in
            report.programs.iter().filter(|_| style != Style::Text || referees.len() > 1)
        {
            unknown.iter().for_each(|unknown| {
                warn(format_args!("{}: {}{}", printable(name), unknown.cause, advice.on(unknown.remedy)))
            });
        }
        print_regardless(match style {
            Style::Text => report.text(advice),
            Style::Json => serde_json::to_string(&report)? + "\n",
            Style::Csv => report.csv()?,
        })?;
        for (folder, program) in
            self.save_failures.iter().flat_map(|folder| report.programs.iter().map(move |program| (folder, program)))
        {
            save_findings(&program.failures, &folder.join(if referees.len() > 1 { &program.name } else { "" }))?;
        }
        junit.into_iter().try_for_each(|file| anyhow::Ok(file.save(&junit_report(&report.test_cases())?)?))?;
        let is_unknown = report.programs.iter().any(|program| program.unknown.is_some());
        Ok(match report.programs.iter().any(Conformance::has_failed) {
            true => Exit::Failure,
            false if is_unknown => Exit::Error,
            false => Exit::Success,
        })
    }

    /// That for the protocol. It is saved, if that is asked for.
    fn suite(&self, rules: Rules) -> anyhow::Result<Suite> {
        let extras = Vec::from_iter(BTreeSet::from_iter(self.commands.iter().copied()));
        let random_games = self.games.unwrap_or(100).into();
        let suite = Suite::new(&SuiteOptions { rules, extras, random_games, seed: self.seed })?;
        for name in suite.unfound() {
            warn(format_args!("no game was found on this board for {name}, so that is not checked"));
        }
        if let Some(folder) = &self.save {
            let count = save_suite(&suite.clone().suited_to(self.referee.compare()), folder)?;
            note(format_args!("{}: {} with golden files", path_name(folder), counted(count, "script")));
        }
        Ok(suite)
    }
}
