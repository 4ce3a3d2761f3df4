//! Lines that lack one piece.

use crate::engine::game::{Board, Cell, Player, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Horizontal,
    Vertical,
    Rising,
    Falling,
}

/// A line that a piece on `cell` would complete.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Threat {
    pub cell: Cell,
    pub direction: Direction,
    /// With `cell`, from the left, or in a column from the top.
    pub line: Vec<Cell>,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Horizontal, Self::Vertical, Self::Rising, Self::Falling];

    pub fn noun(self) -> &'static str {
        ["row", "column", "rising diagonal", "falling diagonal"][self as usize]
    }

    /// The cell that is `steps` further to the right, or in a column further down, if it is on the board.
    pub fn step(self, rules: Rules, cell: Cell, steps: isize) -> Option<Cell> {
        let (right, down) = [(1, 0), (0, 1), (1, -1), (1, 1)][self as usize];
        let (column, row) =
            (cell.column.checked_add_signed(right * steps)?, cell.row.checked_add_signed(down * steps)?);
        Some(Cell { column, row }).filter(|&cell| rules.contains(cell))
    }
}

impl Threat {
    /// Each line that `side` would complete on the free `cell`.
    pub fn all_at(board: &Board, side: Player, cell: Cell) -> impl Iterator<Item = Self> {
        Direction::ALL.into_iter().filter_map(move |direction| {
            let step = |steps: isize| direction.step(board.rules(), cell, steps);
            let reach = |sign: isize| {
                (1..).take_while(|steps| step(sign * steps).is_some_and(|next| board.piece(next) == Some(side))).count()
            };
            let line = Vec::from_iter((-(reach(-1) as isize)..=reach(1) as isize).filter_map(step));
            (line.len() >= board.rules().connect()).then_some(Self { cell, direction, line })
        })
    }

    /// One line for each of these `cells` on which `side` would win.
    pub fn at_each(board: &Board, side: Player, cells: impl IntoIterator<Item = Cell>) -> Vec<Self> {
        cells.into_iter().filter_map(|cell| Self::all_at(board, side, cell).next()).collect()
    }

    /// Those that `side` could play at once, whoever's turn it is.
    pub fn playable(board: &Board, side: Player) -> Vec<Self> {
        Self::at_each(board, side, winning_cells(board, side))
    }
}

/// The cells that can be played now, and would give `side` a line.
pub fn winning_cells(board: &Board, side: Player) -> impl Iterator<Item = Cell> {
    let targets = (0..board.rules().move_count()).filter_map(|number| board.target(number).ok());
    targets.filter(move |&cell| board.completes_line(side, cell))
}

/// The cell that a piece on `cell` makes playable.
pub fn cell_above(rules: Rules, cell: Cell) -> Option<Cell> {
    Direction::Vertical.step(rules, cell, -1).filter(|_| rules.has_gravity())
}
