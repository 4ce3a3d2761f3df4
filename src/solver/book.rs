//! Scores of early positions on the standard board.
//!
//! The file is `HEADER`, then sorted little-endian 32-bit entries: a position's code in the high
//! 26 bits, and 32 plus its score in the low 6. It is searched where it lies, with no unpacking.

use std::borrow::Cow;

use super::bitboard::Bitboard;
use super::position::Position;
use super::shape::Shape;
use crate::search::Score;

const HEADER: &[u8; 16] = b"inarow book 1\n\0\0";
const SCORE_BITS: u32 = 6;
const SCORE_OFFSET: Score = 32;

#[derive(Clone, Debug)]
pub struct Book {
    entries: Cow<'static, [[u8; 4]]>,
}

#[derive(Debug, thiserror::Error)]
#[error("it is not an inarow opening book, or it is damaged")]
#[cfg(feature = "cli")]
pub struct NotABook;

impl Book {
    pub const EMPTY: Self = Self { entries: Cow::Borrowed(&[]) };
    pub const EMBEDDED: Self =
        Self { entries: Cow::Borrowed(include_bytes!("book.bin").split_at(HEADER.len()).1.as_chunks().0) };
    /// The code of a position with more pieces would not fit.
    pub const MAX_PLIES: usize = 10;

    #[cfg(feature = "cli")]
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NotABook> {
        match bytes.strip_prefix(HEADER).ok_or(NotABook)?.as_chunks() {
            (entries, []) if entries.is_sorted_by(|a, b| code_in(a) < code_in(b)) => {
                Ok(Self { entries: entries.to_vec().into() })
            }
            _ => Err(NotABook),
        }
    }

    #[cfg(feature = "cli")]
    pub fn to_bytes(&self) -> Vec<u8> {
        [HEADER, self.entries.as_flattened()].concat()
    }

    #[cfg(feature = "cli")]
    pub fn position_count(&self) -> usize {
        self.entries.len()
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn may_hold(&self, played: usize) -> bool {
        played <= Self::MAX_PLIES && !self.entries.is_empty()
    }

    pub(super) fn score<B: Bitboard>(&self, &Position { mine, theirs, played }: &Position<B>) -> Option<Score> {
        let position = &Position { mine: mine.widened() as u64, theirs: theirs.widened() as u64, played };
        if self.may_hold(position.played) { self.look_up(position) } else { None }
    }

    #[cfg(feature = "cli")]
    pub(super) fn extend(&mut self, scores: impl IntoIterator<Item = (Position<u64>, Score)>) {
        let entries = self.entries.to_mut();
        let entry = |(position, score)| (code(&position) << SCORE_BITS | (score + SCORE_OFFSET) as u32).to_le_bytes();
        entries.extend(scores.into_iter().map(entry));
        entries.sort_by_key(code_in);
        entries.dedup();
    }

    fn look_up(&self, position: &Position<u64>) -> Option<Score> {
        let index = self.entries.binary_search_by_key(&code(position), code_in).ok()?;
        Some((u32::from_le_bytes(self.entries[index]) % (1 << SCORE_BITS)) as Score - SCORE_OFFSET)
    }
}

fn code_in(entry: &[u8; 4]) -> u32 {
    u32::from_le_bytes(*entry) >> SCORE_BITS
}

/// Column by column from the bottom: `11` for the mover's piece, `10` for the other's, and `0`
/// between columns. Of the codes from the left and from the right, the smaller counts.
pub(super) fn code(position: &Position<u64>) -> u32 {
    let append = |mut code: u32, column: usize| {
        code <<= 1;
        let mut pieces = position.filled() & Shape::STANDARD.column(column);
        while pieces != 0 {
            let lowest = pieces & pieces.wrapping_neg();
            code = code << 2 | 2 | u32::from(position.mine & lowest != 0);
            pieces ^= lowest;
        }
        code
    };
    let columns = 0..Shape::STANDARD.columns;
    columns.clone().fold(0, append).min(columns.rev().fold(0, append))
}
