//! `inarow solve`: scores for a file of positions.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;

use super::super::batch_flags::BatchFlags;
use super::super::console::{OutputError, print};
use super::super::exit::Exit;
use super::super::flags::style_of;
use super::super::progress::Terminal;
use crate::engine::notation::{NotationError, Purpose};
use crate::tools::job::{Advice, Input, Monitor, Remedy};
use crate::tools::judge::{Batch, Event};
use crate::tools::report::{SolutionRows, Style};

/// After a search this long, a write of its own costs nothing worth saving.
const SLOW_NODES: u64 = 1000;
const EXAMPLES: &str = "Examples:
  echo 4453 | inarow solve
  inarow positions connect4 --count 1000 | inarow solve --analyze --weak --csv";

/// Print the score of each position in a file
///
/// A line holds a position, such as the columns played as digits counted from 1 (`-` for the empty
/// board), then at most a score and a # comment. It is answered by `POSITION SCORE`. A positive score
/// is a win for the side to move, and the earlier the win, the higher.
///
/// It also reads boards and tables as other programs print them. For a finished board, it says who has won.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct SolveArgs {
    /// The positions; `-` is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Give a score for each move, for the side that plays it
    #[arg(long)]
    analyze: bool,
    /// Print a JSON object for each position, bad ones too
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each position, bad ones too
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    #[command(flatten)]
    flags: BatchFlags,
}

impl SolveArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let mut batch =
            Batch::open::<anyhow::Error>(Input::open(&self.file)?, self.flags.options()?, Purpose::Solving)?;
        let style = style_of([(self.json, Style::Json), (self.csv, Style::Csv)]);
        let rows = SolutionRows::new(style, self.analyze.then_some(batch.file.rules.move_count()));
        // On a terminal, the answers are progress enough.
        let terminal = Terminal::hiding_bar(io::stdout().is_terminal());
        let (name, mut output, mut row) = (batch.name.clone(), BufWriter::new(io::stdout()), String::new());
        print(rows.header())?;
        terminal.begin(None, "positions");
        batch.solve(self.flags.solver.thread_count(), self.analyze, |event| {
            let Event::Line(entry, solution) = event else { return Ok(output.flush().map_err(OutputError)?) };
            terminal.step();
            row.clear();
            rows.write(entry, &solution, &mut row)?;
            output.write_all(row.as_bytes()).map_err(OutputError)?;
            if solution.as_ref().map_or(true, |solution| solution.nodes >= SLOW_NODES) {
                output.flush().map_err(OutputError)?;
            }
            if let Err(cause) = solution {
                let advice = advice.on(entry.game.as_ref().err().and_then(NotationError::setting).map(Remedy::Name));
                terminal.reject(format_args!("{name}:{}: {cause}{advice}", entry.line));
            }
            anyhow::Ok(())
        })?;
        Ok(terminal.finish())
    }
}
