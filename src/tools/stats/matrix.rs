//! The little linear algebra that the fit of ratings needs.

use std::ops::{Index, IndexMut};

/// A square matrix.
pub struct Matrix {
    size: usize,
    cells: Vec<f64>,
}

/// The lower triangle L of a symmetric matrix L·Lᵀ.
pub struct Cholesky(Matrix);

impl Matrix {
    pub fn filled(size: usize, value: f64) -> Self {
        Self { size, cells: vec![value; size * size] }
    }

    fn row(&self, row: usize) -> &[f64] {
        &self.cells[row * self.size..][..self.size]
    }

    /// Clears a row and its column, but for `diagonal`, so that the variable takes no part in the others' equations.
    pub fn decouple(&mut self, row: usize, diagonal: f64) {
        for other in 0..self.size {
            (self[(row, other)], self[(other, row)]) = (0.0, 0.0);
        }
        self[(row, row)] = diagonal;
    }

    /// Returns nothing unless this symmetric matrix is positive definite.
    pub fn cholesky(mut self) -> Option<Cholesky> {
        for row in 0..self.size {
            for column in 0..=row {
                let rest = self[(row, column)] - dot(&self.row(row)[..column], self.row(column));
                self[(row, column)] = match column < row {
                    true => rest / self[(column, column)],
                    false => (rest > 0.0).then(|| rest.sqrt())?,
                };
            }
        }
        Some(Cholesky(self))
    }
}

impl Cholesky {
    /// The x for which the factored matrix times x is `vector`.
    pub fn solve(&self, vector: &[f64]) -> Vec<f64> {
        let (Self(lower), mut x) = (self, vector.to_vec());
        for row in 0..lower.size {
            x[row] = (x[row] - dot(&x[..row], lower.row(row))) / lower[(row, row)];
        }
        for row in (0..lower.size).rev() {
            let known: f64 = (row + 1..lower.size).map(|later| lower[(later, row)] * x[later]).sum();
            x[row] = (x[row] - known) / lower[(row, row)];
        }
        x
    }

    /// A⁻¹·`middle`·A⁻¹, where A is the factored matrix and `middle` is symmetric.
    pub fn sandwich(&self, middle: &Matrix) -> Matrix {
        let size = middle.size;
        let half: Vec<Vec<f64>> = (0..size).map(|row| self.solve(middle.row(row))).collect();
        let column = |column: usize| self.solve(&half.iter().map(|row| row[column]).collect::<Vec<_>>());
        Matrix { size, cells: (0..size).flat_map(column).collect() }
    }
}

fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(a, b)| a * b).sum()
}

impl Index<(usize, usize)> for Matrix {
    type Output = f64;

    fn index(&self, (row, column): (usize, usize)) -> &f64 {
        &self.cells[row * self.size + column]
    }
}

impl IndexMut<(usize, usize)> for Matrix {
    fn index_mut(&mut self, (row, column): (usize, usize)) -> &mut f64 {
        &mut self.cells[row * self.size + column]
    }
}
