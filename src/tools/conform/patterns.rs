//! Sets of cells that are lines, or that a wrong check could take for one.

use std::collections::HashSet;

use crate::engine::game::{Cell, Rules};

/// The steps to the right and down, and what a line along each is called.
pub const DIRECTIONS: [([isize; 2], &str); 4] = [
    ([1, 0], "in a row"),
    ([0, 1], "in a column"),
    ([1, -1], "on a rising diagonal"),
    ([1, 1], "on a falling diagonal"),
];

/// The cell `count` steps from `start`, if that is on the board.
pub fn step(rules: Rules, start: Cell, [right, down]: [isize; 2], count: isize) -> Option<Cell> {
    let (column, row) = (start.column.checked_add_signed(count * right)?, start.row.checked_add_signed(count * down)?);
    Some(Cell { column, row }).filter(|&cell| rules.contains(cell))
}

pub fn lines_along(rules: Rules, direction: [isize; 2], length: usize) -> impl Iterator<Item = Vec<Cell>> {
    rules
        .cells()
        .filter_map(move |start| (0..length as isize).map(|count| step(rules, start, direction, count)).collect())
}

pub fn lines(rules: Rules, length: usize) -> impl Iterator<Item = Vec<Cell>> {
    DIRECTIONS.into_iter().flat_map(move |(direction, _)| lines_along(rules, direction, length))
}

/// Lines that leave the board and come back: as a negative index does, or as an index does in one flat array.
pub fn wrapped_lines(rules: Rules) -> Vec<Vec<Cell>> {
    let (columns, rows, count) = (rules.columns(), rules.rows(), rules.cell_count());
    let steps = || 0..rules.connect() as isize;
    let around =
        |place: usize, offset: isize, size: usize| (place as isize + offset).rem_euclid(size as isize) as usize;
    let mut found = Vec::new();
    for (start, ([right, down], _)) in rules.cells().flat_map(|cell| DIRECTIONS.map(|direction| (cell, direction))) {
        let cell = |count: isize| Cell {
            column: around(start.column, count * right, columns),
            row: around(start.row, count * down, rows),
        };
        found.push(Vec::from_iter(steps().map(cell)));
    }
    for (is_by_rows, is_from_the_top) in [(true, true), (true, false), (false, true), (false, false)] {
        let cell = |index: usize| {
            let (column, row) =
                if is_by_rows { (index % columns, index / columns) } else { (index / rows, index % rows) };
            (index < count).then(|| Cell { column, row: if is_from_the_top { row } else { rows - 1 - row } })
        };
        let side = if is_by_rows { columns } else { rows };
        for (start, stride) in (0..count).flat_map(|start| [1, side - 1, side + 1].map(|stride| (start, stride))) {
            found.extend(steps().map(|place| cell(start + place as usize * stride)).collect::<Option<Vec<_>>>());
        }
    }
    let key = |line: &[Cell]| line.iter().map(|&cell| rules.index_of(cell)).collect::<std::collections::BTreeSet<_>>();
    let mut seen = HashSet::<_>::from_iter(lines(rules, rules.connect()).map(|line| key(&line)));
    found.retain(|line| key(line).len() == line.len() && seen.insert(key(line)));
    found
}
