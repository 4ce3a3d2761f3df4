//! `inarow game-batch`, which only the Python package runs.

use std::io::{self, BufRead};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;

use super::super::exit::Exit;
use super::super::flags::{BoardFlags, from_one_to, milliseconds};
use crate::engine::computer::{Computer, Level};
use crate::engine::game::{Game, Rules};
use crate::tools::arena::{OpeningSource, Openings};
use crate::tools::game_batch::GameBatch;

const MAX_GAMES: usize = 1 << 20;

/// Referee many games at once, for the Python package
#[derive(Args)]
#[command(hide = true)]
pub struct GameBatchArgs {
    #[command(flatten)]
    board: BoardFlags,
    #[arg(long, value_parser = from_one_to(MAX_GAMES))]
    games: usize,
    #[arg(long, default_value = "random")]
    level: Level,
    #[arg(long, default_value_t = 30_000, value_parser = milliseconds(0))]
    ms: u64,
    /// Without it, the input begins with the boards to start from, one a line, and then an empty line
    #[arg(long)]
    openings: Option<OpeningSource>,
    /// How many openings to generate, and their seed, as in a match
    #[arg(long, default_value_t = 1)]
    rounds: u64,
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl GameBatchArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let (rules, mut input) = (self.board.rules()?, io::stdin().lock());
        let starts = match &self.openings {
            Some(source) => {
                let openings = Openings::make(source, rules, self.seed, self.rounds)?;
                (0..openings.count() as u64).map(|round| openings.game(rules, round)).collect::<Result<_, _>>()?
            }
            None => read_boards(&mut input, rules)?,
        };
        let (computer, limit) = (Computer::new().threads(1), Duration::from_millis(self.ms));
        GameBatch { rules, count: self.games, starts, computer, level: self.level, limit }
            .serve(input, io::stdout().lock())?;
        Ok(Exit::Success)
    }
}

fn read_boards(input: &mut dyn BufRead, rules: Rules) -> anyhow::Result<Vec<Game>> {
    let read = |word: io::Result<String>| {
        let game = Game::from_board(rules, &word?)?;
        ensure!(game.turn().is_some(), "the game is over");
        Ok(game)
    };
    let words = input.lines().take_while(|line| !line.as_ref().is_ok_and(String::is_empty));
    words.zip(1..).map(|(word, line)| read(word).with_context(|| format!("<stdin>:{line}"))).collect()
}
