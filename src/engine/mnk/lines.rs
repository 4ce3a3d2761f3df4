//! One side's live lines, each as the set of its free cells. The rest of a game depends on nothing else.

use super::cells::Cells;
use super::table::Key;

/// The weight of a line with no free cell. Each free cell halves it.
pub const WHOLE: u64 = 1 << 32;

/// No line holds another, since the larger one could never be completed first.
#[derive(Clone, Default)]
pub struct Lines<const N: usize>(Vec<Cells<N>>);

/// The attacker's lines, and the defender's.
pub type Position<const N: usize> = [Lines<N>; 2];

fn weight<const N: usize>(line: Cells<N>) -> u64 {
    WHOLE >> line.count()
}

impl<const N: usize> Lines<N> {
    pub fn new(mut lines: Vec<Cells<N>>) -> Self {
        lines.sort_by_key(|line| line.count());
        let mut kept = Vec::<Cells<N>>::new();
        for line in lines {
            if !kept.iter().any(|smaller| smaller.is_within(line)) {
                kept.push(line);
            }
        }
        Self(kept)
    }

    pub fn iter(&self) -> impl Iterator<Item = Cells<N>> {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn cells(&self) -> Cells<N> {
        self.iter().fold(Cells::NONE, |all, line| all | line)
    }

    pub fn potential(&self) -> u64 {
        self.iter().map(weight).sum()
    }

    /// The cells that complete a line.
    pub fn winning_cells(&self) -> Cells<N> {
        self.iter().fold(Cells::NONE, |all, line| if line.without_lowest().is_empty() { all | line } else { all })
    }

    /// Becomes `before` without the lines through `cells`.
    pub fn set_blocked(&mut self, before: &Self, cells: Cells<N>) {
        self.0.clone_from(&before.0);
        self.block(cells);
    }

    pub fn block(&mut self, cells: Cells<N>) {
        self.keep(|line| !line.meets(cells));
    }

    /// Becomes `before` after their own side has played `cell`.
    pub fn set_advanced(&mut self, before: &Self, cell: Cells<N>) {
        self.set_blocked(before, cell);
        for line in before.iter().filter(|line| line.meets(cell)).map(|line| line - cell) {
            if self.iter().fold(false, |any, other| any | line.is_within(other)) {
                self.keep(|other| !line.is_within(other));
            }
            self.0.push(line);
        }
    }

    pub fn hash(&self, salt: u64) -> Key {
        self.iter().fold(salt.into(), |sum: Key, line| sum.wrapping_add(line.hash(salt)))
    }

    /// `zone`, with cells added until each line has `least` in it, or all that it has.
    pub fn covered(&self, mut zone: Cells<N>, least: u32) -> Cells<N> {
        for line in self.iter() {
            for _ in (line & zone).count()..least {
                zone |= (line - zone).lowest();
            }
        }
        zone
    }

    /// `Vec::retain` without its branch, which could not be predicted here.
    fn keep(&mut self, is_kept: impl Fn(Cells<N>) -> bool) {
        let mut kept = 0;
        for place in 0..self.0.len() {
            let line = self.0[place];
            self.0[kept] = line;
            kept += usize::from(is_kept(line));
        }
        self.0.truncate(kept);
    }
}

/// What some lines have in each cell.
pub struct Incidence<const N: usize> {
    /// The sum of the weights of the lines through it.
    pub weights: Vec<u64>,
    /// The cells that lie in all of those lines, itself included. They dominate it.
    pub dominators: Vec<Cells<N>>,
}

impl<const N: usize> Incidence<N> {
    pub fn new() -> Self {
        Self { weights: vec![0; 64 * N], dominators: vec![Cells::ALL; 64 * N] }
    }

    pub fn clear(&mut self) {
        self.weights[..64 * N].fill(0);
        self.dominators[..64 * N].fill(Cells::ALL);
    }

    pub fn add(&mut self, lines: &Lines<N>, factor: u64) {
        let (weights, dominators) = (&mut self.weights[..64 * N], &mut self.dominators[..64 * N]);
        for line in lines.iter() {
            let weight = weight(line);
            for cell in line.iter() {
                weights[cell] += factor * weight;
                dominators[cell] &= line;
            }
        }
    }

    /// Disjoint pairs of `cells`, where the two of a pair lie in exactly the same lines.
    pub fn pairs(&self, cells: Cells<N>) -> Cells<N> {
        let mut paired = Cells::NONE;
        for cell in cells.iter() {
            let others = (self.dominators[cell] & cells) - Cells::only(cell);
            if !others.is_empty()
                && !self.dominators[cell].meets(paired)
                && let Some(twin) = others.iter().find(|&other| self.dominators[other].has(cell))
            {
                paired |= Cells::only(cell) | Cells::only(twin);
            }
        }
        paired
    }
}
