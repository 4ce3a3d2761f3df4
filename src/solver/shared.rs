use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bitboard::Bitboard;
use super::book::Book;
use super::lines::LinesByCell;
use super::node::Node;
use super::shape::Shape;
use super::table::TranspositionTable;

const IN_PROGRESS_SLOTS: usize = 4096;

/// What all threads share. They cooperate through nothing else.
pub struct SharedState<B, const N: usize> {
    pub shape: Shape<B>,
    pub lines: LinesByCell<B, N>,
    pub table: TranspositionTable,
    /// Empty but for the standard board.
    pub book: Book,
    /// The hashes of nodes being searched. Only the order of work depends on these.
    in_progress: Vec<AtomicU64>,
}

impl<B: Bitboard, const N: usize> SharedState<B, N> {
    pub fn new(shape: Shape<B>, table: TranspositionTable, book: Book) -> Box<Self> {
        let in_progress = (0..IN_PROGRESS_SLOTS).map(|_| AtomicU64::new(0)).collect();
        Box::new(Self { shape, lines: LinesByCell::new(&shape), table, book, in_progress })
    }

    pub fn is_in_progress(&self, node: &Node<B, N>) -> bool {
        let (slot, hash) = self.slot(node);
        slot.load(Relaxed) == hash
    }

    pub fn set_in_progress(&self, node: &Node<B, N>, is_in_progress: bool) {
        let (slot, hash) = self.slot(node);
        slot.store(if is_in_progress { hash } else { 0 }, Relaxed);
    }

    fn slot(&self, node: &Node<B, N>) -> (&AtomicU64, u64) {
        let hash = (node.position().mine + node.filled).hash();
        (&self.in_progress[(hash >> 40) as usize % IN_PROGRESS_SLOTS], hash)
    }
}
