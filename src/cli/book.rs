//! `inarow book`: the generator of the opening book.

use std::path::PathBuf;
use std::{fs, io};

use anyhow::Context;
use clap::Args;

use super::console::{cannot_read, cannot_write, print};
use super::exit::Exit;
use super::flags::{SolverFlags, from_one_to};
use super::progress::progress_bar;
use crate::os::save_atomically;
use crate::search::SearchLimits;
use crate::solver::{Book, BookBuilder};
use crate::text::path_name;

/// The book is saved after this many positions, which is the most that an interruption loses.
const BATCH: usize = 500;

/// Generate the Connect Four opening book, or go on with a partial one
#[derive(Args)]
#[command(after_help = "Example:\n  inarow book book.bin --hash 8000")]
pub struct BookArgs {
    /// The book to create or extend
    file: PathBuf,
    /// Include every position of up to this many moves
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
        let name = path_name(&self.file);
        let book = match fs::read(&self.file) {
            Ok(bytes) => Book::from_bytes(&bytes).with_context(|| cannot_read(&name))?,
            Err(error) if error.kind() == io::ErrorKind::NotFound => Book::EMPTY,
            Err(error) => return Err(error).context(cannot_read(&name)),
        };
        let mut builder = BookBuilder::new(book, self.plies, self.solver.megabytes())?;
        let goal = builder.missing().saturating_sub(self.positions.unwrap_or(usize::MAX));
        let progress = progress_bar(Some((builder.missing() - goal) as u64), "positions");
        let limits = SearchLimits::unlimited();
        while builder.missing() > goal {
            builder
                .advance(BATCH.min(builder.missing() - goal), self.solver.thread_count(), &limits, || progress.inc(1));
            save_atomically(&self.file, &builder.book().to_bytes()[..]).with_context(|| cannot_write(&self.file))?;
        }
        progress.finish_and_clear();
        print(format_args!("{name}: {} positions, {} to go\n", builder.book().position_count(), builder.missing()))?;
        Ok(Exit::Success)
    }
}
