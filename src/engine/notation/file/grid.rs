//! A board's cells as symbols, before it is known which is whose.

use super::super::{Notation, NotationError, Symbol};
use crate::engine::game::Rules;

pub const ROWS: &[Notation] = &[Notation::Board, Notation::BoardUp];
pub const COLUMNS: &[Notation] = &[Notation::Columns, Notation::ColumnsDown];
pub const ANY_ORDER: &[Notation] = &[Notation::Board, Notation::BoardUp, Notation::Columns, Notation::ColumnsDown];
/// The cells are in rows from the top, whatever notation is named.
pub const FIXED_ORDER: &[Notation] = &[];

#[derive(Default)]
pub struct SymbolGrid {
    /// One for each cell, and one more if a row without a header goes on, as its first may be an index.
    pub cells: Vec<Symbol>,
    /// The orders that the cells may be in.
    pub orders: &'static [Notation],
    /// The text around the board, which may say whose turn it is.
    pub captions: Vec<String>,
    /// The last of the fields that follow the cells.
    pub last_field: Option<String>,
    /// Who begins by the custom of its form, if its symbols have no custom.
    pub usual_first: Option<Symbol>,
    /// Whether it is the protocol's word, in which `1` is by definition the side that began.
    pub is_word: bool,
}

impl SymbolGrid {
    pub fn new(cells: &[impl AsRef<str>], orders: &'static [Notation], rules: Rules) -> Result<Self, NotationError> {
        if cells.len() != rules.cell_count() {
            return Err(NotationError::CellCount { found: cells.len(), expected: rules.cell_count() });
        }
        let symbol = |(index, cell): (usize, &str)| {
            Symbol::of(cell).ok_or_else(|| NotationError::Cell(index, cell.trim().to_owned()))
        };
        let mut cells: Vec<Symbol> =
            cells.iter().map(AsRef::as_ref).enumerate().map(symbol).collect::<Result<_, _>>()?;
        if free_cells_show_their_numbers(&cells, rules) {
            cells.iter_mut().filter(|cell| cell.number().is_some()).for_each(|cell| *cell = Symbol::named("."));
        }
        Ok(Self { cells, orders, ..Self::default() })
    }

    /// Whether its symbols are few enough for two sides and the free cells.
    pub fn is_plausible(&self) -> bool {
        let has_blanks = self.cells.iter().any(|cell| cell.is_blank());
        distinct_marks(&self.cells).len() + usize::from(has_blanks) <= 3
    }
}

/// The symbols that are not blank, each once. It stops at a few more than any board has.
pub fn distinct_marks(cells: &[Symbol]) -> Vec<Symbol> {
    let mut marks = Vec::new();
    for &cell in cells {
        if !cell.is_blank() && marks.len() < 6 && !marks.contains(&cell) {
            marks.push(cell);
        }
    }
    marks
}

/// They may count from 0 or from 1, and from the top or, as on a keypad, from the bottom.
fn free_cells_show_their_numbers(cells: &[Symbol], rules: Rules) -> bool {
    let counts = |order: Notation, first: usize| {
        rules.cells().zip(cells).all(|(cell, symbol)| {
            let own = super::super::board::place_of(cell, rules, order) + first;
            symbol.number().map_or(!symbol.is_blank(), |number| usize::try_from(number) == Ok(own))
        })
    };
    // On a tiny board, 1 and 2 are likelier to be pieces.
    cells.len() > 3 && ROWS.iter().any(|&order| counts(order, 0) || counts(order, 1))
}
