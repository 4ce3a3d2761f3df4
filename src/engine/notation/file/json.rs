//! The boards in a list or an object, and in one line or one field of text.

use serde_json::{Map, Value};

use super::super::{NotationError, Symbol};
use super::grid::{ANY_ORDER, COLUMNS, FIXED_ORDER, ROWS, SymbolGrid};
use super::{caption, drawing, header, literal};
use crate::engine::game::Rules;

type Found = Result<SymbolGrid, NotationError>;

/// The one board that `value` is, or each of a list of boards.
pub fn grids(value: &Value, rules: Rules) -> Vec<Found> {
    let whole = grid(value, rules);
    let several = match value {
        Value::Array(items) if whole.is_err() && !are_planes(items) => {
            items.iter().map(|item| grid(item, rules)).collect()
        }
        Value::Object(object) if whole.is_err() => {
            match Vec::from_iter(object.values().filter(|value| value.is_array()))[..] {
                [list] => with_fields(grids(list, rules), object, rules),
                _ => Vec::new(),
            }
        }
        _ => Vec::new(),
    };
    if several.iter().any(Result::is_ok) { several } else { vec![whole] }
}

/// A net's input has a plane of 0 and 1 for each side, and each would pass for a board.
fn are_planes(items: &[Value]) -> bool {
    fn is_binary(value: &Value) -> bool {
        match value {
            Value::Array(items) => items.iter().all(is_binary),
            _ => scalar(value)
                .and_then(|text| Symbol::of(&text)?.number())
                .is_some_and(|number| number == 0 || number == 1),
        }
    }
    (2..=3).contains(&items.len()) && items.iter().all(is_binary)
}

fn scalar(value: &Value) -> Option<String> {
    match value {
        Value::Array(_) | Value::Object(_) => None,
        Value::String(text) => Some(text.clone()),
        _ => Some(value.to_string()),
    }
}

fn scalars(value: &Value) -> Option<Vec<String>> {
    value.as_array()?.iter().map(scalar).collect()
}

fn grid(value: &Value, rules: Rules) -> Found {
    match value {
        Value::String(text) => of_text(text, rules),
        Value::Object(object) => of_object(object, rules),
        Value::Array(items) => match scalars(value) {
            Some(rows) if rows.len() != rules.cell_count() && rows.iter().all(|row| row.chars().count() > 2) => {
                drawing::one(&Vec::from_iter(rows.iter().map(|row| format!("\"{row}\""))), rules)
            }
            Some(cells) => SymbolGrid::new(&cells, ANY_ORDER, rules),
            None => of_lists(items.iter().map(scalars).collect::<Option<_>>().ok_or(NotationError::List)?, rules),
        },
        _ => Err(NotationError::List),
    }
}

fn of_lists(mut lists: Vec<Vec<String>>, rules: Rules) -> Found {
    let (rows, columns) = (rules.rows(), rules.columns());
    let has_only_pieces = || {
        lists.iter().flatten().all(|cell| Symbol::of(cell).is_some_and(|cell| !cell.is_blank() && cell.as_str() != "0"))
    };
    // With gravity, each column may be a stack of its pieces.
    if rules.has_gravity() && lists.len() == columns && lists.iter().all(|list| list.len() <= rows) && has_only_pieces()
    {
        lists.iter_mut().for_each(|list| list.resize(rows, String::new()));
    }
    let has_shape = |count: usize, length: usize| lists.len() == count && lists.iter().all(|list| list.len() == length);
    let orders = match (has_shape(rows, columns), has_shape(columns, rows)) {
        (true, true) => ANY_ORDER,
        (true, false) => ROWS,
        (false, true) => COLUMNS,
        (false, false) => {
            let odd = lists.iter().map(Vec::len).find(|&length| length != columns).unwrap_or(columns);
            return Err(NotationError::Shape { found: [lists.len(), odd], expected: [rows, columns] });
        }
    };
    SymbolGrid::new(&lists.concat(), orders, rules)
}

fn of_object(object: &Map<String, Value>, rules: Rules) -> Found {
    let names = Vec::from_iter(object.keys().map(|name| name.to_lowercase()));
    let found = if let Some(Ok((places, orders))) = header::named_cells(&names, rules) {
        let values = Vec::from_iter(object.values());
        let cells: Option<Vec<String>> = places.into_iter().map(|place| scalar(values[place])).collect();
        SymbolGrid::new(&cells.ok_or(NotationError::List)?, orders, rules)
    } else if let Some(board) = object.iter().find(|(name, _)| name.eq_ignore_ascii_case("board")) {
        grid(board.1, rules)
    } else {
        // A list of moves or of scores may be as long as a board, but its symbols are too many.
        let candidates = object
            .iter()
            .filter(|(name, _)| !["mask", "legal", "valid"].iter().any(|word| name.to_lowercase().contains(word)));
        let (mut boards, mut flaws): (Vec<Found>, Vec<Found>) = candidates
            .map(|(_, value)| grid(value, rules))
            .partition(|found| found.as_ref().is_ok_and(SymbolGrid::is_plausible));
        flaws.retain(|flaw| matches!(flaw, Err(NotationError::Shape { .. } | NotationError::OtherGame(..))));
        boards.pop().filter(|_| boards.is_empty()).or_else(|| flaws.pop()).unwrap_or(Err(NotationError::NoBoard))
    };
    with_fields(vec![found], object, rules).swap_remove(0)
}

