//! The board's reflections and rotations, as permutations of the prover's cells.

use super::cells::Cells;
use super::lines::Position;
use crate::engine::game::{Cell, Rules};

/// Where each cell goes, if that is a cell of the position.
pub struct Symmetry(Vec<Option<usize>>);

/// All but the identity.
pub struct Symmetries(Vec<Symmetry>);

impl Symmetry {
    pub fn image<const N: usize>(&self, cells: Cells<N>) -> Cells<N> {
        cells.iter().filter_map(|cell| self.0[cell]).collect()
    }
}

impl Symmetries {
    /// `cells` holds the board's index of each of the prover's cells, in ascending order.
    pub fn new(rules: Rules, cells: &[usize]) -> Self {
        let symmetry = |kind: usize| {
            let image = |&index: &usize| {
                let Cell { column, row } = rules.cell_at(index);
                let column = if kind & 1 == 0 { column } else { rules.columns() - 1 - column };
                let row = if kind & 2 == 0 { row } else { rules.rows() - 1 - row };
                let cell = if kind & 4 == 0 { Cell { column, row } } else { Cell { column: row, row: column } };
                cells.binary_search(&rules.index_of(cell)).ok()
            };
            Symmetry(cells.iter().map(image).collect())
        };
        Self((1..if rules.columns() == rules.rows() { 8 } else { 4 }).map(symmetry).collect())
    }

    /// Those that turn each side's lines into themselves.
    pub fn of<const N: usize>(&self, position: &Position<N>) -> Vec<&Symmetry> {
        let keeps = |symmetry: &&Symmetry| {
            position.iter().all(|lines| {
                lines.iter().all(|line| {
                    let image = symmetry.image(line);
                    image.count() == line.count() && lines.iter().any(|other| other == image)
                })
            })
        };
        self.0.iter().filter(keeps).collect()
    }
}
