use super::{Cell, Kind, UnknownGame};

/// A game, a board size and the length of a winning line, known to fit together.
///
/// ```
/// use inarow::game::{Kind, Rules};
///
/// let gomoku = Rules::new(Kind::TicTacToe, 15, 15, 5)?;
/// assert_eq!(gomoku.connect(), 5);
/// assert!(Rules::new(Kind::ConnectFour, 3, 3, 4).is_err());
/// # Ok::<(), inarow::game::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    kind: Kind,
    columns: u8,
    rows: u8,
    connect: u8,
}

/// Why a board size or a line length cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// Too few or too many columns.
    #[error("columns must be from 1 to {}", Rules::MAX_SIDE)]
    Columns,
    /// Too few or too many rows.
    #[error("rows must be from 1 to {}", Rules::MAX_SIDE)]
    Rows,
    /// The line is shorter than 2 or fits nowhere on the board.
    #[error("connect must be at least 2, and fit the board's longer side, which is {longer_side}")]
    Connect {
        /// The longest line that would fit.
        longer_side: usize,
    },
}

impl Rules {
    /// The most columns or rows that a board can have.
    pub(crate) const MAX_SIDE: usize = 32;
    pub(crate) const GOMOKU: Self = Self { kind: Kind::TicTacToe, columns: 15, rows: 15, connect: 5 };

    /// Checks that the sides are from 1 to 32 and `connect` from 2 to the longer side.
    ///
    /// # Errors
    ///
    /// A [`RulesError`] for the first of these numbers that is out of its range.
    pub fn new(kind: Kind, columns: usize, rows: usize, connect: usize) -> Result<Self, RulesError> {
        let sides = 1..=Self::MAX_SIDE;
        let longer_side = columns.max(rows);
        if !sides.contains(&columns) {
            Err(RulesError::Columns)
        } else if !sides.contains(&rows) {
            Err(RulesError::Rows)
        } else if !(2..=longer_side).contains(&connect) {
            Err(RulesError::Connect { longer_side })
        } else {
            Ok(Self { kind, columns: columns as u8, rows: rows as u8, connect: connect as u8 })
        }
    }

    /// Three in a row on 3×3, or four in a row on 7×6.
    pub fn standard(kind: Kind) -> Self {
        match kind {
            Kind::TicTacToe => Self { kind, columns: 3, rows: 3, connect: 3 },
            Kind::ConnectFour => Self { kind, columns: 7, rows: 6, connect: 4 },
        }
    }

    /// The rules that a game's name stands for.
    pub(crate) fn named(name: &str) -> Result<Self, UnknownGame> {
        if name.eq_ignore_ascii_case("gomoku") { Ok(Self::GOMOKU) } else { name.parse().map(Self::standard) }
    }

    /// These rules, but for the numbers given.
    pub(crate) fn customised(
        self,
        columns: Option<usize>,
        rows: Option<usize>,
        connect: Option<usize>,
    ) -> Result<Self, RulesError> {
        Self::new(
            self.kind,
            columns.unwrap_or(self.columns()),
            rows.unwrap_or(self.rows()),
            connect.unwrap_or(self.connect()),
        )
    }

    /// Which game this is.
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// The board's width.
    pub fn columns(self) -> usize {
        self.columns.into()
    }

    /// The board's height.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// How many pieces in a line win.
    pub fn connect(self) -> usize {
        self.connect.into()
    }

    /// The name for people.
    pub(crate) fn title(self) -> String {
        let (title, columns, rows) = (self.kind().title(), self.columns(), self.rows());
        match self.connect() {
            5 if self.is_gomoku() => format!("Gomoku ({columns}x{rows})"),
            _ if self.is_standard() => title.to_owned(),
            connect => format!("{title} ({columns}x{rows}, {connect} in a row)"),
        }
    }

    pub(crate) fn is_standard(self) -> bool {
        self == Self::standard(self.kind)
    }

    pub(crate) fn has_gravity(self) -> bool {
        self.kind == Kind::ConnectFour
    }

    /// Whether its games are decided by forced sequences, long before any search could reach the end.
    pub(crate) fn is_gomoku(self) -> bool {
        !self.has_gravity() && self.connect() >= 5 && self.cell_count() >= 64
    }

    pub(crate) fn cell_count(self) -> usize {
        self.columns() * self.rows()
    }

    /// Move numbers run from 0 to just below this.
    pub(crate) fn move_count(self) -> usize {
        if self.has_gravity() { self.columns() } else { self.cell_count() }
    }

    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.column < self.columns() && cell.row < self.rows()
    }

    /// The cell at `index` in reading order.
    pub(crate) fn cell_at(self, index: usize) -> Cell {
        Cell { column: index % self.columns(), row: index / self.columns() }
    }

    /// Where `cell` comes in reading order.
    pub(crate) fn index_of(self, cell: Cell) -> usize {
        cell.row * self.columns() + cell.column
    }

    /// Every cell, in reading order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.rows()).flat_map(move |row| (0..self.columns()).map(move |column| Cell { column, row }))
    }

    /// The number of the move that fills `cell`.
    pub(crate) fn move_to(self, cell: Cell) -> usize {
        if self.has_gravity() { cell.column } else { self.index_of(cell) }
    }
}
