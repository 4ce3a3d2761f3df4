//! The grid reader: it drops a drawing's frame and labels, and finds its rows and columns.

use std::slice;

use super::super::{NotationError, Symbol};
use super::grid::{ROWS, SymbolGrid};
use super::row::{self, Frame};
use crate::engine::game::Rules;

/// Whether the rows have labels on their left, and on their right.
const LABELS: [[bool; 2]; 4] = [[false, false], [true, false], [true, true], [false, true]];
const FRAMES: [Frame; 5] = [Frame::Around, Frame::Neither, Frame::Both, Frame::Right, Frame::Left];

/// A board, after the place of its first row among the lines.
pub type Drawn = (usize, Result<SymbolGrid, NotationError>);

/// A line that is not plainly a part of the frame.
struct DrawnRow<'a> {
    place: usize,
    text: &'a str,
    label: Option<&'a str>,
    fields: Vec<String>,
    cells: Option<Vec<String>>,
}

impl DrawnRow<'_> {
    /// The sign that fills it, if it has no piece and may therefore be a rule or a padding.
    fn filler(&self) -> Option<&str> {
        let (first, rest) = self.cells.as_ref()?.split_first()?;
        (row::is_bare(self.text) && rest.iter().all(|cell| cell == first)).then_some(first)
    }
}

/// The boards that `lines` draw, which may follow each other with nothing between. A frame alone gives none.
pub fn read(lines: &[String], rules: Rules) -> Vec<Drawn> {
    let boards = find(lines, rules);
    let flaw = || flaw(&Vec::from_iter(lines.iter().map(|line| row::plain(line))), rules);
    if boards.is_empty() { Vec::from_iter(flaw().map(|(place, flaw)| (place, Err(flaw)))) } else { boards }
}

/// The same, but with no word on why there is no board.
pub fn find(lines: &[String], rules: Rules) -> Vec<Drawn> {
    let lines = Vec::from_iter(lines.iter().map(|line| row::plain(line)));
    let quality =
        |boards: &[Drawn]| boards.iter().filter(|(_, grid)| grid.as_ref().is_ok_and(SymbolGrid::is_plausible)).count();
    let mut best = Vec::new();
    for (labels, frame) in styles() {
        let boards = boards(&lines, labels, frame, rules);
        if quality(&boards) == boards.len() && !boards.is_empty() {
            return boards;
        }
        let rank = |boards: &[Drawn]| (quality(boards), boards.iter().filter(|(_, grid)| grid.is_ok()).count());
        if rank(&boards) > rank(&best) {
            best = boards;
        }
    }
    best
}

pub fn one(lines: &[String], rules: Rules) -> Result<SymbolGrid, NotationError> {
    let mut boards = read(lines, rules);
    let found = [boards.len() * rules.rows(), rules.columns()];
    let error = NotationError::Shape { found, expected: [rules.rows(), rules.columns()] };
    boards.pop().filter(|_| boards.is_empty()).map_or(Err(error), |(_, grid)| grid)
}

/// Whether `line` may be a row of this game's board.
pub fn is_row(line: &str, rules: Rules) -> bool {
    let line = [row::plain(line)];
    styles().any(|(labels, frame)| rows(&line, labels, frame, rules.columns()).iter().any(|row| row.cells.is_some()))
}

