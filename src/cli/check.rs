//! `inarow check`: does a bot speak the protocol?

use std::slice;
use std::sync::{Arc, OnceLock};

use clap::Args;

use super::console::print_regardless;
use super::exit::Exit;
use super::setting::{ABOUT_BOTS, GameFlags, Setting};
use crate::arena::{Arena, Bot, Finding, check};
use crate::record::Clock;

/// Try a bot step by step, and say how to mend what fails
#[derive(Args)]
#[command(after_help = format!("{ABOUT_BOTS}\n\nExample:\n  inarow check connect4 \"python3 bot.py\""))]
pub struct Check {
    #[command(flatten)]
    flags: GameFlags,
    /// The bot to try
    bot: String,
}

impl Check {
    pub fn perform(self) -> anyhow::Result<Exit> {
        let setting = Setting::new(&self.flags, slice::from_ref(&self.bot))?;
        setting.conclude(try_bot(&setting))
    }
}

fn try_bot(setting: &Setting) -> anyhow::Result<Exit> {
    // What a match would forgive, a check does not.
    let warning = Arc::new(OnceLock::new());
    let kept = Arc::clone(&warning);
    let warn = Box::new(move |_: &Bot, text: &str| drop(kept.set(text.to_owned())));
    let arena = Arena { clock: Clock { retries: 0, ..setting.clock }, warn, ..setting.arena(false)? };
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
