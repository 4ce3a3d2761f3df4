//! A table with a header: which of its columns hold the position.

use std::collections::BTreeMap;

use super::super::{FileError, Notation, NotationError, board, grammar};
use crate::game::Rules;
use crate::text::{joined, tidy};

/// The names of a column that holds a whole position.
const POSITIONS: [&str; 3] = ["board", "position", "moves"];
/// The usual names of columns that are no cells. pandas gives its index the first two.
const OTHERS: [&str; 22] = [
    "",
    "unnamed: 0",
    "#",
    "id",
    "index",
    "idx",
    "game",
    "game_id",
    "name",
    "class",
    "label",
    "target",
    "winner",
    "result",
    "outcome",
    "score",
    "value",
    "turn",
    "player",
    "mark",
    "move",
    "action",
];

/// A row's comment begins at one of its first few `#`.
const MAX_HASHES: usize = 8;

pub struct ColumnLayout {
    separator: char,
    width: usize,
    /// The one column that holds the position, or else one for each cell.
    columns: Vec<usize>,
    /// The notation that the names of the cells prescribe.
    order: Option<Notation>,
}

/// A row's position, taken out of its other columns.
pub enum Row {
    Position(String),
    Cells(String, Option<Notation>),
}

/// Whether `line` is the name of the only column.
pub fn is_lone_header(line: &str) -> bool {
    POSITIONS.iter().any(|name| line.trim_matches('"').eq_ignore_ascii_case(name))
}

/// Whether `line`, which is no position, may name a table's columns. Only the next line can confirm that.
pub fn may_be_header(line: &str, rules: Rules) -> bool {
    let names = fields(line);
    let is_numbered = |first: usize| {
        let numbers = Vec::from_iter(names.iter().map(|name| name.parse::<usize>().ok()).skip_while(Option::is_none));
        numbers.len() >= rules.cell_count()
            && (0..rules.cell_count()).all(|place| numbers[place] == Some(first + place))
    };
    let words = names.iter().filter(|name| !board::is_cell(name) && name.parse::<f64>().is_err()).count();
    let is_wide = grammar::separator_of(line) != ' ' || names.len() >= rules.cell_count();
    !line.contains(['{', '['])
        && names.len() > 1
        && is_wide
        && (2 * words > names.len() || is_numbered(0) || is_numbered(1))
}

/// Whether `row` shows that `header` is one, and not a title or a bad line.
pub fn confirms(header: &str, row: &str, rules: Rules) -> bool {
    let (names, values) = (fields(header), fields(row));
    let has_cells = values.iter().filter(|value| board::is_cell(value)).count() * 2 > rules.cell_count();
    let are_words = grammar::separator_of(header) != ' ' && grammar::as_cells(header).is_none();
    (has_cells && names.len() + 1 >= values.len() && names.len() >= rules.cell_count())
        || (are_words && names.len() == values.len())
}

fn fields(line: &str) -> Vec<String> {
    split(line, grammar::separator_of(line))
}

fn split(line: &str, separator: char) -> Vec<String> {
    let line = if separator == ' ' { line.trim() } else { line };
    grammar::as_fields(line, separator).into_iter().map(|field| tidy(field.as_bytes())).collect()
}

impl ColumnLayout {
    pub fn of(header: &str, rules: Rules) -> Result<Self, FileError> {
        let given = fields(header);
        let names = Vec::from_iter(given.iter().map(|name| name.to_lowercase()));
        let by_name = named_cells(&names, rules).map(|columns| (columns, Some(Notation::Columns)));
        let by_place = || numbered_cells(&names, rules).or_else(|| remaining_cells(&names, rules));
        let found = by_name.or_else(|| Some((by_place().or_else(|| Some(vec![position(&names)?]))?, None)));
        let (columns, order) = found.ok_or(FileError::Columns { names: given, cells: rules.cell_count() })?;
        Ok(Self { separator: grammar::separator_of(header), width: names.len(), columns, order })
    }

    /// Nothing for a comment. `#` starts one only after the last column, or before a space at the start of the line.
    pub fn row(&self, line: &str) -> Option<Result<Row, NotationError>> {
        let ends = line.match_indices('#').map(|(end, _)| end).take(MAX_HASHES).chain([line.len()]);
        let whole = ends.map(|end| split(&line[..end], self.separator)).find(|values| values.len() == self.width);
        if line.trim_start().strip_prefix('#').is_some_and(|comment| comment.starts_with(' ') || whole.is_none()) {
            return None;
        }
        let mut values = whole.unwrap_or_else(|| split(line, self.separator));
        if values.iter().all(String::is_empty) {
            return None;
        }
        if values.len() < self.width || values[self.width..].iter().any(|value| !value.is_empty()) {
            return Some(Err(NotationError::FieldCount { found: values.len(), expected: self.width }));
        }
        Some(match self.columns[..] {
            [column] => Ok(Row::Position(values.swap_remove(column))),
            _ => {
                let cells = Vec::from_iter(self.columns.iter().map(|&column| &values[column]));
                match cells.iter().position(|cell| !board::is_cell(cell)) {
                    Some(index) => Err(NotationError::Cell(index, cells[index].clone())),
                    None => Ok(Row::Cells(joined(cells, ","), self.order)),
                }
            }
        })
    }
}

/// With gravity, `a1` is the lowest cell of the first column. They are returned in columns from the bottom.
fn named_cells(names: &[String], rules: Rules) -> Option<Vec<usize>> {
    let cells = (b'a'..=b'z')
        .take(rules.columns())
        .flat_map(|letter| (1..=rules.rows()).map(move |row| format!("{}{row}", char::from(letter))));
    let columns: Vec<usize> = cells.map(|cell| names.iter().position(|name| *name == cell)).collect::<Option<_>>()?;
    (rules.has_gravity() && columns.len() == rules.cell_count()).then_some(columns)
}

/// The one family of names that differ only in their numbers, such as `c0` to `c8`, with a member for each cell.
fn numbered_cells(names: &[String], rules: Rules) -> Option<Vec<usize>> {
    let mut families = BTreeMap::<String, Vec<(Vec<u64>, usize)>>::new();
    for (column, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
        let numbers = name.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
        families
            .entry(name.replace(|symbol: char| symbol.is_ascii_digit(), ""))
            .or_default()
            .push((numbers.collect(), column));
    }
    families.retain(|_, members| members.len() == rules.cell_count());
    let (_, mut members) = families.pop_first().filter(|_| families.is_empty())?;
    // Sorted as text, `c10` stands before `c2`. Of two numbers, nothing tells which is the row.
    if members.iter().all(|(numbers, _)| numbers.len() == 1) {
        members.sort();
    }
    Some(members.into_iter().map(|(_, column)| column).collect())
}

/// The columns that are not known to be something else, if there is one for each cell and they stand together.
fn remaining_cells(names: &[String], rules: Rules) -> Option<Vec<usize>> {
    let is_other = |name: &str| OTHERS.contains(&name) || POSITIONS.contains(&name);
    let columns = Vec::from_iter((0..names.len()).filter(|&column| !is_other(&names[column])));
    (columns.len() == rules.cell_count() && columns.last()? - columns[0] + 1 == columns.len()).then_some(columns)
}

/// After another column of data, `moves` may well be a count.
fn position(names: &[String]) -> Option<usize> {
    let [board, position, moves] = POSITIONS.map(|wanted| names.iter().position(|name| name == wanted));
    let moves = moves.filter(|&column| names[..column].iter().all(|name| OTHERS[..6].contains(&name.as_str())));
    board.or(position.xor(moves))
}