/// The rows and columns that `lines` have, whatever the game, if they are at least two equal rows.
pub fn size(lines: &[String]) -> Option<[usize; 2]> {
    let lines = Vec::from_iter(lines.iter().map(|line| row::plain(line)));
    let size_in = |(labels, frame): ([bool; 2], Frame), columns: usize| {
        let mut rows = rows(&lines, labels, frame, columns);
        rows.retain(|row| row.cells.is_some() || row::labelled_columns(row.text).is_none());
        rows.drain(
            ..usize::from(
                rows.first().is_some_and(|row| row::labelled_columns(row.text).is_some() && rows.len() > columns),
            ),
        );
        let grid = SymbolGrid {
            cells: rows
                .iter()
                .flat_map(|row| row.cells.iter().flatten())
                .filter_map(|cell| Symbol::of(cell))
                .filter(|cell| cell.number().is_none_or(|number| number < 3))
                .collect(),
            ..SymbolGrid::default()
        };
        let is_even = rows.len() > 1 && rows.iter().all(|row| row.cells.is_some()) && fits(&rows, frame);
        // Spaces as free cells would fit many widths.
        let has_spaces =
            frame == Frame::Around && rows.iter().flat_map(|row| row.cells.iter().flatten()).any(String::is_empty);
        (is_even && !has_spaces && grid.is_plausible() && has_labels(&rows)).then_some([rows.len(), columns])
    };
    // The last lines have the most pieces, and so show the width best.
    let width = |line: &String| {
        let (fields, words) = (row::fields(line).len(), line.split_whitespace().count());
        let signs = line.chars().filter(|sign| !sign.is_whitespace()).count();
        [fields, words, signs].into_iter().flat_map(|count| count.saturating_sub(4)..=count)
    };
    let sample = lines
        .iter()
        .rfind(|line| !row::is_bare(line) && row::labelled_columns(line).is_none())
        .or(lines.get(lines.len() / 2))?;
    let widths = Vec::from_iter((2..=Rules::MAX_SIDE).filter(|&columns| width(sample).any(|width| width == columns)));
    let fits_sample = |(labels, frame), columns| {
        rows(slice::from_ref(sample), labels, frame, columns).iter().any(|row| row.cells.is_some())
    };
    styles().find_map(|style| {
        widths.iter().filter(|&&columns| fits_sample(style, columns)).find_map(|&columns| size_in(style, columns))
    })
}

fn styles() -> impl Iterator<Item = ([bool; 2], Frame)> {
    LABELS.into_iter().flat_map(|labels| FRAMES.map(|frame| (labels, frame)))
}

fn rows(lines: &[String], [left, right]: [bool; 2], frame: Frame, columns: usize) -> Vec<DrawnRow<'_>> {
    let row = |(place, text)| {
        let unlabelled = |text| Some((None, text));
        let split = |wanted: bool, split: fn(&str) -> Option<(&str, &str)>, text| {
            if wanted { split(text).map(|(label, rest)| (Some(label), rest)) } else { unlabelled(text) }
        };
        let parts = split(left, row::split_left_label, text).and_then(|(first, rest)| {
            let (last, rest) = split(right, row::split_right_label, rest)?;
            (!(left && right) || first == last).then_some((first.or(last), rest))
        });
        let (label, fields) = parts.map(|(label, rest)| (label, row::fields(rest))).unwrap_or_default();
        DrawnRow { place, text, label, cells: row::cells(&fields, frame, columns), fields }
    };
    let is_kept = |row: &DrawnRow| {
        row.cells.is_some() || !row::is_bare(row.text) && row::labelled_columns(row.text) != Some(columns)
    };
    lines.iter().map(String::as_str).enumerate().map(row).filter(is_kept).collect()
}

/// Whether the outer fields that `frame` takes for cells can be cells, and those that it drops cannot.
fn fits(rows: &[DrawnRow], frame: Frame) -> bool {
    let all =
        |holds: fn(&[String]) -> bool| rows.iter().filter(|row| row.cells.is_some()).all(|row| holds(&row.fields));
    let is_empty = all(|fields| fields.iter().all(|field| field.trim().is_empty()));
    match frame {
        Frame::Around | Frame::Both => true,
        Frame::Neither => {
            !all(row::begins_with_frame) || is_empty || rows.iter().any(|row| row.text.contains([',', ';', '\t']))
        }
        Frame::Right => is_empty || !all(|fields| fields[0].trim().is_empty()),
        Frame::Left => all(row::begins_with_frame) || !all(|fields| fields[fields.len() - 1].trim().is_empty()),
    }
}

fn has_labels(rows: &[DrawnRow]) -> bool {
    let labels = Vec::from_iter(rows.iter().filter_map(|row| row.label));
    labels.is_empty() || row::are_in_order(&labels, 1) || row::are_in_order(&labels, -1)
}

