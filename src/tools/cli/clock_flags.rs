//! The time control, for all bots and for one.

use anyhow::{Context, bail, ensure};
use clap::{Args, ValueEnum};

use super::flags::{MAX_MS, milliseconds};
use crate::engine::text::quoted;
use crate::tools::arena::BotSpec;
use crate::tools::record::{OwnClock, TimeControl, place_of_name};

const MAX_RETRIES: i64 = 100;

#[derive(Args)]
pub struct ClockFlags {
    /// The time for each move. With NAME=, it is for that bot alone [default: 1000]
    #[arg(long, value_name = "[NAME=]MS", help_heading = "Clock", value_parser = allowance)]
    move_ms: Vec<Allowance>,
    /// Extra time for a whole game, used when a move takes longer [default: 0]
    #[arg(long, value_name = "[NAME=]MS", help_heading = "Clock", value_parser = allowance)]
    bank_ms: Vec<Allowance>,
    /// The time for starting and saying `ready`
    #[arg(long, value_name = "MS", help_heading = "Clock", default_value_t = TimeControl::DEFAULT.start_ms, value_parser = milliseconds(1))]
    start_ms: u64,
    /// How often in a turn a refused move may be tried again [default: 2]
    #[arg(long, value_name = "N", help_heading = "Clock", value_parser = clap::value_parser!(u32).range(..=MAX_RETRIES))]
    retries: Option<u32>,
    /// Use another site's time control as the defaults
    #[arg(long, help_heading = "Clock", ignore_case = true)]
    clock: Option<NamedClock>,
}

#[derive(Clone, Copy, ValueEnum)]
enum NamedClock {
    /// --move-ms 2000 --bank-ms 60000 --retries 0
    Kaggle,
}

#[derive(Clone)]
struct Allowance {
    bot: Option<String>,
    ms: u64,
}

fn allowance(text: &str) -> Result<Allowance, String> {
    let (bot, ms) = text.rsplit_once('=').map_or((None, text), |(bot, ms)| (Some(bot.to_owned()), ms));
    let ms = ms.parse().ok().filter(|&ms| ms <= MAX_MS);
    ms.map(|ms| Allowance { bot, ms })
        .ok_or(format!("write whole milliseconds from 0 to {MAX_MS}, perhaps after a bot's NAME="))
}

impl ClockFlags {
    /// The match's time control. The `bots` get their own clocks.
    pub fn apply(&self, bots: &mut [BotSpec]) -> anyhow::Result<TimeControl> {
        let default = self.clock.map_or(TimeControl::DEFAULT, |NamedClock::Kaggle| TimeControl::KAGGLE);
        let (move_ms, own_move_ms) = resolve("--move-ms", &self.move_ms, default.move_ms, bots)?;
        let (bank_ms, own_bank_ms) = resolve("--bank-ms", &self.bank_ms, default.bank_ms, bots)?;
        let common =
            TimeControl { move_ms, bank_ms, start_ms: self.start_ms, retries: self.retries.unwrap_or(default.retries) };
        for (place, bot) in bots.iter_mut().enumerate() {
            bot.clock = OwnClock { move_ms: own_move_ms[place], bank_ms: own_bank_ms[place] };
            let TimeControl { move_ms, bank_ms, .. } = common.with(bot.clock);
            ensure!(move_ms + bank_ms > 0, "with --move-ms 0, a bot needs some --bank-ms");
        }
        Ok(common)
    }
}

/// The time for all, and each bot's own where that is another.
fn resolve(flag: &str, given: &[Allowance], default: u64, bots: &[BotSpec]) -> anyhow::Result<(u64, Vec<Option<u64>>)> {
    let (mut common, mut own) = (None, vec![None; bots.len()]);
    for Allowance { bot, ms } in given {
        let names = bots.iter().map(|bot| bot.name.as_str());
        let place = bot.as_ref().map(|name| place_of_name(names, name)).transpose().context(flag.to_owned())?;
        if place.map_or(&mut common, |place| &mut own[place]).replace(*ms).is_some() {
            bail!("{flag} is given twice for {}", bot.as_deref().map_or("all bots".to_owned(), quoted));
        }
    }
    let common = common.unwrap_or(default);
    Ok((common, own.into_iter().map(|own| own.filter(|&ms| ms != common)).collect()))
}
