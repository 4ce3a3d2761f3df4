//! Proofs without search that the attacker cannot win. They look at its lines alone.

use super::cells::Cells;
use super::lines::{Incidence, Lines, WHOLE};
use super::pairing::PairingStrategy;

/// A position with more lines is far from any pairing, and slow to look for one in.
const MAX_PAIRED_LINES: usize = 300;

/// Working memory, so that a node allocates nothing.
pub struct Bounds<const N: usize> {
    rest: Lines<N>,
    incidence: Incidence<N>,
    pairing: PairingStrategy<N>,
    /// Whether `incidence` is that of lines that have no pair left.
    is_reduced: bool,
}

impl<const N: usize> Bounds<N> {
    pub fn new() -> Self {
        Self { rest: Lines::default(), incidence: Incidence::new(), pairing: PairingStrategy::new(), is_reduced: false }
    }

    /// Drops the lines through pairs outside `reserved`, and returns the pairs' cells.
    pub fn drop_pairs(&mut self, lines: &mut Lines<N>, reserved: Cells<N>) -> Cells<N> {
        self.is_reduced = reserved.is_empty();
        drop_pairs(lines, reserved, &mut self.incidence)
    }

    /// The cells that the defender needs to stop `lines`, which `drop_pairs` has just been given.
    pub fn draw_zone(&mut self, lines: &Lines<N>, defender_moves: bool) -> Option<Cells<N>> {
        self.rest.clone_from(lines);
        let paired =
            if self.is_reduced { Cells::NONE } else { drop_pairs(&mut self.rest, Cells::NONE, &mut self.incidence) };
        // The bound of Erdős and Selfridge. An attacker to move first doubles the lines through one cell.
        let (cells, potential) = (self.rest.cells(), self.rest.potential());
        let heaviest = || cells.iter().map(|cell| self.incidence.weights[cell]).max().unwrap_or(0);
        if potential < WHOLE && (defender_moves || potential + heaviest() < WHOLE) {
            return Some(paired | cells);
        }
        // A defender to move can take a cell that has no partner.
        let allowed = u32::from(defender_moves);
        (self.deficit(allowed)? <= allowed).then_some(paired | self.pairing.taken)
    }

    /// How far both bounds are from holding once the defender has played `cell`.
    pub fn danger_after(&mut self, lines: &Lines<N>, cell: usize) -> u64 {
        self.rest.set_blocked(lines, Cells::only(cell));
        drop_pairs(&mut self.rest, Cells::NONE, &mut self.incidence);
        self.rest.potential() + u64::from(self.deficit(u32::MAX).unwrap_or(0)) * WHOLE / 4
    }

    fn deficit(&mut self, most: u32) -> Option<u32> {
        (self.rest.count() <= MAX_PAIRED_LINES).then(|| self.pairing.deficit(&self.rest, most))
    }
}

/// Dropping lines makes new pairs, so this goes on until there are none. It leaves the rest in `incidence`.
fn drop_pairs<const N: usize>(lines: &mut Lines<N>, reserved: Cells<N>, incidence: &mut Incidence<N>) -> Cells<N> {
    let mut paired = Cells::NONE;
    loop {
        incidence.clear();
        incidence.add(lines, 1);
        let pairs = incidence.pairs(lines.cells() - reserved);
        if pairs.is_empty() {
            return paired;
        }
        paired |= pairs;
        lines.block(pairs);
    }
}
