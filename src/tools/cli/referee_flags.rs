//! What `test --program` and `conform` share: how a user's referee is run.

use std::time::Duration;

use anyhow::Context;
use clap::Args;

use super::arena_setup::without_strays;
use super::flags::{milliseconds, one_of};
use crate::engine::game::{Kind, Rules};
use crate::engine::text::quoted;
use crate::tools::arena::{BotSpec, name_bots};
use crate::tools::conform::Compare;
use crate::tools::golden::Referee;
use crate::tools::process::Wrapper;

const COMPARISONS: &[(&str, Compare)] = &[("all", Compare::All), ("status", Compare::Status)];

#[derive(Args)]
pub struct RefereeFlags {
    /// Compare all of the output, or only the statuses and refusals [default: all]
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = one_of(COMPARISONS))]
    compare: Option<Compare>,
    /// The time for one run of the program [default: 10000]
    #[arg(long, value_name = "MS", value_parser = milliseconds(1))]
    timeout_ms: Option<u64>,
    /// Put these words before the program's command, as for a sandbox
    #[arg(long, value_name = "COMMAND", value_parser = Wrapper::new)]
    wrap: Option<Wrapper>,
}

impl RefereeFlags {
    pub fn compare(&self) -> Compare {
        self.compare.unwrap_or(Compare::All)
    }

    /// They are named as bots are.
    pub fn referees(&self, commands: &[String]) -> anyhow::Result<Vec<Referee>> {
        let referee = |bot: BotSpec| {
            let (name, command) = (bot.name.clone(), bot.command.clone());
            let mut program = bot.into_program().with_context(|| {
                format!("{} names a bot, and no referee; for a file of that name, begin with ./", quoted(&command))
            })?;
            self.wrap.iter().for_each(|wrapper| program.wrap(wrapper));
            Ok(Referee { name, command, program, time: Duration::from_millis(self.timeout_ms.unwrap_or(10_000)) })
        };
        name_bots(&without_strays(commands), Rules::standard(Kind::ConnectFour))?.into_iter().map(referee).collect()
    }
}
