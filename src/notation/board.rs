//! A position as all of its cells: a board word, a JSON object or a row of a table.

use std::collections::HashSet;

use serde_json::Value;

use super::{NotationError, grammar};
use crate::game::{Board, Cell, Game, Player, Rules};
use crate::text::joined;

/// The search for an order of moves gives up after this many dead ends.
const MAX_DEAD_ENDS: usize = 200_000;

/// With `by_columns`, the cells come column by column from the bottom, as in UCI's Connect-4 data.
pub(super) fn read(text: &str, rules: Rules, by_columns: bool) -> Result<Game, NotationError> {
    // Batches come as plain board words, which need none of the work below.
    if !by_columns && let Ok(game) = Game::from_board(rules, text) {
        return Ok(game);
    }
    let (expected, fields) = (rules.cell_count(), fields(text, rules)?);
    let sign_at =
        |(index, field): (usize, &String)| sign_of(field).ok_or_else(|| NotationError::Cell(index, field.clone()));
    let signs: Vec<char> = fields.iter().take(expected).enumerate().map(sign_at).collect::<Result<_, _>>()?;
    if signs.len() < expected {
        return Err(NotationError::CellCount { found: signs.len(), expected });
    }
    let place = |cell: Cell| {
        if by_columns { cell.column * rules.rows() + rules.rows() - 1 - cell.row } else { rules.index_of(cell) }
    };
    let row = |row: usize| String::from_iter((0..rules.columns()).map(|column| signs[place(Cell { column, row })]));
    Ok(Game::from_board(rules, &joined((0..rules.rows()).map(row), "/"))?)
}

/// Only a row of a table may have further fields.
fn fields(text: &str, rules: Rules) -> Result<Vec<String>, NotationError> {
    let expected = rules.cell_count();
    let cells: Vec<String> = if text.starts_with('{') {
        let object: Value = serde_json::from_str(text).map_err(|_| NotationError::Json)?;
        match object.get("board").or_else(|| object.pointer("/observation/board")) {
            Some(Value::Array(cells)) => {
                grammar::as_fields(&joined(cells, ",")).into_iter().map(str::to_owned).collect()
            }
            Some(Value::String(word)) if !word.starts_with('{') => return fields(word, rules),
            _ => return Err(NotationError::Json),
        }
    } else if text.contains([',', ';', ' ']) {
        return Ok(grammar::as_fields(text).into_iter().take(expected).map(str::to_owned).collect());
    } else {
        // `Game` says what is wrong with the rows of a word.
        if text.contains('/') && text.split('/').any(|row| row.chars().count() != rules.columns()) {
            Game::from_board(rules, &text.replace(|symbol| symbol != '/', "."))?;
        }
        text.chars().filter(|&symbol| symbol != '/').map(String::from).collect()
    };
    if cells.len() == expected { Ok(cells) } else { Err(NotationError::CellCount { found: cells.len(), expected }) }
}

fn sign_of(field: &str) -> Option<char> {
    match field.strip_suffix(".0").unwrap_or(field) {
        "1" | "x" | "X" => Some('1'),
        "2" | "o" | "O" => Some('2'),
        "." | "0" | "b" | "B" => Some('.'),
        _ => None,
    }
}

/// Whether `text` is a row that names a table's columns.
pub(super) fn is_header(text: &str, rules: Rules) -> bool {
    let fields = grammar::as_fields(text);
    let names = fields.iter().take(rules.cell_count()).filter(|field| sign_of(field).is_none());
    text.contains([',', ';', ' '])
        && !text.starts_with('{')
        && fields.len() >= rules.cell_count()
        && 2 * names.count() > rules.cell_count()
}

pub(super) fn write_by_columns(board: &Board) -> String {
    let rules = board.rules();
    let cells = (0..rules.columns()).flat_map(|column| (0..rules.rows()).rev().map(move |row| Cell { column, row }));
    joined(cells.map(|cell| board.piece(cell).map_or("b", |owner| ["x", "o"][owner.index()])), ",")
}

/// The same position, reached by moves from the empty board. Bots and records need those.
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
