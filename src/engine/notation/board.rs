//! A position as all of its cells: the protocol's word, and the orders that cells are listed in.

use super::{Notation, NotationError, Symbol};
use crate::engine::game::{Board, Cell, Flaw, Game, Rules};

/// The board word of `position board=`. Its pieces may also be signs or colours, of which `first` is bot 1's.
pub fn read_word(word: &str, rules: Rules, first: &str) -> Result<Game, NotationError> {
    let sides = [first, "x", "1"].map(|name| Symbol::of(name).and_then(Symbol::sides).unwrap_or_default());
    let digit = |sign: char| {
        let symbol = Symbol::of(sign.encode_utf8(&mut [0; 4])).unwrap_or_default();
        let side = sides.iter().find_map(|pair| pair.iter().position(|&side| side == symbol));
        side.map_or(if "_-0bB".contains(sign) { '.' } else { sign }, |side| ['1', '2'][side])
    };
    Game::from_board(rules, &String::from_iter(word.chars().map(digit))).map_err(|error| match error.0 {
        Flaw::PieceCounts(ones, twos)
            if twos == ones + 1
                && word.chars().any(|sign| sides[0][1].as_str().starts_with(sign.to_ascii_lowercase())) =>
        {
            NotationError::OtherFirst(error, sides[0][1])
        }
        _ => error.into(),
    })
}

/// Where `cell` stands among all the cells, when they are listed as `notation` says.
pub(super) fn place_of(Cell { column, row }: Cell, rules: Rules, notation: Notation) -> usize {
    let height = rules.rows() - 1 - row;
    match notation {
        Notation::BoardUp => height * rules.columns() + column,
        Notation::Columns => column * rules.rows() + height,
        Notation::ColumnsDown => column * rules.rows() + row,
        _ => row * rules.columns() + column,
    }
}

/// In the letters of UCI's Connect-4 data.
pub(super) fn write_cells(board: &Board, notation: Notation) -> String {
    let rules = board.rules();
    let mut cells = vec!["b"; rules.cell_count()];
    for cell in rules.cells() {
        cells[place_of(cell, rules, notation)] = board.piece(cell).map_or("b", |owner| ["x", "o"][owner.index()]);
    }
    cells.join(",")
}
