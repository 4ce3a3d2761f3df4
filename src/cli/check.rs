//! `inarow check`: does a bot speak the protocol?

use std::collections::BTreeSet;
use std::slice;
use std::sync::{Arc, Mutex};

use clap::Args;

use super::arena_setup::{ArenaSetup, BOT_HELP, GameFlags, MachineFlags, ResourceFlags};
use super::console::print_regardless;
use super::exit::Exit;
use crate::arena::Arena;
use crate::arena::compliance::{StepResult, check, failed_by_warning};
use crate::parallel::locked;
use crate::record::TimeControl;
use crate::text::Advice;

/// Try a bot step by step, and say how to fix what fails
#[derive(Args)]
#[command(after_help = format!("{BOT_HELP}\n\nExample:\n  inarow check connect4 \"python3 bot.py\""))]
pub struct CheckArgs {
    #[command(flatten)]
    flags: GameFlags,
    /// The bot to try
    bot: String,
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
        setup.conclude(try_bot(&setup))
    }
}

fn try_bot(setup: &ArenaSetup<'_>) -> anyhow::Result<Exit> {
    let warnings = Arc::new(Mutex::new(BTreeSet::new()));
    let kept = Arc::clone(&warnings);
    let warn = Box::new(move |_: &str, text: &str| _ = locked(&kept).insert(text.to_owned()));
    let arena = Arena { time_control: TimeControl { retries: 0, ..setup.time_control }, warn, ..setup.arena(false)? };
    let mut counts = [0, 0];
    let mut report = |StepResult { step, has_passed, text }| {
        counts[usize::from(!has_passed)] += 1;
        let label = if has_passed { "ok" } else { "FAILED" };
        anyhow::Ok(print_regardless(format_args!("{label:<8}{step}: {}\n", text.replace('\n', "\n        ")))?)
    };
    match arena.cores.first() {
        Some(core) => core.run(|| check(&arena, &mut report))??,
        None => check(&arena, &mut report)?,
    }
    for warning in locked(&warnings).iter() {
        report(failed_by_warning(&arena, warning))?;
    }
    print_regardless(format_args!("{} passed, {} failed\n", counts[0], counts[1]))?;
    Ok(Exit::success_if(counts[1] == 0))
}
