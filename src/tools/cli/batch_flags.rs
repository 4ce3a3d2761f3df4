//! The flags that `solve` and `bench` share.

use anyhow::Context;
use clap::Args;

use super::flags::{FileFlags, SolverFlags, from_one_to, milliseconds};
use crate::engine::game::{Kind, Rules};
use crate::engine::notation::{Hints, Symbol};
use crate::engine::search::Window;
use crate::tools::judge::BatchOptions;

#[derive(Args)]
pub struct BatchFlags {
    #[command(flatten)]
    file: FileFlags,
    /// The symbol of a free cell on the boards [default: the usual one, such as . or 0]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, value_parser = symbol)]
    free: Option<Symbol>,
    /// The symbol of the side to move, if it is the same on every board
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, value_parser = symbol)]
    turn: Option<Symbol>,
    /// Tell only a win (1) from a draw (0) and a loss (-1), which is much quicker
    #[arg(long)]
    weak: bool,
    /// The time for each position; one that is not proved by then is an error of its line
    #[arg(long, value_name = "MS", value_parser = milliseconds(1))]
    ms: Option<u64>,
    #[command(flatten)]
    pub solver: SolverFlags,
    /// Search every position, without the opening book
    #[arg(long)]
    no_book: bool,
    /// The width of a Connect Four board [default: 7]
    #[arg(long, value_name = "N", conflicts_with = "rules", value_parser = from_one_to(Rules::MAX_SIDE))]
    columns: Option<usize>,
    /// Its height [default: 6]
    #[arg(long, value_name = "N", conflicts_with = "rules", value_parser = from_one_to(Rules::MAX_SIDE))]
    rows: Option<usize>,
}

impl BatchFlags {
    pub fn options(&self) -> anyhow::Result<BatchOptions> {
        let mut hints = Hints { free: self.free, turn: self.turn, ..self.file.hints() };
        if self.columns.is_some() || self.rows.is_some() {
            let rules = Rules::standard(Kind::ConnectFour).customised(self.columns, self.rows, None);
            hints.rules = Some(rules.ok().context("the board is too small for a line of 4")?);
        }
        Ok(BatchOptions {
            hints,
            window: if self.weak { Window::WEAK } else { Window::FULL },
            ms: self.ms,
            megabytes: self.solver.megabytes(),
            has_book: !self.no_book,
        })
    }
}

fn symbol(text: &str) -> Result<Symbol, &'static str> {
    Symbol::of(text).ok_or("that is too long to be the symbol of a cell")
}
