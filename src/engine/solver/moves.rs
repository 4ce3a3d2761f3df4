//! A node's safe moves: everything that can be said of them without searching, and their order.

use super::assets::Assets;
use super::bitboard::{Bitboard, Lanes};
use super::follow_up::FollowUp;
use super::lines::LinesByCell;
use super::node::{Node, Outlook};
use super::shape::Shape;
use super::table::Bound;
use crate::engine::search::{Score, win_at};

const INDEX_BITS: u32 = 5;

/// Up to `C` moves from left to right, with a lane for each. A set of them is a number with a bit for each.
pub struct Moves<B: Bitboard, const N: usize, const C: usize> {
    cells: B::Lanes<C>,
    threats: B::Lanes<C>,
    replies: B::Lanes<C>,
    /// By word, without the first.
    open_lines: [B::Lanes<C>; N],
}

impl<B: Bitboard, const N: usize, const C: usize> Moves<B, N, C> {
    #[cfg_attr(optimized, inline(always))]
    pub fn new() -> Self {
        let unset = Lanes::unset();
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
            let [mut cells, mut reachable, mut column_ends] = [B::Lanes::<L>::unset(); 3];
            for lane in 0..L {
                cells.set(lane, rest.take_lowest());
            }
            let mut promising = B::EMPTY;
            for lane in 0..L {
                let cell = cells.at(lane);
                let position = node.position().after(cell);
                let threats = shape.threats(position.theirs, position.filled());
                let replies = shape.safe_moves(position.filled(), threats);
                self.cells.set(first + lane, cell);
                self.threats.set(first + lane, threats);
                self.replies.set(first + lane, replies);
                promising |= cell.only_if(replies.is_empty());
                if FOLLOWS_UP {
                    let follow_up = FollowUp::<B, N>::new(&position, threats, is_odd, shape);
                    for word in 1..N {
                        self.open_lines[word].set(first + lane, follow_up.open_lines.0[word]);
                    }
                    reachable.set(lane, follow_up.reachable);
                    column_ends.set(lane, follow_up.column_ends);
                    promising |= cell.only_if(follow_up.may_reach(target));
                }
            }
            for cell in promising.cells() {
                let index = (node.safe_moves & (cell - B::narrowed(1))).count() as usize % C;
                let (threats, position) = (self.threats.at(index), node.position().after(cell));
                let (score, proof) = if self.replies.at(index).is_empty() {
                    let forcing = lines.pieces_forcing(threats, position.theirs, position.filled(), shape);
                    (
                        win_at(shape.cell_count(), node.played + 3),
                        Assets::imminent(position.filled(), shape) | Assets::of_cells(forcing),
                    )
                } else if FOLLOWS_UP
                    && FollowUp::<B, N>::winning_score(
                        reachable.at(index % L),
                        column_ends.at(index % L),
                        &position,
                        shape,
                    ) >= target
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
        let open_lines = Assets::from_words(|word| if word == 0 { B::EMPTY } else { self.open_lines[word].at(index) });
        Outlook {
            cell: self.cells.at(index),
            threats: self.threats.at(index),
            replies: self.replies.at(index),
            open_lines,
        }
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
