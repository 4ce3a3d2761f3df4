//! A node's safe moves: everything that can be said of them without searching, and their order.

use super::assets::Assets;
use super::bitboard::Bitboard;
use super::follow_up::FollowUp;
use super::lines::LinesByCell;
use super::node::{Node, Outlook};
use super::shape::Shape;
use super::table::Bound;
use crate::engine::search::{Score, win_at};

const INDEX_BITS: u32 = 5;

/// Up to `C` moves from left to right, with an array for each fact, so that a loop over them becomes vector code.
/// A set of them is a number with a bit for each.
pub struct Moves<B, const N: usize, const C: usize> {
    cells: [B; C],
    threats: [B; C],
    replies: [B; C],
    /// By word, without the first.
    open_lines: [[B; C]; N],
}

impl<B: Bitboard, const N: usize, const C: usize> Moves<B, N, C> {
    #[cfg_attr(optimized, inline(always))]
    pub fn new() -> Self {
        // Nothing reads this value. Zeros would become `memory.fill` in WebAssembly, which calls out of the module.
        let unset = [B::narrowed(cfg!(target_family = "wasm").into()); C];
        Self { cells: unset, threats: unset, replies: unset, open_lines: [unset; N] }
    }

    /// Finds the outlooks of the moves, `L` at a time, unless one of them is sure to reach `target`.
    #[cfg_attr(optimized, inline(always))]
    pub fn evaluate<const L: usize, const FOLLOWS_UP: bool>(
        &mut self,
        node: &Node<B, N>,
        target: Score,
        is_odd: bool,
        lines: &LinesByCell<B, N>,
        shape: &Shape<B>,
    ) -> Option<Bound<B, N>> {
        let mut rest = node.safe_moves.cells();
        for first in (0..C).step_by(L) {
            let mut cells = [B::EMPTY; L];
            cells.iter_mut().for_each(|cell| *cell = rest.take_lowest());
            let (mut promising, mut scores) = (B::EMPTY, [[B::EMPTY; L]; 2]);
            for (lane, cell) in cells.into_iter().enumerate() {
                let position = node.position().after(cell);
                let threats = shape.threats(position.theirs, position.filled());
                let replies = shape.safe_moves(position.filled(), threats);
                (self.cells[first + lane], self.threats[first + lane], self.replies[first + lane]) =
                    (cell, threats, replies);
                promising |= cell.only_if(replies.is_empty());
                if FOLLOWS_UP {
                    let follow_up = FollowUp::<B, N>::new(&position, threats, is_odd, shape);
                    for word in 1..N {
                        self.open_lines[word][first + lane] = follow_up.open_lines.0[word];
                    }
                    (scores[0][lane], scores[1][lane]) = (follow_up.reachable, follow_up.column_ends);
                    promising |= cell.only_if(follow_up.may_reach(target));
                }
            }
            for cell in promising.cells() {
                let index = (node.safe_moves & (cell - B::narrowed(1))).count() as usize % C;
                let (threats, position) = (self.threats[index], node.position().after(cell));
                let (score, proof) = if self.replies[index].is_empty() {
                    let forcing = lines.pieces_forcing(threats, position.theirs, position.filled(), shape);
                    (
                        win_at(shape.cell_count(), node.played + 3),
                        Assets::imminent(position.filled(), shape) | Assets::of_cells(forcing),
                    )
                } else if FOLLOWS_UP
                    && FollowUp::<B, N>::winning_score(scores[0][index % L], scores[1][index % L], &position, shape)
                        >= target
                {
                    FollowUp::new(&position, threats, is_odd, shape).prove(&position, target, lines, shape)
                } else {
                    continue;
                };
                return Some(Bound { score, proof: proof & !lines.through(cell) });
            }
            if rest.is_empty() {
                break;
            }
        }
        None
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn outlook(&self, index: usize) -> Outlook<B, N> {
        let index = index % C;
        let open_lines = Assets::from_words(|word| if word == 0 { B::EMPTY } else { self.open_lines[word][index] });
        Outlook { cell: self.cells[index], threats: self.threats[index], replies: self.replies[index], open_lines }
    }
}

/// For each move, its order score with its index in the low bits.
pub struct Ranks<const C: usize>([i32; C]);

impl<const C: usize> Ranks<C> {
    #[cfg_attr(optimized, inline(always))]
    pub fn new() -> Self {
        Self([i32::MIN; C])
    }

    #[cfg_attr(optimized, inline(always))]
    pub fn set(&mut self, index: usize, score: i32) {
        self.0[index % C] = score << INDEX_BITS | index as i32;
    }

    /// Takes the best move out of `open`. Each must have a rank, unless it is the only one.
    #[cfg_attr(optimized, inline(always))]
    pub fn take_best(&mut self, open: &mut u64) -> Option<usize> {
        if *open == 0 {
            return None;
        }
        let mut index = open.place();
        if !open.is_power_of_two() {
            index = (self.0.iter().copied().fold(i32::MIN, i32::max) & ((1 << INDEX_BITS) - 1)) as usize % C;
            self.0[index] = i32::MIN;
        }
        *open ^= 1 << index;
        Some(index)
    }
}