fn boards(lines: &[String], labels: [bool; 2], frame: Frame, rules: Rules) -> Vec<Drawn> {
    let (mut rows, height) = (rows(lines, labels, frame, rules.columns()), rules.rows());
    // Each step drops lines that only look like rows, and is taken only while there are too many.
    if rows.len() > height {
        drop_rules(&mut rows);
    }
    if rows.len() > height {
        drop_padding(&mut rows, height);
    }
    for end in [0, rows.len().saturating_sub(1)] {
        let end = end.min(rows.len().saturating_sub(1));
        if rows.len() > height && !rows.len().is_multiple_of(height) && row::labelled_columns(rows[end].text).is_some()
        {
            rows.remove(end);
        }
    }
    if !rows.len().is_multiple_of(height) || !fits(&rows, frame) {
        return Vec::new();
    }
    let board = |rows: &[DrawnRow]| {
        if let Some(bad) = rows.iter().find(|row| row.cells.is_none() || !has_labels(rows)) {
            return Err(NotationError::Row(bad.text.trim().to_owned(), rules.columns()));
        }
        let cells = Vec::from_iter(rows.iter().flat_map(|row| row.cells.iter().flatten()));
        // In the protocol's own drawing, yellow begins.
        let is_own = |row: &DrawnRow| {
            let rule = lines.get(row.place + 1).map(|line| line.trim());
            row.text.trim().len() == 2 * rules.columns() + 1
                && rule == Some(&format!("{}+", "+-".repeat(rules.columns())))
        };
        let usual_first = rows.iter().all(is_own).then(|| Symbol::named("yellow"));
        Ok(SymbolGrid { usual_first, ..SymbolGrid::new(&cells, ROWS, rules)? })
    };
    rows.chunks(height).map(|rows| (rows[0].place, board(rows))).collect()
}

/// A line of one sign is a rule, unless the board's free cells have that sign.
fn drop_rules(rows: &mut Vec<DrawnRow>) {
    let signs = rows.iter().filter(|row| row.filler().is_none() && row::labelled_columns(row.text).is_none());
    let mut free = Vec::from_iter(
        signs
            .clone()
            .flat_map(|row| row.cells.iter().flatten())
            .filter(|cell| Symbol::of(cell).is_some_and(|cell| cell.sides().is_none()))
            .cloned(),
    );
    let has_numbers = signs.flat_map(|row| row.cells.iter().flatten()).any(|cell| cell == "0" || cell == "5");
    if free.is_empty() && !has_numbers {
        let is_used = |sign: &&str| rows.iter().any(|row| row.filler() == Some(sign));
        free.extend([".", "*", "+", "-", "_", ""].into_iter().find(is_used).map(str::to_owned));
    }
    // Underscores fill a cell as the line below it, unless they stand beside a piece too.
    let is_underlined = |row: &DrawnRow| row.text.contains("__");
    let has_underlined_piece = rows.iter().any(|row| is_underlined(row) && row.filler().is_none());
    rows.retain(|row| {
        row.filler()
            .is_none_or(|sign| free.iter().any(|free| free == sign) && (has_underlined_piece || !is_underlined(row)))
    });
}

/// Between two rules, a row may have lines of bars and spaces above and below it.
fn drop_padding(rows: &mut Vec<DrawnRow>, height: usize) {
    let groups = Vec::from_iter(rows.chunk_by(|above, below| above.place + 1 == below.place));
    let kept = |group: &&[DrawnRow]| match Vec::from_iter(
        group.iter().filter(|row| row.filler() != Some("") && row::labelled_columns(row.text).is_none()),
    )[..]
    {
        [] => group.iter().find(|row| row.filler().is_some()).or(group.first()).map(|row| row.place),
        [only] => Some(only.place),
        _ => None,
    };
    if let Some(places) =
        groups.iter().map(kept).collect::<Option<Vec<usize>>>().filter(|places| places.len() == height)
    {
        rows.retain(|row| places.contains(&row.place));
    }
}

/// Why `lines` are no board of this game. Nothing if they are only a frame or labels.
fn flaw(lines: &[String], rules: Rules) -> Option<(usize, NotationError)> {
    let has_bare_rows = lines.iter().filter(|line| row::is_bare(line) && is_row(line, rules)).count() > 2;
    let is_data = |line: &String| {
        (!row::is_bare(line) || is_row(line, rules) && (has_bare_rows || line.contains(['|', '.'])))
            && row::labelled_columns(line).is_none()
    };
    let expected = [rules.rows(), rules.columns()];
    let size = size(lines).filter(|&found| found != expected);
    let first = lines
        .iter()
        .position(is_data)
        .or((size.is_some() || lines.iter().filter(|line| !line.is_empty()).count() > 3).then_some(0))?;
    let data = || lines.iter().filter(|line| is_data(line));
    let flaw = match (size, data().find(|line| !is_row(line, rules))) {
        (Some(found), _) => NotationError::Shape { found, expected },
        (None, None) if data().count() != rules.rows() => {
            NotationError::Shape { found: [data().count(), rules.columns()], expected }
        }
        (None, bad) => NotationError::Row(bad.unwrap_or(&lines[first]).trim().to_owned(), rules.columns()),
    };
    Some((first, flaw))
}
