//! `inarow bot`: the computer, speaking the bots' protocol or Gomocup's.

use std::sync::Arc;

use clap::{Args, ValueEnum};

use super::super::console::print;
use super::super::exit::Exit;
use super::super::flags::SolverFlags;
use super::super::progress::Terminal;
use crate::engine::computer::Level;
use crate::tools::arena::{Builtin, serve, serve_gomocup};
use crate::tools::job::Input;

/// Act as a bot: answer an arena's lines on stdin with the computer's moves
#[derive(Args)]
#[command(mut_arg("threads", |flag| flag.help("Threads for the solver [default: 1]")))]
#[command(
    after_help = "Examples:\n  inarow match connect4 \"inarow bot perfect --threads 4\" ./my-bot\n  inarow bot --protocol gomocup"
)]
pub struct BotArgs {
    /// random, easy, medium, hard, perfect, tricky, or elo:0 to elo:1500 [default: perfect on the standard boards, else hard]
    level: Option<Level>,
    /// The protocol to speak
    #[arg(long, value_name = "NAME", default_value = "inarow", ignore_case = true)]
    protocol: Protocol,
    #[command(flatten)]
    solver: SolverFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Protocol {
    Inarow,
    Gomocup,
}

impl BotArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let mut builtin =
            Builtin::new(self.level, self.solver.computer(0).threads(self.solver.threads.unwrap_or(1)), Arc::default());
        let say = |line: &str| anyhow::Ok(print(format_args!("{line}\n"))?);
        match self.protocol {
            Protocol::Inarow => {
                serve(&mut builtin, self.solver.hash.is_some(), Input::stdin(), &Terminal::default(), say)?
            }
            Protocol::Gomocup => serve_gomocup(&mut builtin, Input::stdin(), say)?,
        }
        Ok(Exit::Success)
    }
}
