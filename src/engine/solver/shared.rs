use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::assets::Assets;
use super::bitboard::Bitboard;
use super::book::Book;
use super::lines::LinesByCell;
use super::node::Node;
use super::shape::Shape;
use super::table::{Bound, TranspositionTable};
use crate::engine::search::Score;

const IN_PROGRESS_SLOTS: usize = 4096;

/// What all threads share. They cooperate through nothing else.
pub struct SharedState<B, const N: usize> {
    pub shape: Shape<B>,
    pub lines: LinesByCell<B, N>,
    pub table: TranspositionTable,
    /// Empty but for the standard board.
    pub book: Book<'static>,
    /// Costly early proofs again, each by its own position. A job as long as making the book comes back to
    /// those after `table` has replaced them.
    pub by_position: Option<TranspositionTable>,
    /// The hashes of nodes being searched. Only the order of work depends on these.
    in_progress: Vec<AtomicU64>,
}

impl<B: Bitboard, const N: usize> SharedState<B, N> {
    pub fn new(shape: Shape<B>, table: TranspositionTable, book: Book<'static>) -> Box<Self> {
        let in_progress = (0..IN_PROGRESS_SLOTS).map(|_| AtomicU64::new(0)).collect();
        Box::new(Self { shape, lines: LinesByCell::new(&shape), table, book, by_position: None, in_progress })
    }

    /// Whether more than `table` may know of the positions that follow one of `played` moves.
    #[cfg_attr(optimized, inline(always))]
    pub fn has_more_sources(&self, played: usize) -> bool {
        self.by_position.is_some() || self.book.reaches(played + 1)
    }

    /// What a table or the book says about `target`.
    pub fn probe(&self, node: &Node<B, N>, target: Score) -> Option<Bound<B, N>> {
        let by_position = || self.by_position.as_ref()?.probe(&node.key().of_position(), target);
        let by_book = || {
            let position = node.position();
            let score = self.book.score(&position)?;
            Some(Bound {
                score,
                proof: Assets::of_cells(if score >= target { position.mine } else { position.theirs }),
            })
        };
        self.table.probe(&node.key(), target).or_else(by_position).or_else(by_book)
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
