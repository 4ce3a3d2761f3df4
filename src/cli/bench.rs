//! `inarow bench`: the solver's time, nodes and wrong answers on positions with known scores.

use std::fmt::Display;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::ensure;
use clap::Args;

use super::console::{Input, note, print};
use super::exit::Exit;
use super::problems::{Event, ProblemFlags, Solution};
use super::progress::progress_bar;
use crate::game::{Kind, Rules};
use crate::notation::{Entry, Purpose};
use crate::text::counted;

const BUILT_IN: &str = include_str!("bench.txt");

/// Time the solver on positions with known scores, and check its answers
#[derive(Args)]
#[command(mut_arg("threads", |flag| flag.help("Threads for the solver [default: all cores; for the built-in set, 1]")))]
#[command(after_help = "Examples:\n  inarow bench\n  inarow bench --threads 1 --no-book positions.txt")]
pub struct BenchArgs {
    /// Lines of `MOVES SCORE`, as `inarow solve` prints them [default: a built-in set]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    flags: ProblemFlags,
}

#[derive(Default)]
struct Tally {
    positions: u64,
    nodes: u64,
    wrong: u64,
    bad_lines: u64,
}

impl BenchArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        if self.files.is_empty() {
            ensure!(
                self.flags.hints()?.rules.is_none_or(|rules| rules == Rules::standard(Kind::ConnectFour)),
                "the built-in set is for 7 columns and 6 rows; name a file"
            );
            let built_in = Input { name: "built-in".to_owned(), reader: Box::new(BUILT_IN.as_bytes()) };
            return Ok(Exit::success_if(self.measure(built_in, self.flags.solver.threads.unwrap_or(1))?));
        }
        let mut is_right = true;
        for file in &self.files {
            is_right &= self.measure(Input::open(file)?, self.flags.solver.thread_count())?;
        }
        Ok(Exit::success_if(is_right))
    }

    /// Each file starts from an empty table. Returns whether every line was right.
    fn measure(&self, input: Input, threads: usize) -> anyhow::Result<bool> {
        let mut problems = self.flags.open(input, Purpose::Checking)?;
        let name = problems.name.clone();
        problems.oracle.warm_up();
        let progress = progress_bar(None, "positions").with_message(name.clone());
        let complain =
            |line: u64, cause: &dyn Display| progress.suspend(|| note(format_args!("{name}:{line}: {cause}")));
        let mut tally = Tally::default();
        let started = Instant::now();
        problems.solve(threads, false, |event| {
            match event {
                Event::Line(&Entry { line, ref text, score: expected, .. }, Ok(Solution { score, nodes, .. })) => {
                    progress.inc(1);
                    tally.positions += 1;
                    tally.nodes += nodes;
                    match expected.map(|expected| self.flags.window().clamp(expected)) {
                        Some(expected) if expected == score => {}
                        Some(expected) => {
                            tally.wrong += 1;
                            complain(line, &format!("the score of {text} is {score}, not {expected}"));
                        }
                        None => {
                            tally.bad_lines += 1;
                            complain(line, &"there is no score to check against; `inarow solve` adds one");
                        }
                    }
                }
                Event::Line(entry, Err(cause)) => {
                    tally.bad_lines += 1;
                    complain(entry.line, &cause);
                }
                Event::Idle => {}
            }
            Ok(())
        })?;
        let seconds = started.elapsed().as_secs_f64();
        progress.finish_and_clear();
        let Tally { positions, nodes, wrong, bad_lines } = tally;
        ensure!(positions + bad_lines > 0, "{name} holds no position");
        let each = seconds * 1e6 / positions.max(1) as f64;
        print(format_args!(
            "{name}: {}, {seconds:.3} s, {each:.2} us each, {nodes} nodes, {wrong} wrong \
             (threads: {threads}, {})\n",
            counted(positions, "position"),
            problems.oracle.method()
        ))?;
        Ok(wrong + bad_lines == 0)
    }
}
