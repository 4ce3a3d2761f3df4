//! What a front end calls the sides, the moves and the cells.

use crate::engine::game::{Cell, Player, Rules};
use crate::engine::notation::Notation;

/// Up to this many, cells are known by their numbers.
const MAX_NUMBERED_CELLS: usize = 9;

pub struct Names {
    rules: Rules,
    /// Of bot 1 and bot 2.
    sides: [String; 2],
    notation: Notation,
    /// Whether a cell with gravity is named by its column and row. Otherwise it is by its column, as far as that will do.
    has_coordinates: bool,
}

/// Of bot 1 and bot 2, unless the game says otherwise.
pub fn side_names(rules: Rules) -> [&'static str; 2] {
    if rules.has_gravity() { ["Yellow", "Red"] } else { ["X", "O"] }
}

impl Names {
    /// For text beside moves that are written in `notation`.
    pub fn new(rules: Rules, sides: [impl Into<String>; 2], notation: Notation) -> Self {
        let is_numbered = notation == Notation::Moves || !notation.has_moves();
        let notation = match is_numbered {
            true if !rules.has_gravity() && rules.cell_count() > MAX_NUMBERED_CELLS => Notation::Xy,
            true => Notation::Moves,
            false => notation,
        };
        Self { rules, sides: sides.map(Into::into), notation, has_coordinates: is_numbered }
    }

    /// For text beside the protocol's numbers, where the sides have no names of their own.
    pub fn usual(rules: Rules) -> Self {
        Self::new(rules, side_names(rules), Notation::Moves)
    }

    /// For text beside a board that is labelled in `notation`. With gravity, only its columns are.
    pub fn as_labelled(rules: Rules, sides: [impl Into<String>; 2], notation: Notation) -> Self {
        Self { rules, sides: sides.map(Into::into), notation, has_coordinates: false }
    }

    pub(super) fn rules(&self) -> Rules {
        self.rules
    }

    pub(super) fn side(&self, side: Player) -> &str {
        &self.sides[side.index()]
    }

    /// A move in a list: `3`, `7,7` or `h8`.
    pub(super) fn short(&self, cell: Cell) -> String {
        self.notation.cell_name(self.rules, cell)
    }

    /// A move in a sentence: `column 3`, `cell 4`, `7,7` or `h8`.
    pub(super) fn long(&self, cell: Cell) -> String {
        let noun = if self.rules.has_gravity() { "column " } else { "cell " };
        format!("{}{}", if self.is_numbered() { noun } else { "" }, self.short(cell))
    }

    /// The same at the start of a sentence.
    pub(super) fn subject(&self, cell: Cell) -> String {
        let name = self.long(cell);
        if self.is_numbered() { name.replacen('c', "C", 1) } else { format!("Playing at {name}") }
    }

    /// `at 5,1`, `in column 6` or `at cell 4`.
    pub(super) fn at(&self, cell: Cell) -> String {
        match self.rules.has_gravity() && self.is_numbered() {
            true if self.has_coordinates => format!("at {}", self.exact(cell)),
            true => format!("in {}", self.long(cell)),
            false => format!("at {}", self.long(cell)),
        }
    }

    /// A cell with gravity that need not be the next of its column.
    pub(super) fn exact(&self, cell: Cell) -> String {
        match self.is_numbered() {
            true if self.has_coordinates => Notation::Xy.cell_name(self.rules, cell),
            true => format!("the cell at height {} in {}", self.rules.rows() - cell.row, self.long(cell)),
            false => self.short(cell),
        }
    }

    fn is_numbered(&self) -> bool {
        matches!(self.notation, Notation::Moves | Notation::Moves1 | Notation::Digits | Notation::Digits0)
    }
}
