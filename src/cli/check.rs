//! `inarow check`: does a bot speak the protocol?

use std::slice;
use std::sync::{Arc, OnceLock};

use clap::Args;

use super::arena_setup::{ArenaSetup, BOT_HELP, GameFlags};
use super::console::print_regardless;
use super::exit::Exit;
use crate::arena::{Arena, Bot, Finding, check};
use crate::record::TimeControl;

/// Try a bot step by step, and say how to mend what fails
#[derive(Args)]
#[command(after_help = format!("{BOT_HELP}\n\nExample:\n  inarow check connect4 \"python3 bot.py\""))]
pub struct CheckArgs {
    #[command(flatten)]
    flags: GameFlags,
    /// The bot to try
    bot: String,
}

impl CheckArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let setup = ArenaSetup::new(&self.flags, slice::from_ref(&self.bot))?;
        setup.conclude(try_bot(&setup))
    }
}

fn try_bot(setup: &ArenaSetup) -> anyhow::Result<Exit> {
    // What a match would forgive, a check does not.
    let warning = Arc::new(OnceLock::new());
    let kept = Arc::clone(&warning);
    let warn = Box::new(move |_: &Bot, text: &str| drop(kept.set(text.to_owned())));
    let arena = Arena { time_control: TimeControl { retries: 0, ..setup.time_control }, warn, ..setup.arena(false)? };
    let mut counts = [0, 0];
    let mut report = |Finding { step, result }: Finding| {
        counts[usize::from(result.is_err())] += 1;
        let (label, text) = result.map_or_else(|cure| ("FAILED", cure), |seen| ("ok", seen));
        anyhow::Ok(print_regardless(format_args!("{label:<8}{step}: {}\n", text.replace('\n', "\n        ")))?)
    };
    check(&arena, &mut report)?;
    if let Some(warning) = warning.get() {
        report(Finding { step: "as on Kaggle", result: Err(warning.clone()) })?;
    }
    print_regardless(format_args!("{} passed, {} failed\n", counts[0], counts[1]))?;
    Ok(Exit::success_if(counts[1] == 0))
}
