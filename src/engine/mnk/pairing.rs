//! Pairing strategies (Hales and Jewett): the defender answers each cell of a pair with the other one.

use super::cells::Cells;
use super::lines::Lines;

/// A search for two cells in each line, by bipartite matching. Overlapping lines share theirs.
pub struct PairingStrategy<const N: usize> {
    /// The cells that are common to each group of lines.
    groups: Vec<Cells<N>>,
    /// The group that each taken cell belongs to.
    owners: Vec<usize>,
    /// The cells of the last pairing that was found.
    pub taken: Cells<N>,
}

impl<const N: usize> PairingStrategy<N> {
    pub fn new() -> Self {
        Self { groups: Vec::new(), owners: vec![0; 64 * N], taken: Cells::NONE }
    }

    /// How many cells the best pairing lacks. It stops counting beyond `most`.
    pub fn deficit(&mut self, lines: &Lines<N>, most: u32) -> u32 {
        self.groups.clear();
        for line in lines.iter() {
            match self.groups.iter_mut().find(|group| !(**group & line).without_lowest().is_empty()) {
                Some(group) => *group &= line,
                None => self.groups.push(line),
            }
        }
        self.taken = Cells::NONE;
        let (mut deficit, mut visited) = (0, Cells::NONE);
        for slot in 0..2 * self.groups.len() {
            // Cells from which no path was found will never have one.
            let mut seen = visited;
            if !self.augment(slot / 2, &mut seen) {
                (deficit, visited) = (deficit + 1, seen);
                if deficit > most {
                    break;
                }
            }
        }
        deficit
    }

    /// Finds one more cell for `group`, moving those of other groups along an augmenting path.
    fn augment(&mut self, group: usize, seen: &mut Cells<N>) -> bool {
        if let Some(cell) = (self.groups[group] - self.taken).first() {
            self.taken |= Cells::only(cell);
            self.owners[cell] = group;
            return true;
        }
        let cells = self.groups[group] - *seen;
        *seen |= cells;
        for cell in cells.iter() {
            if self.owners[cell] != group && self.augment(self.owners[cell], seen) {
                self.owners[cell] = group;
                return true;
            }
        }
        false
    }
}
