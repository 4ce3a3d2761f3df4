//! A node's safe moves: everything that can be said of them without searching, and their order.

use super::assets::Assets;
use super::bitboard::Bitboard;
use super::lines::LinesByCell;
use super::node::{Node, Outlook};
use super::shape::Shape;
use super::table::Bound;
use crate::search::{Score, win_at};

const COLUMN_BITS: u32 = 5;

/// The outlooks of `C` columns, with an array for each fact, so that a loop over them becomes vector code.
pub struct Moves<B, const N: usize, const C: usize> {
    threats: [B; C],
    replies: [B; C],
    /// By word, without the first.
    open_lines: [[B; C]; N],
}

impl<B: Bitboard, const N: usize, const C: usize> Moves<B, N, C> {
    #[cfg_attr(optimized, inline(always))]
    pub fn new() -> Self {
        Self { threats: [B::EMPTY; C], replies: [B::EMPTY; C], open_lines: [[B::EMPTY; C]; N] }
    }

    /// Finds each move's outlook, unless one of them is sure to reach `target`.
    #[cfg_attr(optimized, inline(always))]
    pub fn evaluate<const IS_VECTOR: bool>(
        &mut self,
        node: &Node<B, N>,
        target: Score,
        is_odd: bool,
        lines: &LinesByCell<B, N>,
        shape: &Shape<B>,
    ) -> Option<Bound<B, N>> {
        let survival = -win_at(shape.cell_count(), node.played + 4);
        if survival >= target {
            // Any safe move puts off the loss for long enough.
            let cell = node.safe_moves.lowest();
            return Some(Bound {
                score: survival,
                proof: Assets::imminent(node.filled | cell, shape) & !lines.through(cell),
            });
        }
        let mut promising = node.safe_moves;
        if IS_VECTOR && promising != promising.lowest() {
            promising = B::EMPTY;
            for column in 0..C {
                let cell = node.safe_moves & shape.column(column);
                let (outlook, follow_up) = node.outlook(cell, is_odd, shape);
                self.set(column, &outlook);
                promising |= cell.only_if(outlook.replies.is_empty()) | cell.only_if(follow_up.may_reach(target));
            }
        }
        for cell in promising.cells() {
            let ((outlook, follow_up), position) = (node.outlook(cell, is_odd, shape), node.position().after(cell));
            let (score, proof) = if outlook.replies.is_empty() {
                let forcing = lines.pieces_forcing(outlook.threats, position.theirs, position.filled(), shape);
                (
                    win_at(shape.cell_count(), node.played + 3),
                    Assets::imminent(position.filled(), shape) | Assets::of_cells(forcing),
                )
            } else if follow_up.may_reach(target) && follow_up.score(&position, shape) >= target {
                follow_up.prove(&position, target, lines, shape)
            } else {
                self.set(column_of::<B, N, C>(cell, lines, shape), &outlook);
                continue;
            };
            return Some(Bound { score, proof: proof & !lines.through(cell) });
        }
        None
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn outlook(&self, cell: B, lines: &LinesByCell<B, N>, shape: &Shape<B>) -> Outlook<B, N> {
        let column = column_of::<B, N, C>(cell, lines, shape);
        let open_lines = Assets::from_words(|word| if word == 0 { B::EMPTY } else { self.open_lines[word][column] });
        Outlook { threats: self.threats[column], replies: self.replies[column], open_lines }
    }

    #[cfg_attr(optimized, inline(always))]
    fn set(&mut self, column: usize, outlook: &Outlook<B, N>) {
        (self.threats[column], self.replies[column]) = (outlook.threats, outlook.replies);
        for word in 1..N {
            self.open_lines[word][column] = outlook.open_lines.0[word];
        }
    }
}

/// For each column, its move's order score with the column in the low bits.
pub struct Ranks<const C: usize>([i32; C]);

impl<const C: usize> Ranks<C> {
    #[cfg_attr(optimized, inline(always))]
    pub fn new() -> Self {
        Self([i32::MIN; C])
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn set<B: Bitboard, const N: usize>(
        &mut self,
        cell: B,
        score: i32,
        lines: &LinesByCell<B, N>,
        shape: &Shape<B>,
    ) {
        let column = column_of::<B, N, C>(cell, lines, shape);
        self.0[column] = score << COLUMN_BITS | column as i32;
    }

    /// Takes the best move out of `open`. Each must have a rank, unless it is the only one.
    #[cfg_attr(optimized, inline(always))]
    pub fn take_best<B: Bitboard>(&mut self, open: &mut B, shape: &Shape<B>) -> Option<B> {
        let mut cell = *open;
        if cell != cell.lowest() {
            let column = (self.0.iter().copied().fold(i32::MIN, i32::max) & ((1 << COLUMN_BITS) - 1)) as usize % C;
            self.0[column] = i32::MIN;
            cell &= shape.column(column);
        }
        *open &= !cell;
        if cell.is_empty() { None } else { Some(cell) }
    }
}

#[cfg_attr(optimized, inline(always))]
fn column_of<B: Bitboard, const N: usize, const C: usize>(
    cell: B,
    lines: &LinesByCell<B, N>,
    shape: &Shape<B>,
) -> usize {
    (if N == 2 { cell.place() / shape.stride as usize } else { lines.column(cell) }) % C
}
