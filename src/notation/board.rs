//! A position as all of its cells: a board word, a list, a JSON object or a row of a table.

#[cfg(feature = "cli")]
use std::collections::HashSet;

use serde_json::Value;

use super::{NotationError, grammar};
#[cfg(feature = "cli")]
use crate::game::{Board, Player};
use crate::game::{Cell, Game, Rules};
use crate::text::joined;

/// The search for an order of moves gives up after this many dead ends.
#[cfg(feature = "cli")]
const MAX_DEAD_ENDS: usize = 200_000;
/// What stands for a free cell in a list. In a table, these are missing values.
const BLANKS: [&str; 6] = ["", " ", "-", "_", "None", "null"];

/// With `by_columns`, the cells come column by column from the bottom, as in UCI's Connect-4 data.
pub(super) fn read(text: &str, rules: Rules, by_columns: bool) -> Result<Game, NotationError> {
    // Batches come as plain board words, which need none of the work below.
    if !by_columns && let Ok(game) = Game::from_board(rules, text) {
        return Ok(game);
    }
    if text.starts_with('{') {
        let object: Value = serde_json::from_str(text).map_err(|_| NotationError::Json)?;
        return match object.get("board").or_else(|| object.pointer("/observation/board")) {
            Some(list @ Value::Array(_)) => read(&list.to_string(), rules, by_columns),
            Some(Value::String(word)) if !word.starts_with('{') => read(word, rules, by_columns),
            _ => Err(NotationError::Json),
        };
    }
    let cells = if grammar::array_start(text).is_some() {
        cells_of_list(text, rules, by_columns)?
    } else if text.contains([',', ';', ' ']) {
        let mut fields = grammar::as_fields(text, grammar::separator_of(text));
        // A table may hold a whole list in one quoted field.
        if let Some(list) = fields.first().filter(|&&first| first != text && grammar::array_start(first).is_some()) {
            return read(list, rules, by_columns);
        }
        fields.truncate(rules.cell_count());
        fields
    } else {
        // `Game` says what is wrong with the rows of a word.
        if text.contains('/') && text.split('/').any(|row| row.chars().count() != rules.columns()) {
            Game::from_board(rules, &text.replace(|symbol| symbol != '/', "."))?;
        }
        text.matches(|symbol| symbol != '/').collect()
    };
    of_cells(&cells, rules, by_columns)
}

fn cells_of_list(text: &str, rules: Rules, by_columns: bool) -> Result<Vec<&str>, NotationError> {
    let is_other_field = |rest: &str| rest.is_empty() || rest.starts_with([',', ';', ' ']) && !rest.contains('[');
    let (lists, _) = grammar::as_array(text).filter(|(_, rest)| is_other_field(rest)).ok_or(NotationError::List)?;
    let expected = if by_columns { [rules.columns(), rules.rows()] } else { [rules.rows(), rules.columns()] };
    if lists.len() > 1
        && let Some(odd) = lists.iter().find(|list| [lists.len(), list.len()] != expected)
    {
        return Err(NotationError::Shape { found: [lists.len(), odd.len()], expected });
    }
    Ok(lists.into_iter().flatten().map(|cell| if BLANKS.contains(&cell) { "." } else { cell }).collect())
}

pub(super) fn of_cells(cells: &[&str], rules: Rules, by_columns: bool) -> Result<Game, NotationError> {
    if cells.len() != rules.cell_count() {
        return Err(NotationError::CellCount { found: cells.len(), expected: rules.cell_count() });
    }
    let value_at =
        |(index, &cell): (usize, &&str)| value_of(cell).ok_or_else(|| NotationError::Cell(index, cell.into()));
    let values: Vec<i8> = cells.iter().enumerate().map(value_at).collect::<Result<_, _>>()?;
    if values.contains(&-1) && values.contains(&2) {
        return Err(NotationError::ThreePlayers);
    }
    let place = |cell: Cell| {
        if by_columns { cell.column * rules.rows() + rules.rows() - 1 - cell.row } else { rules.index_of(cell) }
    };
    let sign = |cell: Cell| match values[place(cell)] {
        0 => '.',
        1 => '1',
        _ => '2',
    };
    let row = |row: usize| String::from_iter((0..rules.columns()).map(|column| sign(Cell { column, row })));
    Ok(Game::from_board(rules, &joined((0..rules.rows()).map(row), "/"))?)
}

/// 0 for a free cell, 1 for bot 1's, and 2 or −1 for bot 2's.
fn value_of(cell: &str) -> Option<i8> {
    match cell {
        "." | "0" | "b" | "B" => Some(0),
        "1" | "+1" | "x" | "X" => Some(1),
        "2" | "o" | "O" => Some(2),
        "-1" | "\u{2212}1" => Some(-1),
        _ => {
            let number: f64 = cell.parse().ok().filter(|_| cell.contains('.'))?;
            (-1..=2).find(|&value| f64::from(value) == number)
        }
    }
}

#[cfg(feature = "cli")]
pub(super) fn is_cell(text: &str) -> bool {
    value_of(text).is_some()
}

#[cfg(feature = "cli")]
pub(super) fn write_by_columns(board: &Board) -> String {
    let rules = board.rules();
    let cells = (0..rules.columns()).flat_map(|column| (0..rules.rows()).rev().map(move |row| Cell { column, row }));
    joined(cells.map(|cell| board.piece(cell).map_or("b", |owner| ["x", "o"][owner.index()])), ",")
}

/// The same position, reached by moves from the empty board. Bots and records need those.
#[cfg(feature = "cli")]
pub fn with_history(game: Game) -> Result<Game, NotationError> {
    if game.setup().is_none() {
        return Ok(game);
    }
    let mut replayed = Game::new(game.rules());
    if extend_to(&mut replayed, game.board(), &mut HashSet::new()) {
        Ok(replayed)
    } else {
        Err(NotationError::Unreachable)
    }
}

#[cfg(feature = "cli")]
fn extend_to(game: &mut Game, goal: &Board, dead_ends: &mut HashSet<u64>) -> bool {
    if game.board().piece_count() == goal.piece_count() {
        return true;
    }
    let key = game.board().digest();
    if dead_ends.len() >= MAX_DEAD_ENDS || dead_ends.contains(&key) {
        return false;
    }
    let mover = Player::after(game.moves().len());
    let targets = game.legal_moves().filter_map(|number| Some((number, game.board().target(number).ok()?)));
    let mut moves = Vec::from_iter(targets.filter(|&(_, cell)| goal.piece(cell) == Some(mover)));
    // Low cells first, as they open the most others.
    moves.sort_by_key(|(_, cell)| std::cmp::Reverse(cell.row));
    for (number, _) in moves {
        if game.play(number).is_ok() && (extend_to(game, goal, dead_ends) || game.undo(1).is_err()) {
            return true;
        }
    }
    dead_ends.insert(key);
    false
}
