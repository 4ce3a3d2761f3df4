//! The shape of a file, which its start decides, and the records that it is then cut into.

use std::collections::VecDeque;

use super::super::kind::is_empty_board;
use super::super::{Notation, NotationError, Setting, grammar};
use super::boards::Boards;
use super::error::FileError;
use super::grid::{ROWS, SymbolGrid};
use super::hints::Purpose;
use super::line_kind::{self, LineKind};
use super::record::Record;
use super::source::{SourceLine, SourceLines};
use super::table::TableReader;
use super::{caption, drawing, header, literal, moves, row, sides};
use crate::engine::game::Rules;

/// The first data must come within this many lines.
const MAX_TITLE_LINES: usize = 200;

enum Shape {
    Table(Box<TableReader>),
    Boards(Boards),
    Moves,
}

pub struct Records<'a> {
    pub source: SourceLines<'a>,
    pub purpose: Purpose,
    shape: Option<Shape>,
    /// Those that have been cut out and not yet taken.
    pub ahead: VecDeque<Record>,
}

impl<'a> Records<'a> {
    pub fn new(source: SourceLines<'a>, purpose: Purpose) -> Self {
        Self { source, purpose, shape: None, ahead: VecDeque::new() }
    }

    pub fn are_lines_of_moves(&self) -> bool {
        matches!(self.shape, Some(Shape::Moves))
    }

    pub fn is_table(&self) -> bool {
        matches!(self.shape, Some(Shape::Table(_)))
    }

    /// Reads on, which need not give a record. Returns whether there was anything to read.
    pub fn read(&mut self) -> Result<bool, FileError> {
        let (source, records) = (&mut self.source, &mut self.ahead);
        // The empty board is written alike in every shape.
        if !matches!(self.shape, Some(Shape::Table(_) | Shape::Moves))
            && source.peek(0)?.is_some_and(|line| is_empty_board(&line.text))
        {
            return read_moves(source, records);
        }
        match &mut self.shape {
            Some(Shape::Table(table)) => table.read(source, records),
            Some(Shape::Boards(boards)) => boards.read(source, records),
            Some(Shape::Moves) => read_moves(source, records),
            None => {
                self.shape = decide(source, self.purpose)?;
                Ok(source.peek(0)?.is_some())
            }
        }
    }
}

fn read_moves(source: &mut SourceLines, records: &mut VecDeque<Record>) -> Result<bool, FileError> {
    let Some(line) = source.next()? else { return Ok(false) };
    records.extend(Record::of_line(line));
    Ok(true)
}