/// Adds what the other values of `object` say about its boards.
fn with_fields(mut grids: Vec<Found>, object: &Map<String, Value>, rules: Rules) -> Vec<Found> {
    let nested = object.values().filter_map(Value::as_object).flatten();
    for (name, value) in object.iter().chain(nested) {
        let Some(text) = scalar(value) else { continue };
        let size = match name.to_lowercase().as_str() {
            "columns" | "cols" | "width" => Some(rules.columns()),
            "rows" | "height" => Some(rules.rows()),
            "connect" | "inarow" => Some(rules.connect()),
            _ => None,
        };
        if let Some((expected, found)) =
            size.zip(text.parse().ok()).filter(|&(expected, found)| expected as u64 != found)
        {
            return vec![Err(NotationError::OtherGame(name.clone(), found, expected))];
        }
        let caption = caption::of_field(name, &text).filter(|_| caption::is_about_a_side(name));
        for grid in grids.iter_mut().flatten() {
            grid.captions.extend(caption.clone());
            grid.last_field = grid.last_field.take().or_else(|| (name == "score").then(|| text.clone()));
        }
    }
    grids
}

/// The board in a line, or in a field or a string, which may hold several lines.
pub fn of_text(text: &str, rules: Rules) -> Found {
    let (trimmed, cells) = (text.trim(), rules.cell_count());
    if trimmed.ends_with([']', ')', '}'])
        && let Some((value @ (Value::Array(_) | Value::Object(_)), "")) = literal::read(trimmed)
    {
        return grid(&value, rules);
    }
    if let Some((Value::String(inside), "")) =
        trimmed.starts_with(['"', '\'']).then(|| literal::read(trimmed)).flatten()
    {
        return of_text(&inside, rules);
    }
    if trimmed.contains('\n') {
        return drawing::one(&Vec::from_iter(text.lines().map(str::to_owned)), rules);
    }
    let separator = ['\t', ';', ',', '|'].into_iter().find(|&sign| trimmed.matches(sign).count() + 1 >= cells);
    let fields: Vec<&str> =
        separator.map_or_else(|| trimmed.split_whitespace().collect(), |sign| text.split(sign).collect());
    if fields.len() >= cells && cells > 1 {
        let mut grid = with_rest(SymbolGrid::new(&fields[..cells], ANY_ORDER, rules)?, &fields[cells..]);
        grid.cells.extend(fields.get(cells).and_then(|field| Symbol::of(field)).filter(|field| field.is_known()));
        return Ok(grid);
    }
    let mut fields =
        trimmed.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty()).map(|field| field.trim_matches('"'));
    let (word, rest) = (fields.next().unwrap_or_default(), Vec::from_iter(fields));
    let rows = |text: &str, sign: char| Vec::from_iter(text.split(sign).map(|row| format!("\"{row}\"")));
    if word.matches('/').count() + 1 == rules.rows()
        && word.contains('/')
        && rest.iter().all(|field| !field.contains('/'))
    {
        let is_word = word.chars().all(|sign| ".12/".contains(sign));
        let grid = drawing::one(&rows(word, '/'), rules)?;
        return Ok(with_rest(SymbolGrid { orders: if is_word { FIXED_ORDER } else { ROWS }, is_word, ..grid }, &rest));
    }
    let signs = |text: &str| Vec::from_iter(text.chars().filter(|&sign| sign != '\u{fe0f}').map(String::from));
    if signs(word).len() == cells {
        return Ok(with_rest(SymbolGrid::new(&signs(word), ANY_ORDER, rules)?, &rest));
    }
    match ['/', ';', '|', ',', ' '].into_iter().find(|&sign| text.matches(sign).count() + 1 == rules.rows()) {
        _ if signs(text).len() == cells && !text.contains(['/', ',', ';', '|']) => {
            SymbolGrid::new(&signs(text), ANY_ORDER, rules)
        }
        Some(sign) if !rest.is_empty() || sign != ' ' => drawing::one(&rows(text, sign), rules),
        _ if word.contains('/') => drawing::one(&rows(word, '/'), rules),
        _ => Err(NotationError::CellCount {
            found: if rest.len() > 1 { 1 + rest.len() } else { signs(word).len() },
            expected: cells,
        }),
    }
}

/// A number after the cells is a label or a score. A side's symbol may be the winner as well as the side to move.
pub fn with_rest(mut grid: SymbolGrid, rest: &[&str]) -> SymbolGrid {
    let is_number = |field: &&str| field.trim().parse::<f64>().is_ok();
    let words = Vec::from_iter(rest.iter().copied().filter(|field| !is_number(field) && !field.trim().is_empty()));
    grid.captions.extend((!words.is_empty()).then(|| words.join(" ")));
    grid.last_field = rest.last().map(|field| field.trim().to_owned());
    grid
}
