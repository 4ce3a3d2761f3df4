//! `inarow book`: the generator of the opening book.

use std::path::PathBuf;

use clap::Args;

use super::super::console::print;
use super::super::exit::Exit;
use super::super::flags::{SolverFlags, from_one_to};
use super::super::progress::Terminal;
use crate::engine::solver::{Book, BookBuilder};
use crate::tools::job::{Monitor, path_name};
use crate::tools::output::{read_book, save_book};

/// Generate the Connect Four opening book, or go on with a partial one
#[derive(Args)]
#[command(after_help = "Example:\n  inarow book book.bin --plies 12 --hash 8000")]
pub struct BookArgs {
    /// The book to create or extend
    file: PathBuf,
    /// Answer every position of up to this many moves
    #[arg(long, value_name = "N", default_value_t = 9, value_parser = from_one_to(Book::MAX_PLIES))]
    plies: usize,
    /// Stop after adding this many positions
    #[arg(long, value_name = "N")]
    positions: Option<usize>,
    #[command(flatten)]
    solver: SolverFlags,
}

impl BookArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let (name, terminal) = (path_name(&self.file), Terminal::default());
        let mut builder = BookBuilder::new(read_book(&self.file)?, self.plies, self.solver.megabytes())?;
        let wanted = builder.missing().min(self.positions.unwrap_or(usize::MAX));
        terminal.begin(Some(wanted as u64), "positions");
        builder.build(wanted, self.solver.thread_count(), || terminal.step(), |bytes| save_book(&self.file, bytes))?;
        terminal.end();
        let count = builder.position_count();
        print(format_args!("{name}: {count} positions, {} to go\n", builder.missing()))?;
        Ok(Exit::Success)
    }
}
