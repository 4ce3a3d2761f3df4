//! `inarow diagnose`: the likely bug in a bot.

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::super::arena_setup::{ArenaSetup, BOT_HELP, GameFlags, MachineFlags};
use super::super::console::{note, print_regardless};
use super::super::exit::Exit;
use super::super::flags::file_name;
use super::super::progress::Terminal;
use crate::engine::text::{counted, joined};
use crate::tools::arena::{BotSpec, LogFolder};
use crate::tools::diagnose::{Diagnosis, DiagnosisOptions, diagnose_bots};
use crate::tools::job::Advice;
use crate::tools::judge::GrowingSuite;
use crate::tools::report::diagnoses_csv;

const EXAMPLES: &str = "The status is 1 if there is a finding.

Examples:
  inarow diagnose connect4 \"python3 bot.py\" --save-mistakes suite.txt
  inarow diagnose tictactoe subs/*/ --csv";

/// Find what a bot's wrong moves have in common, and name the likely bug
#[derive(Args)]
#[command(mut_arg("jobs", |flag| flag.help("How many bots are diagnosed at once [default: all cores]")))]
#[command(after_help = format!("{BOT_HELP}\n\n{EXAMPLES}"))]
pub struct DiagnoseArgs {
    #[command(flatten)]
    flags: GameFlags,
    /// The bots to diagnose
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// The seed for the positions and the bot
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Add each position that shows a finding to this suite for `inarow grade`
    #[arg(long, value_name = "FILE", value_parser = file_name())]
    save_mistakes: Option<PathBuf>,
    /// Print the diagnosis as JSON
    #[arg(long)]
    json: bool,
    /// Print a row for each bot, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Save the lines to and from each bot, in a file for each bot
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    machine: MachineFlags,
}

#[derive(Serialize)]
struct WithText<'a> {
    #[serde(flatten)]
    diagnosis: &'a Diagnosis,
    text: String,
}

impl DiagnoseArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let setup = ArenaSetup::new(&self.flags, self.machine, &self.bots, advice)?;
        setup.conclude(self.diagnose(&setup))
    }

    fn diagnose(&self, setup: &ArenaSetup<'_>) -> anyhow::Result<Exit> {
        let (terminal, inputs) = (Terminal::default(), Vec::from_iter(setup.bots.iter().flat_map(BotSpec::files)));
        let suite = self.save_mistakes.as_deref().map(|path| GrowingSuite::new(path, setup.rules, None, &inputs));
        let (suite, logs) = (suite.transpose()?, self.logs.as_deref().map(LogFolder::create).transpose()?);
        let options = DiagnosisOptions { seed: self.seed, jobs: setup.jobs, logs: logs.as_ref() };
        let diagnoses = diagnose_bots::<anyhow::Error>(&setup.arena(logs.is_some())?, &options, &terminal)?;
        let exit = terminal.finish();
        if diagnoses.len() < setup.bots.len() {
            note(format_args!(
                "inarow: stopped, with no diagnosis for {}",
                counted(setup.bots.len() - diagnoses.len(), "bot")
            ));
        }
        if diagnoses.is_empty() {
            return Ok(exit);
        }
        print_regardless(match &diagnoses[..] {
            all if self.csv => diagnoses_csv(all)?,
            [only] if self.json && self.bots.len() == 1 => serde_json::to_string(&with_text(only))? + "\n",
            diagnoses if self.json => {
                serde_json::to_string(&BTreeMap::from([(
                    "diagnoses",
                    Vec::from_iter(diagnoses.iter().map(with_text)),
                )]))?
                    + "\n"
            }
            all => joined(all, "\n"),
        })?;
        if let Some(mut suite) = suite {
            for Diagnosis { bot, findings, .. } in &diagnoses {
                for finding in findings {
                    finding.games.iter().for_each(|game| suite.add(game, |_| format!("{bot}: {}", finding.kind)));
                }
            }
            suite.save(&terminal)?;
        }
        Ok(if diagnoses.iter().any(|diagnosis| !diagnosis.findings.is_empty()) { Exit::Failure } else { exit })
    }
}

fn with_text(diagnosis: &Diagnosis) -> WithText<'_> {
    WithText { diagnosis, text: diagnosis.to_string() }
}
