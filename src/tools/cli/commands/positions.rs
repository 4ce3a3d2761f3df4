//! `inarow positions`: positions to train on, or to ask about.

use std::io::{self, BufWriter, Write};
use std::ops::RangeInclusive;

use anyhow::ensure;
use clap::Args;

use super::super::console::{OutputError, warn};
use super::super::exit::Exit;
use super::super::flags::{BoardFlags, NotationFlag, SolverFlags, from_one_to};
use super::super::progress::Terminal;
use crate::engine::notation::{Notation, header_comment};
use crate::engine::text::counted;
use crate::tools::job::Monitor;
use crate::tools::judge::{ExamOptions, Holdout, MAX_SUITE, PositionSource, Shortfall, list_exam};
use crate::tools::os;

const MAX_COUNT: usize = 100_000_000;
const NOTATION_HELP: &str = "How to write them [default: digits for Connect Four of up to 9 columns, else moves]";

/// Print distinct unfinished positions from plausible games, one a line
///
/// Those that `grade` asks by default are left out, with their mirror images.
#[derive(Args)]
#[command(mut_arg("notation", |flag| flag.help(NOTATION_HELP)))]
#[command(after_help = "Example:\n  inarow positions connect4 --count 100000 | inarow solve --analyze --weak --csv")]
pub struct PositionsArgs {
    #[command(flatten)]
    board: BoardFlags,
    /// How many positions
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = from_one_to(MAX_COUNT))]
    count: usize,
    /// The seed for the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many moves they have [default: any number]
    #[arg(long, value_name = "A-B", value_parser = plies)]
    plies: Option<RangeInclusive<usize>>,
    /// Print the positions that `grade` asks for this count and seed
    #[arg(long, conflicts_with = "plies")]
    exam: bool,
    /// Print each as JSON, with what every move is worth
    #[arg(long, requires = "exam", conflicts_with = "notation")]
    answers: bool,
    #[command(flatten)]
    notation: NotationFlag,
    #[command(flatten)]
    solver: SolverFlags,
}

fn plies(text: &str) -> Result<RangeInclusive<usize>, &'static str> {
    let (least, most) = text.split_once('-').unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        _ => Err("write the least and the most moves, as in 8-20, or one number"),
    }
}

impl PositionsArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let (rules, threads) = (self.board.rules()?, self.solver.thread_count());
        let (notation, last) = (self.notation.notation.unwrap_or(Notation::default_for(rules)), rules.cell_count() - 1);
        ensure!(notation.can_write(rules), "the notation `{notation}` cannot name every move of this board");
        let (least, most) = self.plies.map_or((0, last), RangeInclusive::into_inner);
        ensure!(least <= last, "an unfinished game on this board has at most {last} moves");
        ensure!(!self.exam || self.count <= MAX_SUITE, "an exam has at most {MAX_SUITE} positions");
        // In a pipeline, the bar of the command that reads them would be drawn over this one.
        let is_shown = self.exam
            || os::unbuffered_stdout().and_then(|stdout| stdout.metadata()).is_ok_and(|stdout| stdout.is_file());
        let terminal = Terminal::hiding_bar(!is_shown);
        let (mut output, mut printed) = (BufWriter::new(io::stdout()), 0);
        if !self.answers {
            output.write_all(header_comment(rules, notation).as_bytes()).map_err(OutputError)?;
        }
        let mut print = |line: String| {
            printed += 1;
            terminal.step();
            writeln!(output, "{line}").map_err(OutputError)
        };
        let shortfall = if self.exam {
            let options = ExamOptions {
                suite: None,
                count: self.count,
                seed: self.seed,
                jobs: 1,
                threads,
                megabytes: self.solver.hash,
                depth: None,
                baseline: None,
            };
            list_exam(rules, &options, self.answers, &terminal, |game, key| {
                anyhow::Ok(print(key.map_or_else(|| Ok(notation.write(game)), |key| serde_json::to_string(&key))?)?)
            })?
        } else {
            terminal.begin(Some(self.count as u64), "positions");
            PositionSource {
                rules,
                plies: least..=most.min(last),
                seed: self.seed,
                threads,
                holdout: Holdout::of(rules, threads)?,
            }
            .generate(self.count, |game| print(notation.write(game)))?
        };
        output.flush().map_err(OutputError)?;
        terminal.end();
        match shortfall {
            Some(Shortfall::NoMoreExist) => warn(format_args!(
                "there are only {} of that kind; these are all, those of `grade` too",
                counted(printed, "position")
            )),
            Some(Shortfall::HeldOut) => warn(format_args!(
                "there are only {} of that kind that `grade` does not ask",
                counted(printed, "position")
            )),
            Some(Shortfall::TooRare) => {
                warn(format_args!("only {} of that kind could be found", counted(printed, "position")))
            }
            None => {}
        }
        Ok(Exit::Success)
    }
}
