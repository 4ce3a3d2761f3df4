//! A book that is being made: read from a file of any format, added to, and written.

use std::collections::BTreeMap;

use super::super::position::Position;
use super::super::shape::Shape;
use super::slot::{Heights, Slot};
use super::{Book, HEADER};
use crate::engine::search::{Score, win_at};

const FORMAT_1: &[u8; 16] = b"inarow book 1\n\0\0";

#[derive(Debug, thiserror::Error)]
#[error("it is not an inarow opening book, or it is damaged")]
pub struct NotABook;

/// For each set of column heights, the entry of each rank.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Draft(BTreeMap<Heights, Vec<u8>>);

impl Draft {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NotABook> {
        match bytes.strip_prefix(FORMAT_1) {
            Some(entries) => Self::from_format_1(entries),
            // Writing it again shows that nothing in it was overlooked.
            None => Book::of(bytes).and_then(Self::from_book).filter(|draft| draft.to_bytes() == bytes),
        }
        .ok_or(NotABook)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let (mut index, mut packed) = (Vec::new(), Vec::new());
        for (heights, entries) in &self.0 {
            let (start, bits) = (packed.len(), heights.entry_bits());
            index.extend([heights.0, start as u32].map(u32::to_le_bytes));
            // The byte to spare lets a reader take two at any entry.
            packed.resize(start + (entries.len() * bits).div_ceil(8) + 1, 0);
            for (rank, &entry) in entries.iter().enumerate() {
                let [low, high] = (u16::from(entry) << (rank * bits % 8)).to_le_bytes();
                packed[start + rank * bits / 8] |= low;
                packed[start + rank * bits / 8 + 1] |= high;
            }
        }
        [HEADER, &(self.0.len() as u32).to_le_bytes()[..], index.as_flattened(), &packed].concat()
    }

    pub fn position_count(&self) -> usize {
        self.0.values().flatten().filter(|&&entry| entry != 0).count()
    }

    pub fn holds(&self, Slot { heights, rank }: Slot) -> bool {
        self.0.get(&heights).is_some_and(|entries| entries[rank] != 0)
    }

    /// Nothing, if the score is one that the book has no entry for.
    pub fn insert(&mut self, Slot { heights, rank }: Slot, score: Score) -> Option<()> {
        let highest = win_at(Shape::STANDARD.cell_count(), heights.played() + 3);
        (heights.lowest_score()..=highest).contains(&score).then(|| {
            let entries = self.0.entry(heights).or_insert_with(|| vec![0; rank_count(heights.played())]);
            entries[rank] = (score - heights.lowest_score() + 1) as u8;
        })
    }

    fn from_book(book: Book<'_>) -> Option<Self> {
        let mut draft = Self::default();
        for [heights, _] in book.index {
            let heights = Some(Heights(u32::from_le_bytes(*heights))).filter(|it| it.played() <= Book::MAX_PLIES)?;
            for slot in (0..rank_count(heights.played())).map(|rank| Slot { heights, rank }) {
                book.entry(slot).map_or(Some(()), |score| draft.insert(slot, score))?;
            }
        }
        Some(draft)
    }

    /// Sorted 32-bit entries, with a position's code in the high 26 bits and 32 plus its score in the low 6.
    fn from_format_1(bytes: &[u8]) -> Option<Self> {
        let (entries, []) = bytes.as_chunks() else { return None };
        let entries = Vec::from_iter(entries.iter().copied().map(u32::from_le_bytes));
        let mut draft = Self::default();
        for entry in &entries {
            draft.insert(Slot::of(&decoded(entry >> 6)?), (entry % 64) as Score - 32)?;
        }
        Some(draft).filter(|_| entries.is_sorted_by(|first, second| first >> 6 < second >> 6))
    }
}

/// The ways to choose the mover's half of `played` pieces.
fn rank_count(played: usize) -> usize {
    (1..=played / 2).fold(1, |ways, chosen| ways * (played + 1 - chosen) / chosen)
}

/// A code of format 1 goes column by column from the bottom: `11` for the mover's piece, `10` for the other's,
/// and `0` between columns. It has no fixed length, so each number of pieces is tried.
fn decoded(code: u32) -> Option<Position<u64>> {
    let Shape { columns, rows, stride, .. } = Shape::STANDARD;
    (0..=10).find_map(|played| {
        let length = 2 * played + columns - 1;
        let mut bits = (0..length).rev().map(|place| code >> place & 1 == 1);
        let mut position = Position { mine: 0_u64, theirs: 0, played };
        for column in 0..columns as u32 {
            for row in 0.. {
                if bits.next() != Some(true) {
                    break;
                }
                let cell = Some(1 << (column * stride + row)).filter(|_| row < rows)?;
                *(if bits.next()? { &mut position.mine } else { &mut position.theirs }) |= cell;
            }
        }
        let counts = [position.mine, position.theirs].map(|pieces| pieces.count_ones() as usize);
        (code >> length == 0 && counts == [played / 2, played.div_ceil(2)]).then_some(position)
    })
}
