use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::book::Book;
use super::shape::Shape;
use super::table::TranspositionTable;

const IN_PROGRESS_SLOTS: usize = 4096;

/// What all threads share. They cooperate through nothing else.
pub struct SharedState {
    pub shape: Shape,
    pub table: TranspositionTable,
    pub book: Book,
    /// The hashes of nodes being searched. Only the order of work depends on these.
    in_progress: Vec<AtomicU64>,
}

impl SharedState {
    pub fn new(shape: Shape, table: TranspositionTable, book: Book) -> Self {
        let book = if shape == Shape::STANDARD { book } else { Book::EMPTY };
        Self { shape, table, book, in_progress: (0..IN_PROGRESS_SLOTS).map(|_| AtomicU64::new(0)).collect() }
    }

    pub fn is_in_progress(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    pub fn enter(&self, hash: u64) {
        self.slot(hash).store(hash, Relaxed);
    }

    pub fn leave(&self, hash: u64) {
        self.slot(hash).store(0, Relaxed);
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.in_progress[(hash >> 40) as usize % IN_PROGRESS_SLOTS]
    }
}
