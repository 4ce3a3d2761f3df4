//! `inarow bench`: the solver's time, nodes and wrong answers on positions with known scores.

use std::path::PathBuf;

use anyhow::ensure;
use clap::Args;

use super::super::batch_flags::BatchFlags;
use super::super::console::print_regardless;
use super::super::exit::Exit;
use super::super::progress::Terminal;
use crate::engine::game::{Kind, Rules};
use crate::engine::notation::Purpose;
use crate::engine::text::counted;
use crate::tools::job::Input;
use crate::tools::judge::{Batch, BenchResult, bench, built_in_positions};

/// Time the solver on positions with known scores, and check its answers
#[derive(Args)]
#[command(mut_arg("threads", |flag| flag.help("Threads for the solver [default: all cores; for the built-in set, 1]")))]
#[command(after_help = "Examples:\n  inarow bench\n  inarow bench --threads 1 --no-book positions.txt")]
pub struct BenchArgs {
    /// Lines of `MOVES SCORE`, as `inarow solve` prints them [default: a built-in set]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: BatchFlags,
}

impl BenchArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let (options, terminal) = (self.flags.options()?, Terminal::default());
        // Each file starts from an empty table.
        let measure = |input: Input, threads: usize| {
            let (name, batch) = (input.name.clone(), Batch::open::<anyhow::Error>(input, options, Purpose::Checking)?);
            let BenchResult { positions, bad_lines, wrong, nodes, seconds, method } = bench(batch, threads, &terminal)?;
            ensure!(positions + bad_lines > 0, "{name} holds no position");
            let (each, positions) = (seconds * 1e6 / positions.max(1) as f64, counted(positions, "position"));
            Ok(print_regardless(format_args!(
                "{name}: {positions}, {seconds:.3} s, {each:.2} us each, {nodes} nodes, {wrong} wrong (threads: {threads}, {method})\n"
            ))?)
        };
        if self.files.is_empty() {
            let is_standard = options.hints.rules.is_none_or(|rules| rules == Rules::standard(Kind::ConnectFour));
            ensure!(is_standard, "the built-in set is for 7 columns and 6 rows; name a file");
            measure(built_in_positions(), self.flags.solver.threads.unwrap_or(1))?;
        }
        self.files.iter().try_for_each(|file| measure(Input::open(file)?, self.flags.solver.thread_count()))?;
        Ok(terminal.finish())
    }
}
