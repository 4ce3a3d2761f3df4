//! What `solve` and `bench` share: their flags, and solving a file of positions on all threads.

use std::time::Duration;

use anyhow::Context;
use clap::Args;

use super::console::{Input, cannot_read};
use super::flags::{FileFlags, SolverFlags, from_one_to, milliseconds};
use super::position_files::{OpenFile, open};
use crate::computer::Oracle;
use crate::game::{Game, Kind, Rules};
use crate::notation::{Entry, Hints, Purpose};
use crate::parallel::map_in_order;
use crate::search::{LimitReached, Score, SearchLimits, Window};
use crate::solver::Book;

/// Positions held in memory at once.
const BATCH: usize = 4096;

#[derive(Args)]
pub struct ProblemFlags {
    #[command(flatten)]
    file: FileFlags,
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

pub struct Solution {
    pub score: Score,
    /// For each move number that is legal, if they were asked for.
    pub move_scores: Option<Vec<Option<Score>>>,
    pub nodes: u64,
}

/// What comes of a file's lines, in their order.
pub enum Event<'a> {
    /// An entry, with its solution or the reason why it has none.
    Line(&'a Entry, Result<Solution, String>),
    /// Every line that has arrived is answered, and the next may be long in coming.
    Idle,
}

/// An open file, with a solver for its rules.
pub struct Problems<'a> {
    pub name: String,
    pub file: OpenFile,
    pub oracle: Oracle,
    flags: &'a ProblemFlags,
}

impl ProblemFlags {
    pub fn hints(&self) -> anyhow::Result<Hints> {
        let mut hints = self.file.hints();
        if self.columns.is_some() || self.rows.is_some() {
            let rules = Rules::standard(Kind::ConnectFour).customised(self.columns, self.rows, None);
            hints.rules = Some(rules.ok().context("the board is too small for a line of 4")?);
        }
        Ok(hints)
    }

    pub fn window(&self) -> Window {
        if self.weak { Window::WEAK } else { Window::FULL }
    }

    pub fn open(&self, input: Input, purpose: Purpose) -> anyhow::Result<Problems<'_>> {
        let (name, file) = open(input, self.hints()?, purpose)?;
        let book = if self.no_book { Book::EMPTY } else { Book::EMBEDDED };
        Ok(Problems { oracle: Oracle::with_book(file.rules, self.solver.megabytes(), book)?, name, file, flags: self })
    }
}

impl Problems<'_> {
    pub fn solve(
        &mut self,
        threads: usize,
        analyzes: bool,
        mut take: impl FnMut(Event<'_>) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let mut batch: Vec<Entry> = Vec::new();
        loop {
            // The lines above an error are answered first, as they would be had it come later.
            let next = self.file.next_line().map(|next| next.map(|entry| batch.extend(entry)));
            let goes_on = matches!(next, Ok(Some(())));
            if !goes_on || batch.len() == BATCH || self.file.is_idle() {
                // Threads do best on a position each, and share one only if there are too few.
                let threads_each = threads / batch.iter().filter(|entry| entry.game.is_ok()).count().clamp(1, threads);
                let (oracle, flags) = (&self.oracle, self.flags);
                let solve = |entry| {
                    let Entry { game, .. }: &Entry = entry;
                    let unproved =
                        |LimitReached| format!("there is no proof after {} ms", flags.ms.unwrap_or_default());
                    let game = game.as_ref().map_err(ToString::to_string);
                    Event::Line(
                        entry,
                        game.and_then(|game| solution(oracle, flags, game, threads_each, analyzes).map_err(unproved)),
                    )
                };
                map_in_order(&batch, threads, solve, &mut take)?;
                batch.clear();
                take(Event::Idle)?;
            }
            if !goes_on {
                return next.map(drop).with_context(|| cannot_read(&self.name));
            }
        }
    }
}

fn solution(
    oracle: &Oracle,
    flags: &ProblemFlags,
    game: &Game,
    threads: usize,
    analyzes: bool,
) -> Result<Solution, LimitReached> {
    let limits = flags.ms.map_or_else(SearchLimits::unlimited, |ms| SearchLimits::of_time(Duration::from_millis(ms)));
    let mut search = oracle.search_at(game, threads, &limits);
    let mut rate =
        |number: usize| game.board().target(number).ok().map(|_| search.score_of(number, flags.window())).transpose();
    let move_scores: Option<Vec<_>> =
        analyzes.then(|| (0..game.rules().move_count()).map(&mut rate).collect()).transpose()?;
    let best = move_scores.iter().flatten().flatten().copied().max();
    let score = best.map_or_else(|| search.score(flags.window()), Ok)?;
    drop(search);
    Ok(Solution { score, move_scores, nodes: limits.nodes() })
}
