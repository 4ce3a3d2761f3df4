//! Solves a file of positions on all threads.

use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::time::Duration;

use crate::engine::computer::{Oracle, SearchError, Unproved};
use crate::engine::game::Game;
use crate::engine::notation::{Entry, FileError, Hints, PositionFile, Purpose};
use crate::engine::parallel::map_in_order;
use crate::engine::search::{Score, SearchLimits, Window};
use crate::engine::solver::Book;
use crate::tools::job::{AccessError, Input, cannot_read};

/// Positions held in memory at once.
const MAX_HELD: usize = 4096;

#[derive(Clone, Copy)]
pub struct BatchOptions {
    pub hints: Hints,
    pub window: Window,
    /// The time for each position.
    pub ms: Option<u64>,
    pub megabytes: usize,
    pub has_book: bool,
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
pub struct Batch {
    pub name: String,
    pub file: PositionFile<'static>,
    pub(super) oracle: Oracle,
    pub(super) options: BatchOptions,
}

impl Batch {
    pub fn open<E: From<AccessError> + From<SearchError>>(
        Input { name, reader, file }: Input,
        options: BatchOptions,
        purpose: Purpose,
    ) -> Result<Self, E> {
        file.map(|file| check(&file, options.hints, purpose)).transpose().map_err(cannot_read(&name))?;
        let file = PositionFile::open(reader, options.hints, purpose).map_err(cannot_read(&name))?;
        let book = if options.has_book { Book::embedded() } else { Book::EMPTY };
        Ok(Self { oracle: Oracle::with_book(file.rules, options.megabytes, book)?, name, file, options })
    }

    pub fn solve<E: From<AccessError> + Send>(
        &mut self,
        threads: usize,
        analyzes: bool,
        mut take: impl FnMut(Event<'_>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (oracle, options, mut batch) = (&self.oracle, &self.options, Vec::new());
        let solve = |entry: &Entry, threads: usize| {
            let unproved = |_| format!("there is no proof after {} ms", options.ms.unwrap_or_default());
            let game = entry.game.as_ref().map_err(ToString::to_string)?;
            entry.ending().map_or(Ok(()), Err)?;
            solution(oracle, options, game, threads, analyzes).map_err(unproved)
        };
        // Holding an entry for the other threads would take longer than looking it up.
        let is_in_book = |game: &Game| {
            options.has_book
                && game.rules().is_standard()
                && game.board().piece_count() + usize::from(analyzes) <= Book::MAX_PLIES
        };
        loop {
            // The lines above an error are answered first, as they would be had it come later.
            let mut next = self.file.next_line();
            let goes_on = matches!(next, Ok(Some(_)));
            match next.as_mut().ok().and_then(|next| next.as_mut()?.take()) {
                Some(entry) if batch.is_empty() && (threads == 1 || entry.game.as_ref().is_ok_and(is_in_book)) => {
                    take(Event::Line(&entry, solve(&entry, threads)))?;
                }
                entry => batch.extend(entry),
            }
            if !goes_on || batch.len() == MAX_HELD || self.file.is_idle() {
                // Threads do best on a position each, and share one only if there are too few.
                let threads_each = threads / batch.iter().filter(|entry| entry.game.is_ok()).count().clamp(1, threads);
                map_in_order(&batch, threads, |entry| Event::Line(entry, solve(entry, threads_each)), &mut take)?;
                batch.clear();
                take(Event::Idle)?;
            }
            if !goes_on {
                return Ok(next.map(drop).map_err(cannot_read(&self.name))?);
            }
        }
    }
}

/// Reads `file` through and goes back, so that no answer is given if a later line refuses it.
fn check(mut file: &File, hints: Hints, purpose: Purpose) -> Result<(), FileError> {
    let start = file.stream_position()?;
    PositionFile::open(file, hints, purpose)?.check()?;
    file.seek(SeekFrom::Start(start))?;
    Ok(())
}

fn solution(
    oracle: &Oracle,
    options: &BatchOptions,
    game: &Game,
    threads: usize,
    analyzes: bool,
) -> Result<Solution, Unproved> {
    let limits = options.ms.map_or_else(SearchLimits::unlimited, |ms| SearchLimits::of_time(Duration::from_millis(ms)));
    let mut search = oracle.search_at(game, threads, &limits);
    let mut rate =
        |number: usize| game.board().target(number).ok().map(|_| search.score_of(number, options.window)).transpose();
    let move_scores: Option<Vec<_>> =
        analyzes.then(|| (0..game.rules().move_count()).map(&mut rate).collect()).transpose()?;
    let best = move_scores.iter().flatten().flatten().copied().max();
    let score = best.map_or_else(|| search.score(options.window), Ok)?;
    drop(search);
    Ok(Solution { score, move_scores, nodes: limits.nodes() })
}
