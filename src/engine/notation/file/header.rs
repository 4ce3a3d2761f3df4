//! Which columns of a table hold the position, as their names tell.

use std::collections::BTreeMap;

use super::super::{Notation, Symbol};
use super::caption::{self, is_in};
use super::error::FileError;
use super::grid::{ANY_ORDER, COLUMNS, FIXED_ORDER, ROWS};
use crate::engine::game::Rules;

/// The names of a column that holds a whole board, and of one that may hold moves as well.
const BOARDS: &str = "board board_state boardstate grid state cells";
const POSITIONS: &str = "position pos moves sequence move_sequence";
/// pandas gives its index the first two.
const INDICES: [&str; 6] = ["", "unnamed: 0", "#", "id", "index", "idx"];
/// The usual names of other columns that are no cells.
const OTHERS: &str =
    "game game_id name class label target winner result outcome score value move best_move action note";

/// The column of each cell, and the orders that the cells may then be in.
pub type Cells = (Vec<usize>, &'static [Notation]);

pub enum Columns {
    Cells(Cells),
    Position { column: usize, is_board: bool },
}

/// Whether `name`, in small letters, is a usual name of a column that is no cell.
pub fn is_usual(name: &str) -> bool {
    INDICES.contains(&name)
        || [BOARDS, POSITIONS, OTHERS].iter().any(|list| is_in(list, name))
        || caption::is_about_a_side(name)
}

/// Nothing if `names`, which are in small letters, are no header that can be used.
pub fn columns(names: &[String], rules: Rules, named: Option<Notation>) -> Option<Result<Columns, FileError>> {
    match named_cells(names, rules).or_else(|| remaining_cells(names, rules).map(Ok)) {
        // The user has said in which order they are listed.
        Some(Err(listed)) if named.is_some() => Some(Ok(Columns::Cells((listed, ANY_ORDER)))),
        Some(Err(listed)) => Some(Err(FileError::CellOrder(names[listed[0]].clone(), names[listed[1]].clone()))),
        Some(Ok(cells)) => Some(Ok(Columns::Cells(cells))),
        None => position(names).map(Ok),
    }
}

/// The cells, where each name says which cell it is. The error lists them, if the names could mean rows or columns.
pub fn named_cells(names: &[String], rules: Rules) -> Option<Result<Cells, Vec<usize>>> {
    lettered(names, rules).or_else(|| numbered(names, rules)).or_else(|| worded(names, rules).map(Ok))
}

/// As in `a1`. With gravity, that is the lowest cell of the first column.
fn lettered(names: &[String], rules: Rules) -> Option<Result<Cells, Vec<usize>>> {
    let name = |letter: usize, number: usize| format!("{}{}", char::from(b'a' + letter as u8), number + 1);
    let columns = |name: &dyn Fn(usize, usize) -> String| -> Option<Vec<usize>> {
        rules.cells().map(|cell| names.iter().position(|known| *known == name(cell.column, cell.row))).collect()
    };
    if rules.has_gravity() {
        return columns(&|column, row| name(column, rules.rows() - 1 - row)).map(|columns| Ok((columns, FIXED_ORDER)));
    }
    match (columns(&name), columns(&|column, row| name(row, column))) {
        // On a square board, some programs give the letters to the rows.
        (Some(by_letter), Some(mut listed)) if !by_letter.is_sorted() => Some(Err({
            listed.sort_unstable();
            listed
        })),
        (by_columns, by_rows) => by_columns.or(by_rows).map(|columns| Ok((columns, FIXED_ORDER))),
    }
}

/// The one family of names that differ only in their numbers, such as `c0` to `c8`, with a member for each cell.
fn numbered(names: &[String], rules: Rules) -> Option<Result<Cells, Vec<usize>>> {
    let mut families = BTreeMap::<String, Vec<(Vec<u64>, usize)>>::new();
    for (column, name) in names.iter().enumerate() {
        let numbers =
            Vec::from_iter(name.split(|sign: char| !sign.is_ascii_digit()).filter_map(|digits| digits.parse().ok()));
        if (1..=2).contains(&numbers.len()) {
            families.entry(name.replace(|sign: char| sign.is_ascii_digit(), "")).or_default().push((numbers, column));
        }
    }
    families.retain(|_, members| members.len() == rules.cell_count());
    let (family, mut members) = families.pop_first().filter(|_| families.is_empty())?;
    let distinct = |place: usize| {
        let mut numbers = Vec::from_iter(members.iter().map(|(numbers, _)| numbers.get(place)));
        numbers.sort_unstable();
        numbers.dedup();
        numbers.len()
    };
    let letters = family.replace("cell", "").replace("row", "r").replace("column", "c").replace("col", "c");
    let is_column_first =
        |[column, row]: [char; 2]| letters.find(column).zip(letters.rfind(row)).map(|(column, row)| column < row);
    let (size, stated) = ([distinct(0), distinct(1)], is_column_first(['c', 'r']).or(is_column_first(['x', 'y'])));
    let (by_rows, by_columns) = (size == [rules.rows(), rules.columns()], size == [rules.columns(), rules.rows()]);
    let orders = match stated {
        _ if size == [rules.cell_count(), 1] => ANY_ORDER,
        Some(false) | None if by_rows && (stated.is_some() || !by_columns || members.is_sorted()) => ROWS,
        None if by_rows => return Some(Err(members.into_iter().map(|(_, column)| column).collect())),
        Some(true) | None if by_columns => COLUMNS,
        _ => return None,
    };
    members.iter_mut().filter(|_| orders == COLUMNS).for_each(|(numbers, _)| numbers.reverse());
    // Sorted as text, `c10` would stand before `c2`.
    members.sort();
    let is_range = |first: u64| members.iter().zip(first..).all(|((numbers, _), place)| numbers[..] == [place]);
    let columns = members.iter().map(|&(_, column)| column).collect();
    // A row of cells or of moves is all numbers too.
    (!family.is_empty() || is_range(0) || is_range(1))
        .then_some(Ok((columns, if orders == COLUMNS { ROWS } else { orders })))
}

/// As in `TL`, `top-left-square` or `mid-M`, on a board of three by three.
fn worded(names: &[String], rules: Rules) -> Option<Cells> {
    let place = |name: &String| {
        let words = Vec::from_iter(name.split(|sign: char| !sign.is_alphabetic()));
        let initials = match words[..] {
            [short] if short.len() == 2 => short.to_owned(),
            ["center" | "centre" | "middle"] => "mm".to_owned(),
            _ => words.iter().take(2).filter_map(|word| word.chars().next()).collect(),
        };
        let mut letters = initials.chars();
        let mut among =
            |lists: [&str; 3]| letters.next().and_then(|letter| lists.iter().position(|list| list.contains(letter)));
        Some(3 * among(["tu", "mc", "bl"])? + among(["l", "mc", "r"])?)
    };
    let column_of = |cell: usize| names.iter().position(|name| !is_usual(name) && place(name) == Some(cell));
    let columns = (0..9).map(column_of).collect::<Option<_>>().filter(|_| [rules.columns(), rules.rows()] == [3, 3])?;
    Some((columns, FIXED_ORDER))
}

/// The columns that are not known to be something else, if there is one for each cell and they stand together.
fn remaining_cells(names: &[String], rules: Rules) -> Option<Cells> {
    let columns = Vec::from_iter((0..names.len()).filter(|&column| !is_usual(&names[column])));
    let is_name = |&column: &usize| {
        !names[..column].contains(&names[column])
            && Symbol::of(&names[column]).is_none_or(|name| name.number().is_none())
    };
    let stand_together = columns.len() == rules.cell_count() && columns.last()? - columns[0] + 1 == columns.len();
    (stand_together && columns.iter().all(is_name)).then_some((columns, ANY_ORDER))
}

/// After another column of data, `moves` may well be a count.
fn position(names: &[String]) -> Option<Columns> {
    let find = |name: &str| names.iter().position(|known| known == name);
    let is_first = |&column: &usize| {
        names[column] != "moves"
            || names[..column].iter().all(|name| INDICES.contains(&name.as_str()) || is_in("game game_id name", name))
    };
    let positions = Vec::from_iter(POSITIONS.split(' ').filter_map(find).filter(is_first));
    match (find("board"), &positions[..]) {
        (Some(column), _) => Some(Columns::Position { column, is_board: true }),
        (None, &[column]) => Some(Columns::Position { column, is_board: false }),
        (None, []) => BOARDS.split(' ').find_map(find).map(|column| Columns::Position { column, is_board: true }),
        (None, _) => None,
    }
}

/// Whether `name` is that of a column with a whole position.
pub fn is_position(name: &str) -> bool {
    is_in(BOARDS, name) || is_in(POSITIONS, name)
}
