//! What `test --program` and `conform` share: how a user's referee is run.

use std::time::Duration;

use anyhow::Context;
use clap::Args;

use super::arena_setup::without_strays;
use super::flags::{milliseconds, one_of};
use crate::engine::game::{Kind, Rules};
use crate::engine::text::quoted;
use crate::tools::arena::{BotSpec, name_bots};
use crate::tools::conform::{Compare, Console, Event, Template, typed_lines};
use crate::tools::golden::Referee;
use crate::tools::process::Wrapper;

const COMPARISONS: &[(&str, Compare)] = &[("all", Compare::All), ("status", Compare::Status)];

#[derive(Args)]
pub struct RefereeFlags {
    /// Test a game for people, in which a move is typed so: "{column1}", "{row0} {column0}" or "{cell1}"
    ///
    /// A field is column, row or cell, followed by what it counts from: 0, 1, A or a. Rows and cells count from the top
    /// left, or with -up from the bottom left, as in {cell1-up}. Between two prompts, write \n.
    #[arg(long, value_name = "TEMPLATE", value_parser = Template::new, conflicts_with = "compare")]
    console: Option<Template>,
    /// The lines that such a game needs before the first move, as in "Ann\nBob"
    #[arg(long, value_name = "TEXT", requires = "console", allow_hyphen_values = true)]
    answers: Vec<String>,
    /// What it prints for a win of the first or second player, a draw or a refusal, as in "first=X wins" [default: learnt]
    #[arg(long, value_name = "EVENT=TEXT", requires = "console", value_parser = event_and_text)]
    words: Vec<(Event, String)>,
    /// Compare all of the output, or only the statuses and refusals [default: all]
    #[arg(long, value_name = "WHAT", ignore_case = true, value_parser = one_of(COMPARISONS))]
    compare: Option<Compare>,
    /// The time for one run of the program, or for one move of a console game [default: 10000]
    #[arg(long, value_name = "MS", value_parser = milliseconds(1))]
    timeout_ms: Option<u64>,
    /// Put these words before the program's command, as for a sandbox
    #[arg(long, value_name = "COMMAND", value_parser = Wrapper::new)]
    wrap: Option<Wrapper>,
}

fn event_and_text(argument: &str) -> Result<(Event, String), &'static str> {
    let (name, text) = argument.split_once('=').unwrap_or_default();
    let event = Event::NAMED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name.trim()));
    let found = event.filter(|_| !text.trim().is_empty()).map(|(_, event)| (event, text.to_owned()));
    found.ok_or("write first=, second=, draw= or refusal=, and then a part of the line that the program prints")
}

impl RefereeFlags {
    pub fn console(&self) -> Option<Console> {
        let answers = self.answers.iter().flat_map(|text| typed_lines(text)).collect();
        Some(Console { template: self.console.clone()?, answers, words: self.words.clone() })
    }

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
            if self.console.is_some() {
                program.favour_start_time();
            }
            self.wrap.iter().for_each(|wrapper| program.wrap(wrapper));
            Ok(Referee { name, command, program, time: Duration::from_millis(self.timeout_ms.unwrap_or(10_000)) })
        };
        name_bots(&without_strays(commands), Rules::standard(Kind::ConnectFour))?.into_iter().map(referee).collect()
    }
}
