//! `inarow bot`: the computer, speaking the bots' protocol.

use std::sync::Arc;

use anyhow::Context;
use clap::Args;

use super::console::{Input, cannot_read, note, print};
use super::exit::Exit;
use super::flags::SolverFlags;
use crate::arena::Builtin;
use crate::computer::{Level, SearchError};
use crate::game::{Kind, Rules};
use crate::notation::move_command;
use crate::protocol::bots::{READY, Request};
use crate::text::LineReader;

/// Act as a bot: answer an arena's lines on stdin with the computer's moves
#[derive(Args)]
#[command(mut_arg("threads", |flag| flag.help("Threads for the solver [default: 1]")))]
#[command(after_help = "Example:\n  inarow match connect4 \"inarow bot perfect --threads 4\" ./my-bot")]
pub struct BotArgs {
    /// random, easy, medium, hard, perfect or tricky [default: perfect on the standard boards, else hard]
    level: Option<Level>,
    #[command(flatten)]
    solver: SolverFlags,
}

impl BotArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut builtin =
            Builtin::new(self.level, self.solver.computer(0).threads(self.solver.threads.unwrap_or(1)), Arc::default());
        let Input { name, reader } = Input::stdin();
        let mut lines = LineReader::new(reader);
        while let Some(line) = lines.next_line().with_context(|| cannot_read(&name))? {
            let complain = |cause: &dyn std::fmt::Display| note(format_args!("{name}:{}: {cause}", line.number));
            match Request::read(&line) {
                Ok(Request::Hello) => {
                    // Paging in a large table takes longer than a move may. It serves other boards too.
                    if self.solver.hash.is_some() {
                        builtin.prepare(Rules::standard(Kind::ConnectFour))?;
                    }
                    print(format_args!("{READY}\n"))?;
                }
                Ok(Request::Start { seed }) => builtin.seed(seed),
                Ok(Request::Turn { game, time }) => match builtin.choose(&game, time) {
                    Ok(number) => print(move_command(number) + "\n")?,
                    Err(error @ SearchError::GameOver) => complain(&error),
                    Err(error) => return Err(error.into()),
                },
                Ok(Request::Other) => {}
                Err(cause) => complain(&cause),
            }
        }
        Ok(Exit::Success)
    }
}