/// Looks past the titles for the first data, and drops those above a header. Nothing if the empty board comes first.
fn decide(source: &mut SourceLines, purpose: Purpose) -> Result<Option<Shape>, FileError> {
    let (rules, mut titles, mut is_drawn, mut tried_to) = (source.hints.game(), Vec::new(), false, 0);
    for index in (0..MAX_TITLE_LINES).take_while(|_| purpose != Purpose::Games) {
        let named = source.hints.notation;
        // A client that names its notation may be waiting for the answer to a bad line.
        if named.is_some() && !titles.is_empty() && !source.has_begun_line(index) {
            break;
        }
        // A title may have columns too, as where a header has two rows.
        let (table, is_text) = (TableReader::under(source, index), |line: &SourceLine| {
            row::has_word(&line.text) && !line.text.contains(['{', '['])
        });
        let is_title = !matches!(table, Ok(Some(_)))
            && source.peek(index)?.is_some_and(is_text)
            && source.has_begun_line(index + 1)
            && matches!(TableReader::under(source, index + 1), Ok(Some(_)));
        let table = if is_title { None } else { table? };
        if let Some(mut table) = table {
            titles.retain(|title: &String| caption::is_statement(title));
            table.titles = titles;
            source.skip(index + 1);
            return Ok(Some(Shape::Table(Box::new(table))));
        }
        let Some(line) = source.peek(index)? else { break };
        let (text, kind) = (line.text.clone(), line_kind::kind(line, rules));
        if text.is_empty() && kind != LineKind::Drawn {
            continue;
        }
        // The name of the only column leaves nothing to split.
        if titles.is_empty() && (is_empty_board(&text) || header::is_position(&text.trim_matches('"').to_lowercase())) {
            source.skip(index + usize::from(!is_empty_board(&text)));
            return Ok(None);
        }
        let is_typed = !titles.is_empty()
            && text.len() < 4
            && moves::are_moves(&text)
            && source.has_begun_line(index + 1)
            && source
                .peek(index + 1)?
                .is_some_and(|next| !moves::are_moves(&next.text) && drawing::is_row(next.written(), rules));
        let shape = match named {
            // A move that was typed at a prompt belongs to the text above a board.
            _ if is_title || is_typed => None,
            // A drawing has been tried from its first line.
            _ if index < tried_to && kind == LineKind::Drawn && !moves::are_moves(&text) => None,
            Some(notation) if notation.has_moves() => moves::are_moves(&text).then_some(Shape::Moves),
            _ => of_data(source, index, &text, &kind, purpose)?,
        };
        if shape.is_some() {
            return Ok(shape);
        }
        if kind == LineKind::Drawn
            && !is_typed
            && index >= tried_to
            && named.is_none_or(|notation| !notation.has_moves())
        {
            tried_to = index + line_kind::drawn_lines(source, index)?.len();
        }
        is_drawn |= kind == LineKind::Drawn
            && (text.contains(['/', '|']) || text.chars().filter(|&sign| "xoXO.".contains(sign)).count() > 2);
        titles.push(text);
    }
    let has_boards = source.hints.notation.map_or(is_drawn, |notation| !notation.has_moves());
    Ok(Some(if has_boards && purpose != Purpose::Games { Shape::Boards(Boards::new(false)) } else { Shape::Moves }))
}

