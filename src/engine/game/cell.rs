/// A place on the board. Column 0 is on the left and row 0 is at the top.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Counted from 0, left to right.
    pub column: usize,
    /// Counted from 0, top to bottom.
    pub row: usize,
}
