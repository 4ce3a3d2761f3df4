//! What `solve` and `bench` share: their flags, and solving a file of positions on all threads.

use std::io::Read;

use anyhow::Context;
use clap::Args;

use super::console::cannot_read;
use super::flags::{SolverFlags, from_one_to};
use crate::game::{Kind, Rules};
use crate::notation::{Problem, ProblemError};
use crate::parallel::map_in_order;
use crate::search::{Score, SearchLimits, Window};
use crate::solver::{Book, Solver};
use crate::text::LineReader;

/// Positions held in memory at once.
const BATCH: usize = 2048;

#[derive(Args)]
pub struct ProblemFlags {
    #[command(flatten)]
    pub solver: SolverFlags,
    /// Search every position, without the opening book
    #[arg(long)]
    no_book: bool,
    /// Tell only a win (1) from a draw (0) and a loss (-1), which is much quicker
    #[arg(long)]
    weak: bool,
    /// The board's width
    #[arg(long, value_name = "N", default_value_t = 7, value_parser = from_one_to(Rules::MAX_SIDE))]
    columns: usize,
    /// The board's height
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = from_one_to(Rules::MAX_SIDE))]
    rows: usize,
}

/// What comes of a file's lines, in their order.
pub enum Event<'a> {
    Solved {
        line: u64,
        problem: &'a Problem,
        score: Score,
        nodes: u64,
    },
    Bad {
        line: u64,
        cause: &'a ProblemError,
    },
    /// Every line that has arrived is answered, and the next may be long in coming.
    Idle,
}

impl ProblemFlags {
    pub fn rules(&self) -> anyhow::Result<Rules> {
        Rules::new(Kind::ConnectFour, self.columns, self.rows, 4).ok().context("the board is too small for a line of 4")
    }

    pub fn window(&self) -> Window {
        if self.weak { Window::WEAK } else { Window::FULL }
    }

    pub fn new_solver(&self) -> anyhow::Result<Solver> {
        Ok(Solver::new(
            self.rules()?,
            self.solver.megabytes(),
            if self.no_book { Book::EMPTY } else { Book::EMBEDDED },
        )?)
    }

    pub fn solve_lines(
        &self,
        solver: &Solver,
        threads: usize,
        name: &str,
        reader: impl Read,
        mut take: impl FnMut(Event<'_>) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let (rules, mut lines) = (self.rules()?, LineReader::new(reader));
        let mut batch = Vec::new();
        while let Some(line) = lines.next_line().with_context(|| cannot_read(name))? {
            batch.extend(Problem::read(&line, rules).map(|problem| (line.number, problem)));
            if batch.len() == BATCH || !lines.has_line() {
                solve_batch(solver, self.window(), threads, &batch, &mut take)?;
                batch.clear();
                take(Event::Idle)?;
            }
        }
        Ok(())
    }
}

fn solve_batch<'a>(
    solver: &Solver,
    window: Window,
    threads: usize,
    batch: &'a [(u64, Result<Problem, ProblemError>)],
    take: &mut (impl FnMut(Event<'_>) -> anyhow::Result<()> + Send),
) -> anyhow::Result<()> {
    // Threads do best on a position each, and share one only if there are too few.
    let threads_each = threads / batch.iter().filter(|(_, problem)| problem.is_ok()).count().clamp(1, threads);
    let solve = |(line, problem): &'a (u64, Result<Problem, ProblemError>)| match problem {
        Err(cause) => Ok(Event::Bad { line: *line, cause }),
        Ok(problem) => {
            let limits = SearchLimits::unlimited();
            let score =
                solver.score(&problem.game, window, threads_each, &limits).ok().context("the search stopped")?;
            Ok(Event::Solved { line: *line, problem, score, nodes: limits.nodes() })
        }
    };
    map_in_order(batch, threads, solve, |event: anyhow::Result<Event<'_>>| take(event?))
}
