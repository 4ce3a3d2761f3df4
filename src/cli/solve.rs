//! `inarow solve`: exact scores for a file of Connect Four positions.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use indicatif::ProgressBar;

use super::console::{Input, OutputError, note};
use super::exit::Exit;
use super::problems::{Event, ProblemFlags};
use super::progress::progress_bar;

/// After a search this long, a write of its own costs nothing worth saving.
const SLOW_NODES: u64 = 1000;

/// Print the exact score of each Connect Four position in a file
///
/// A line holds the columns played, as digits counted from 1 (`-` for the empty board), then at
/// most a score and a # comment. It is answered by `MOVES SCORE`. A positive score is a win for
/// the side to move, and the earlier the win, the higher.
#[derive(Args)]
#[command(after_help = "Example:\n  echo 4453 | inarow solve")]
pub struct SolveArgs {
    /// The positions; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    flags: ProblemFlags,
}

impl SolveArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let (solver, Input { name, reader }) = (self.flags.new_solver()?, Input::open(&self.file)?);
        // On a terminal, the answers are progress enough.
        let progress = if io::stdout().is_terminal() { ProgressBar::hidden() } else { progress_bar(None, "positions") };
        let mut output = BufWriter::new(io::stdout());
        let mut is_clean = true;
        self.flags.solve_lines(&solver, self.flags.solver.thread_count(), &name, reader, |event| {
            let written = match event {
                Event::Solved { problem, score, nodes, .. } => {
                    progress.inc(1);
                    let written = writeln!(output, "{} {score}", problem.moves);
                    if nodes < SLOW_NODES { written } else { written.and_then(|()| output.flush()) }
                }
                Event::Bad { line, cause } => {
                    is_clean = false;
                    output.flush().map(|()| progress.suspend(|| note(format_args!("{name}:{line}: {cause}"))))
                }
                Event::Idle => output.flush(),
            };
            Ok(written.map_err(OutputError)?)
        })?;
        Ok(Exit::success_if(is_clean))
    }
}
