//! `inarow bot`: the computer, speaking the bots' protocol or Gomocup's.

use std::sync::Arc;

use anyhow::Context;
use clap::{Args, ValueEnum};

use super::console::{Input, cannot_read, note, print};
use super::exit::Exit;
use super::flags::SolverFlags;
use crate::arena::Builtin;
use crate::computer::{Level, SearchError};
use crate::game::{Kind, Rules};
use crate::notation::move_command;
use crate::protocol::bots::{Action, Brain, READY, Request};
use crate::text::LineReader;

/// Act as a bot: answer an arena's lines on stdin with the computer's moves
#[derive(Args)]
#[command(mut_arg("threads", |flag| flag.help("Threads for the solver [default: 1]")))]
#[command(
    after_help = "Examples:\n  inarow match connect4 \"inarow bot perfect --threads 4\" ./my-bot\n  inarow bot --protocol gomocup"
)]
pub struct BotArgs {
    /// random, easy, medium, hard, perfect or tricky [default: perfect on the standard boards, else hard]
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
        match self.protocol {
            Protocol::Inarow => self.serve(&mut builtin),
            Protocol::Gomocup => serve_gomocup(&mut builtin),
        }
    }

    fn serve(&self, builtin: &mut Builtin) -> anyhow::Result<Exit> {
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

fn serve_gomocup(builtin: &mut Builtin) -> anyhow::Result<Exit> {
    let Input { name, reader } = Input::stdin();
    let (mut lines, mut brain) = (LineReader::new(reader), Brain::default());
    while let Some(line) = lines.next_line().with_context(|| cannot_read(&name))? {
        let answer = match line.content().map(|text| brain.receive(&text)) {
            None => "ERROR the line is longer than 64 KiB".to_owned(),
            Some(Err(cause)) => format!("ERROR {cause}"),
            Some(Ok(Action::Nothing)) => continue,
            Some(Ok(Action::Exit)) => break,
            Some(Ok(Action::Say(text))) => text,
            Some(Ok(Action::Move(game, time))) => brain.play(game.rules().cell_at(builtin.choose(&game, time)?)),
        };
        print(answer + "\n")?;
    }
    Ok(Exit::Success)
}
