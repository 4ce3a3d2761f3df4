//! `inarow conform`: does a user's referee follow the rules?

use std::path::PathBuf;

use anyhow::{Context, bail};
use clap::Args;

use super::super::console::{note, print_regardless, warn};
use super::super::exit::Exit;
use super::super::flags::style_of;
use super::super::flags::{BoardFlags, file_name, from_one_to, one_of};
use super::super::progress::Terminal;
use super::super::referee_flags::RefereeFlags;
use crate::engine::parallel::{MAX_THREADS, core_count};
use crate::engine::text::counted;
use crate::tools::conform::{Conformance, Extra, Suite, SuiteOptions, check_referee, save_findings, save_suite};
use crate::tools::job::{Advice, path_name};
use crate::tools::output::{OutputFile, OutputKind, junit_report};
use crate::tools::report::{ConformanceReport, Style};

const EXAMPLES: &str = "Examples:
  inarow conform connect4 \"python3 referee.py\" --save-failures failures
  inarow conform tictactoe subs/*/ --compare status --csv
  inarow conform connect4 --save suite";

/// Test your own referee against inarow's, and shrink each bug to a short script
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct ConformArgs {
    #[command(flatten)]
    board: BoardFlags,
    /// Referees: each a file, a folder or a command in quotes
    #[arg(value_name = "PROGRAM", required_unless_present = "save")]
    programs: Vec<String>,
    /// Test these commands too, beside new, show, status and the game's own way to move
    #[arg(long, value_name = "NAME,…", value_delimiter = ',', ignore_case = true, value_parser = one_of(&Extra::NAMED))]
    commands: Vec<Extra>,
    /// How many random games follow the constructed ones
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(..=10_000))]
    games: u16,
    /// The seed for those
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write each failure to this folder, as a script for `inarow test --program`
    #[arg(long, value_name = "DIR", requires = "programs")]
    save_failures: Option<PathBuf>,
    /// Write the whole suite to this folder, as scripts and golden files
    #[arg(long, value_name = "DIR")]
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
    /// How many processes run at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = from_one_to(MAX_THREADS))]
    jobs: Option<usize>,
    #[command(flatten)]
    referee: RefereeFlags,
}

impl ConformArgs {
    pub fn run(mut self, advice: &Advice) -> anyhow::Result<Exit> {
        let (rules, compare, referees) =
            (self.board.rules()?, self.referee.compare(), self.referee.referees(&self.programs)?);
        let inputs = referees.iter().flat_map(|referee| referee.program.files());
        let junit = self.junit.as_deref().map(|path| OutputFile::new(path, OutputKind::Junit, inputs)).transpose()?;
        self.commands.sort_unstable();
        self.commands.dedup();
        let suite = Suite::new(&SuiteOptions {
            rules,
            extras: self.commands,
            random_games: self.games.into(),
            seed: self.seed,
        })?;
        suite
            .unfound()
            .for_each(|name| warn(format_args!("no game was found on this board for {name}, so that is not checked")));
        if let Some(folder) = &self.save {
            note(format_args!(
                "{}: {} with golden files",
                path_name(folder),
                counted(save_suite(&suite.clone().suited_to(compare), folder)?, "script")
            ));
        }
        let (jobs, terminal) = (self.jobs.unwrap_or_else(core_count), Terminal::default());
        let programs = referees.iter().map(|referee| check_referee(referee, &suite, compare, jobs, &terminal));
        let programs = programs.collect::<Result<Vec<_>, _>>().context("this machine cannot run the programs")?;
        match &programs[..] {
            [] => return Ok(Exit::Success),
            [Conformance { name, error: Some(cause), .. }] => bail!("{name} cannot start: {cause}"),
            _ => {}
        }
        let report = ConformanceReport { rules, compare, programs };
        print_regardless(match style_of([(self.json, Style::Json), (self.csv, Style::Csv)]) {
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
        Ok(Exit::success_if(!report.programs.iter().any(Conformance::has_failed)))
    }
}
