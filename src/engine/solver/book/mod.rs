//! The opening book: the scores of early positions on the standard board.
//!
//! Format 2 is little-endian.
//!
//! - Header: the 16 bytes `inarow book 2\n\0\0`, and a 32-bit count of blocks.
//! - Index: two 32-bit words for each block, sorted. The first has the number of moves, then three bits for each
//!   column's height, from the right. The second says where the block starts, counted from the end of the index.
//! - Block: an entry for each way to give the side to move its half of the pieces, then a spare byte. With a bit for
//!   each piece, from the bottom of the left column, the ways are in numerical order.
//! - Entry: 0 for no score, 1 for a loss in two moves, and so on up to a win in three. It has as many bits as that
//!   needs, lowest first.
//!
//! Of two mirror images, the one with the smaller heights counts, or else the one with the smaller pieces.

mod builder;
mod draft;
mod positions;
mod slot;
#[cfg(test)]
mod tests;

pub use builder::BookBuilder;
pub use draft::Draft;
use slot::{Heights, Slot};

use super::bitboard::Bitboard;
use super::position::Position;
use super::shape::Shape;
use crate::engine::search::{Score, win_at};

const HEADER: &[u8; 16] = b"inarow book 2\n\0\0";

#[cfg(javascript)]
static LOADED: std::sync::OnceLock<Book<'static>> = std::sync::OnceLock::new();

/// The bytes of a book, which are read where they lie.
#[derive(Clone, Copy, Debug)]
pub struct Book<'a> {
    /// For each set of column heights, in order: those, and where their entries start.
    index: &'a [[[u8; 4]; 2]],
    entries: &'a [u8],
}

impl<'a> Book<'a> {
    pub const EMPTY: Self = Self { index: &[], entries: &[] };
    pub const MAX_PLIES: usize = 12;

    #[cfg(not(javascript))]
    pub fn embedded() -> Self {
        static BOOK: Book<'static> = Book::of(include_bytes!("book.bin")).expect("the embedded book is whole");
        BOOK
    }

    /// The npm package has it as a file of its own. It is empty until that is loaded.
    #[cfg(javascript)]
    pub fn embedded() -> Self {
        LOADED.get().copied().unwrap_or(Book::EMPTY)
    }

    /// Returns whether the bytes are those of this version's book, as far as their length and header show.
    #[cfg(javascript)]
    pub fn load(bytes: Vec<u8>) -> bool {
        const LENGTH: usize = include_bytes!("book.bin").len();
        let is_ours = bytes.len() == LENGTH && bytes.starts_with(HEADER);
        is_ours && Book::of(bytes.leak()).is_some_and(|book| LOADED.set(book).is_ok())
    }

    #[cfg(javascript)]
    pub fn is_loaded() -> bool {
        LOADED.get().is_some()
    }

    /// Checks no more than that the index is all there.
    const fn of(bytes: &'a [u8]) -> Option<Self> {
        let Some((_, bytes)) = bytes.split_at_checked(HEADER.len()) else { return None };
        let Some((count, bytes)) = bytes.split_first_chunk() else { return None };
        match bytes.split_at_checked((u32::from_le_bytes(*count) as usize).saturating_mul(8)) {
            Some((index, entries)) => Some(Self { index: index.as_chunks().0.as_chunks().0, entries }),
            None => None,
        }
    }

    /// Whether it may answer positions of so many moves.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn reaches(&self, played: usize) -> bool {
        played <= Self::MAX_PLIES && !self.index.is_empty()
    }

    /// From the position's entry, or else from those of the positions that follow it.
    pub(super) fn score<B: Bitboard>(&self, &Position { mine, theirs, played }: &Position<B>) -> Option<Score> {
        if !self.reaches(played) {
            return None;
        }
        let (shape, position) =
            (&Shape::STANDARD, &Position { mine: mine.widened() as u64, theirs: theirs.widened() as u64, played });
        if position.can_win_at_once(shape) {
            return Some(win_at(shape.cell_count(), position.played + 1));
        }
        self.entry(Slot::of(position)).or_else(|| {
            let mut moves = shape.playable(position.filled()).cells();
            moves.try_fold(Score::MIN, |best, cell| Some(best.max(-self.score(&position.after(cell))?)))
        })
    }

    fn entry(&self, Slot { heights, rank }: Slot) -> Option<Score> {
        let found = self.index.binary_search_by_key(&heights, |[heights, _]| Heights(u32::from_le_bytes(*heights)));
        let start = u32::from_le_bytes(self.index[found.ok()?][1]) as usize;
        let bits = heights.entry_bits();
        let window = u16::from_le_bytes(*self.entries.get(start + rank * bits / 8..)?.first_chunk()?);
        let entry = Score::from(window >> (rank * bits % 8) & ((1 << bits) - 1));
        (entry != 0).then(|| heights.lowest_score() + entry - 1)
    }
}
