//! Makes the opening book, a batch at a time, so that it can stop and go on.

use std::collections::HashSet;
use std::convert::Infallible;
use std::path::Path;
use std::{fs, io};

use super::book::{Book, code};
use super::cpu::Cpu;
use super::dispatch::{SolverError, new_table};
use super::position::Position;
use super::root::Root;
use super::shape::Shape;
use super::shared::SharedState;
use crate::os::save_atomically;
use crate::parallel::map_in_order;
use crate::search::{SearchLimits, Window};
use crate::text::{AccessError, Monitor, cannot_read, cannot_write, path_name};

/// The book is saved after this many positions, which is the most that an interruption loses.
const BATCH: usize = 500;

pub struct BookBuilder {
    book: Book,
    solver: Root<u64, 2>,
    /// The positions that the book lacks, the next one last.
    missing: Vec<Position<u64>>,
}

impl BookBuilder {
    /// Sets out to add to `book` every position of up to `plies` moves that has no win in one.
    pub fn new(book: Book, plies: usize, megabytes: usize) -> Result<Self, SolverError> {
        let solver = Root::new(
            SharedState::new(Shape::STANDARD, new_table(megabytes)?, book.clone()),
            Cpu::widest().searches().standard,
        );
        let mut missing = Vec::new();
        collect(Position::default(), plies.min(Book::MAX_PLIES), &mut HashSet::new(), &mut missing);
        missing.retain(|position| book.score(position).is_none() && !position.can_win_at_once(&Shape::STANDARD));
        // The deepest come first, as the rest follow from them. The sort is stable, so
        // neighbours stay together and find each other's proofs in the table.
        missing.sort_by_key(|position| position.played);
        Ok(Self { book, solver, missing })
    }

    /// An empty book if there is no such file.
    pub fn read(path: &Path) -> Result<Book, AccessError> {
        match fs::read(path) {
            Ok(bytes) => Book::from_bytes(&bytes).map_err(cannot_read(&path_name(path))),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Book::EMPTY),
            Err(error) => Err(cannot_read(&path_name(path))(error)),
        }
    }

    /// Adds all that is missing, or `most` positions, and saves the book as it goes.
    pub fn build(
        &mut self,
        path: &Path,
        most: Option<usize>,
        threads: usize,
        monitor: &dyn Monitor,
    ) -> Result<(), AccessError> {
        let goal = self.missing().saturating_sub(most.unwrap_or(usize::MAX));
        monitor.begin(Some((self.missing() - goal) as u64), "positions");
        while self.missing() > goal {
            self.advance(BATCH.min(self.missing() - goal), threads, &SearchLimits::unlimited(), || monitor.step());
            save_atomically(path, &self.book.to_bytes()[..]).map_err(cannot_write(path))?;
        }
        Ok(())
    }

    pub fn book(&self) -> &Book {
        &self.book
    }

    pub fn missing(&self) -> usize {
        self.missing.len()
    }

    /// Solves up to `count` more positions; fewer if `limits` are reached.
    pub fn advance(&mut self, count: usize, threads: usize, limits: &SearchLimits, mut on_solved: impl FnMut() + Send) {
        let ply = self.missing.last().map(|position| position.played);
        let batch: Vec<Position<u64>> = self
            .missing
            .iter()
            .rev()
            .take(count)
            .take_while(|position| Some(position.played) == ply)
            .copied()
            .collect();
        let mut scores = Vec::new();
        let solve =
            |&position: &Position<u64>| Some((position, self.solver.score(position, Window::FULL, 1, limits).ok()?));
        let Ok(()) = map_in_order(&batch, threads, solve, |solved| {
            scores.extend(solved);
            on_solved();
            Ok::<(), Infallible>(())
        });
        self.book.extend(scores);
        self.missing.truncate(self.missing.len() - batch.len());
        self.missing.extend(batch.iter().rev().filter(|position| self.book.score(position).is_none()));
        self.solver.shared.book = self.book.clone();
    }
}

/// Every unfinished position that can follow `position`, up to mirror images.
fn collect(position: Position<u64>, plies: usize, seen: &mut HashSet<u32>, found: &mut Vec<Position<u64>>) {
    let shape = &Shape::STANDARD;
    if !seen.insert(code(&position)) {
        return;
    }
    found.push(position);
    if position.played < plies {
        let moves = shape.playable(position.filled()) & !shape.threats(position.mine, position.filled());
        for cell in (0..shape.columns).map(|column| moves & shape.column(column)).filter(|&cell| cell != 0) {
            collect(position.after(cell), plies, seen, found);
        }
    }
}