/// The shape of a file whose first data is `text`, on the line `index` ahead. Nothing if that is no data.
fn of_data(
    source: &mut SourceLines,
    index: usize,
    text: &str,
    kind: &LineKind,
    purpose: Purpose,
) -> Result<Option<Shape>, FileError> {
    let (hints, rules) = (source.hints, source.hints.game());
    let number = source.peek(index)?.map_or(0, |line| line.number);
    let may_be_moves = hints.notation.is_none() && moves::are_moves(text);
    let fits_moves = |line: &str| hints.notation.is_none() && moves::fit(line.trim(), rules, purpose);
    let ambiguous = |other: &str, setting| {
        let readings = vec!["as `moves` or `digits`".to_owned(), other.to_owned()];
        Err(FileError::Ambiguous { line: number, text: text.to_owned(), readings, setting: Some(setting) })
    };
    let is_legal = |grid: &SymbolGrid| {
        let read = |&order: &Notation| sides::read(grid, &grid.cells[..rules.cell_count()], order, &hints);
        ROWS.iter().map(read).any(|position| matches!(position, Ok(_) | Err(NotationError::WhoBegan(_))))
    };
    let other_game = "as a board of another size; if it is moves, name their notation";
    if hints.rules.is_none()
        && purpose.is_solving()
        && cell_values(text) == Some(9)
        && text.contains('0')
        && fits_moves(text)
    {
        return ambiguous(other_game, Setting::Rules);
    }
    match kind {
        LineKind::Value(_) | LineKind::WholeBoard if fits_moves(text) => {
            let is_board = super::json::of_text(text, rules).is_ok_and(|grid| is_legal(&grid));
            return if is_board && !moves::are_digits(text, purpose) {
                ambiguous("as `board`", Setting::Notation)
            } else {
                Ok(Some(Shape::Moves))
            };
        }
        LineKind::Value(_)
            if may_be_moves && cell_values(text).is_none() && super::json::of_text(text, rules).is_err() =>
        {
            return Ok(Some(Shape::Moves));
        }
        LineKind::Value(start) => return Ok(Some(Shape::Boards(Boards::new(literal::depth(&text[*start..]) > 0)))),
        LineKind::WholeBoard => return Ok(Some(Shape::Boards(Boards::new(false)))),
        LineKind::Drawn => {}
        _ => return Ok(may_be_moves.then_some(Shape::Moves)),
    }
    // A client that sends a line of digits and waits must get its answer.
    let is_followed = |source: &mut SourceLines| -> Result<bool, FileError> {
        let is_digits = |line: &str| moves::are_digits(line, purpose) && !line.contains('0');
        Ok(source.has_begun_line(index + 1)
            && source
                .peek(index + 1)?
                .is_some_and(|next| !is_digits(&next.text) || !fits_moves(text) && drawing::is_row(text, rules)))
    };
    let may_be_drawn = cell_values(text).is_some_and(|count| count > 2 || count == rules.columns())
        || row::labelled_columns(text).is_some_and(|count| count > 2)
        || is_labelled(text)
        || text == "7 8 9";
    let is_digits = moves::are_digits(text, purpose) && !(text.contains('0') && drawing::is_row(text, rules));
    if may_be_moves && (!may_be_drawn || is_digits && !is_followed(source)?) {
        return Ok(Some(Shape::Moves));
    }
    let lines = line_kind::drawn_lines(source, index)?;
    let data = Vec::from_iter(lines.iter().map(String::as_str).filter(|line| !row::is_bare(line)));
    let are_all_moves =
        data.len() == lines.iter().filter(|line| !line.is_empty()).count() && data.iter().all(|line| fits_moves(line));
    let grids = Vec::from_iter(
        drawing::find(&lines, rules).into_iter().filter_map(|(_, grid)| grid.ok()).filter(SymbolGrid::is_plausible),
    );
    let size = drawing::size(&lines);
    let has_only_cells =
        || data.iter().all(|line| cell_values(line).is_some()) && data.iter().any(|line| line.contains('0'));
    Ok(match size {
        // Lines of moves do not make up a large legal board by chance.
        _ if !grids.is_empty() && (!are_all_moves || rules.cell_count() > 16 && grids.iter().any(is_legal)) => {
            Some(Shape::Boards(Boards::new(true)))
        }
        _ if are_all_moves && !grids.is_empty() && grids.iter().all(is_legal) && !moves::are_digits(text, purpose) => {
            return ambiguous("as `board`", Setting::Notation);
        }
        Some([3..=Rules::MAX_SIDE, 3..=Rules::MAX_SIDE])
            if are_all_moves && purpose.is_solving() && has_only_cells() =>
        {
            return ambiguous(other_game, Setting::Rules);
        }
        Some([rows @ ..=Rules::MAX_SIDE, columns])
            if !are_all_moves
                && (!may_be_moves
                    || has_only_cells()
                    || 2 * data.iter().filter(|line| moves::are_moves(line.trim())).count() <= data.len()) =>
        {
            Some(Shape::Boards(Boards::new(columns <= 2 * rows)))
        }
        Some(_) if has_only_cells() && hints.notation.is_none() && !are_all_moves => {
            Some(Shape::Boards(Boards::new(false)))
        }
        _ if data.iter().filter(|line| !moves::are_moves(line.trim()) && drawing::is_row(line, rules)).count() > 1 => {
            Some(Shape::Boards(Boards::new(true)))
        }
        // Labels above what cannot be read are still no moves.
        _ if row::labelled_columns(text) == Some(rules.columns())
            && lines.len() > 2
            && data.iter().filter(|line| moves::are_moves(line.trim())).count() < 3 =>
        {
            Some(Shape::Boards(Boards::new(true)))
        }
        _ => may_be_moves.then_some(Shape::Moves),
    })
}

/// How many numbers `line` has, if each is one that a cell may hold.
fn cell_values(line: &str) -> Option<usize> {
    let line = line.trim();
    if let Some(digits) = grammar::as_digits(line) {
        return digits.bytes().all(|digit| digit <= b'2').then_some(digits.len());
    }
    let numbers = grammar::as_integers(line)?;
    numbers.iter().all(|number| number.signed().is_some_and(|value| (-1..=2).contains(&value))).then_some(numbers.len())
}

/// Whether `line` is such numbers after a row's label.
fn is_labelled(line: &str) -> bool {
    row::split_left_label(line)
        .is_some_and(|(_, rest)| cell_values(rest).is_some_and(|count| count > 2) && rest.contains('0'))
}
