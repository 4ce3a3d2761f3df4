use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::book::Book;
use super::shape::Shape;
use super::table::Table;

const CLAIMS: usize = 4096;

/// What all threads share. They cooperate through nothing else.
pub struct Knowledge {
    pub shape: Shape,
    pub table: Table,
    pub book: Book,
    /// The hashes of nodes being searched. Only the order of work depends on these.
    claims: Vec<AtomicU64>,
}

impl Knowledge {
    pub fn new(shape: Shape, table_bytes: usize, book: Book) -> io::Result<Self> {
        let book = if shape == Shape::STANDARD { book } else { Book::EMPTY };
        Ok(Self {
            shape,
            table: Table::new(table_bytes)?,
            book,
            claims: (0..CLAIMS).map(|_| AtomicU64::new(0)).collect(),
        })
    }

    pub fn is_claimed(&self, hash: u64) -> bool {
        self.slot(hash).load(Relaxed) == hash
    }

    pub fn claim(&self, hash: u64) {
        self.slot(hash).store(hash, Relaxed);
    }

    pub fn release(&self, hash: u64) {
        self.slot(hash).store(0, Relaxed);
    }

    fn slot(&self, hash: u64) -> &AtomicU64 {
        &self.claims[(hash >> 40) as usize % CLAIMS]
    }
}
