//! `inarow check`: does a bot speak the protocol?

use std::path::PathBuf;
use std::slice;

use clap::Args;

use super::super::arena_setup::{ArenaSetup, BOT_HELP, GameFlags, MachineFlags, ResourceFlags};
use super::super::console::print_regardless;
use super::super::exit::Exit;
use crate::tools::arena::LogFolder;
use crate::tools::arena::compliance::{StepResult, check};
use crate::tools::job::Advice;

/// Try a bot step by step, and say how to fix what fails
#[derive(Args)]
#[command(after_help = format!("{BOT_HELP}\n\nExample:\n  inarow check connect4 \"python3 bot.py\""))]
pub struct CheckArgs {
    #[command(flatten)]
    flags: GameFlags,
    /// The bot to try
    bot: String,
    /// Save the lines to and from the bot, in a file for each step
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    resources: ResourceFlags,
}

impl CheckArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let setup = ArenaSetup::new(
            &self.flags,
            MachineFlags { jobs: Some(1), resources: self.resources },
            slice::from_ref(&self.bot),
            advice,
        )?;
        setup.conclude(try_bot(&setup, self.logs.as_deref().map(LogFolder::create).transpose()?))
    }
}

fn try_bot(setup: &ArenaSetup<'_>, logs: Option<LogFolder>) -> anyhow::Result<Exit> {
    let mut counts = [0, 0];
    let report = |StepResult { step, has_passed, text, log }| {
        counts[usize::from(!has_passed)] += 1;
        if let Some((folder, log)) = logs.as_ref().zip(log) {
            folder.save(&format!("step-{}", counts[0] + counts[1]), &setup.bots[0].name, &log)?;
        }
        let label = if has_passed { "ok" } else { "FAILED" };
        anyhow::Ok(print_regardless(format_args!("{label:<8}{step}: {}\n", text.replace('\n', "\n        ")))?)
    };
    check(setup.arena(logs.is_some())?, report)?;
    print_regardless(format_args!("{} passed, {} failed\n", counts[0], counts[1]))?;
    Ok(Exit::success_if(counts[1] == 0))
}
