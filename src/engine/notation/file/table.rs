//! A table: one header, which fixes the separator, and a position in each row.

use std::collections::VecDeque;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::super::{NotationError, Symbol};
use super::error::FileError;
use super::grid::SymbolGrid;
use super::header::{self, Columns};
use super::record::{Data, Record};
use super::source::SourceLines;
use super::{caption, json, row};
use crate::engine::text::tidy;

const SEPARATORS: [char; 5] = ['\t', ';', ',', '|', ' '];
/// A row's comment begins at one of its first few `#`.
const MAX_HASHES: usize = 8;
/// A quoted field may go on over this many lines.
const MAX_FIELD_LINES: usize = 128;

/// Splits rows at one separator.
struct Splitter {
    separator: char,
    reader: Box<Reader>,
}

pub struct TableReader {
    splitter: Splitter,
    names: Vec<String>,
    columns: Columns,
    /// The columns that say whose turn it is or who began, with their names as written.
    statements: Vec<(usize, String)>,
    /// The text above the header.
    pub titles: Vec<String>,
}

impl Splitter {
    fn new(separator: char) -> Self {
        Self { separator, reader: Box::new(ReaderBuilder::new().delimiter(separator as u8).build()) }
    }

    /// Nothing if a quote is left open.
    fn fields(&mut self, row: &str) -> Option<Vec<String>> {
        // People put a space before an opening quote.
        let row = row.replace(&format!("{} \"", self.separator), &format!("{}\"", self.separator)) + "\n";
        let (mut rest, mut output, mut fields) = (row.as_bytes(), vec![0; row.len()], Vec::new());
        self.reader.reset();
        loop {
            let (ReadFieldResult::Field { record_end }, read, written) = self.reader.read_field(rest, &mut output)
            else {
                return None;
            };
            if self.separator != ' ' || read > 1 {
                fields.push(String::from_utf8_lossy(&output[..written]).into_owned());
            }
            if record_end {
                return Some(fields);
            }
            rest = &rest[read..];
        }
    }
}

impl TableReader {
    /// The table whose header is the line `index` ahead, if the rows below bear that out.
    pub fn under(source: &mut SourceLines, index: usize) -> Result<Option<Self>, FileError> {
        let (rules, named) = (source.hints.game(), source.hints.notation);
        let Some(line) = source.peek(index)? else { return Ok(None) };
        // NumPy writes the header as a comment.
        let is_comment = line.is_blank() && line.written().starts_with("# ");
        let written = match line.written().split_once(" # ") {
            _ if is_comment => line.written()[2..].to_owned(),
            split => split.map_or(line.written(), |(header, _)| header).to_owned(),
        };
        for separator in SEPARATORS.into_iter().filter(|&separator| written.trim().contains(separator)) {
            let mut splitter = Splitter::new(separator);
            let mut given = Vec::from_iter(
                splitter.fields(&written).iter().flatten().map(|name| tidy(name.as_bytes()).replace('\'', "")),
            );
            // pandas prints no name above its index.
            if separator == ' '
                && written.starts_with(' ')
                && widths(source, index, &mut splitter, 1)? == [given.len() + 1]
            {
                given.insert(0, String::new());
            }
            let names = Vec::from_iter(given.iter().map(|name| name.to_lowercase()));
            let is_name =
                |name: &&String| name.contains(char::is_alphabetic) && !Symbol::of(name).is_some_and(Symbol::is_known);
            let (word_count, is_wide) = (names.iter().filter(is_name).count(), names.len() >= rules.cell_count());
            let columns = header::columns(&names, rules, named);
            let is_like_one = match &columns {
                _ if written.contains('{')
                    || written.trim_start().starts_with('[')
                    || written.contains('[') && !is_wide
                    || names.len() < 2 =>
                {
                    false
                }
                Some(Ok(Columns::Position { .. })) => {
                    separator != ' ' || names.iter().all(|name| header::is_usual(name))
                }
                Some(_) => true,
                None => {
                    !is_comment
                        && word_count > 1
                        && 2 * word_count > names.len()
                        && (is_wide || separator != ' ' && row::has_word(&written))
                }
            };
            if !is_like_one {
                continue;
            }
            let below = widths(source, index, &mut splitter, if columns.is_some() { 3 } else { 1 })?;
            let has_cells = matches!(columns, Some(Ok(Columns::Cells(_)) | Err(_)));
            let is_borne_out = match source.peek(index + 1)?.map(|row| row.text.clone()) {
                // `a1 b1 c1 …` and `0 1 2 …` may be a game.
                Some(row) if has_cells && !row::has_word(&written) && separator == ' ' => {
                    row.split(' ').filter(|cell| Symbol::of(cell).is_some_and(Symbol::is_known)).count() * 2
                        > rules.cell_count()
                }
                None => columns.is_some() && word_count > 0 && separator != ' ' && !is_comment,
                _ => below.contains(&names.len()) || has_cells && !is_comment && word_count > 0,
            };
            if is_borne_out {
                let columns =
                    columns.unwrap_or(Err(FileError::Columns { names: given.clone(), cells: rules.cell_count() }))?;
                let statements =
                    given.into_iter().enumerate().filter(|(_, name)| caption::is_about_a_side(name)).collect();
                return Ok(Some(Self { splitter, names, columns, statements, titles: Vec::new() }));
            }
        }
        Ok(None)
    }

    /// Reads the next row, and returns whether there was one.
    pub fn read(&mut self, source: &mut SourceLines, records: &mut VecDeque<Record>) -> Result<bool, FileError> {
        let Some(line) = source.next()? else { return Ok(false) };
        let (written, width) = (line.written(), self.names.len());
        // `#` starts a comment only after the last column, or before a space at the start of the line.
        let ends = written.match_indices('#').map(|(end, _)| end).take(MAX_HASHES).chain([written.len()]);
        let mut whole =
            ends.filter_map(|end| self.splitter.fields(&written[..end])).find(|fields| fields.len() == width);
        let is_comment =
            written.trim_start().strip_prefix('#').is_some_and(|text| text.starts_with(' ') || whole.is_none());
        if line.is_blank() && (is_comment || written.trim().is_empty()) {
            return Ok(true);
        }
        if whole.is_none() && self.splitter.fields(written).is_none() {
            whole = self.continued(source, written)?;
        }
        let fields = whole.or_else(|| self.splitter.fields(written)).unwrap_or_else(|| vec![written.to_owned()]);
        let is_rule =
            written.contains("---") && row::is_bare(written) && fields.iter().all(|field| field.trim().len() != 1);
        if !line.is_too_long
            && (is_rule
                || fields.iter().all(|field| field.trim().is_empty())
                || self.is_header(&fields, line.number)?)
        {
            return Ok(true);
        }
        let (number, text) = (line.number, if line.is_blank() { written } else { &line.text }.to_owned());
        let mut record = if line.is_too_long {
            Record::new(number, text, Err(NotationError::TooLong))
        } else if fields.len() < width || fields[width..].iter().any(|field| !field.trim().is_empty()) {
            records.push_back(Record::new(
                number,
                text,
                Err(NotationError::FieldCount { found: fields.len(), expected: width }),
            ));
            return Ok(true);
        } else {
            self.record(number, text, &fields, source)
        };
        let field = |column: usize| fields.get(column).map_or("", |field| field.trim());
        record.add_captions(&Vec::from_iter(
            self.statements.iter().filter_map(|(column, name)| caption::of_field(name, field(*column))),
        ));
        record.add_captions(&self.titles);
        record.score = self.names.iter().position(|name| name == "score").map(|column| field(column).to_owned());
        records.push_back(record);
        Ok(true)
    }

    fn record(&self, line: u64, row: String, fields: &[String], source: &SourceLines) -> Record {
        let (rules, named) = (source.hints.game(), source.hints.notation);
        match self.columns {
            Columns::Cells((ref columns, orders)) => {
                let cells = Vec::from_iter(columns.iter().map(|&column| fields[column].trim()));
                // Among numbers, an empty field is a missing value.
                let has_numbers = || cells.iter().any(|cell| Symbol::of(cell).and_then(Symbol::number).is_some());
                let missing = cells
                    .iter()
                    .position(|cell| cell.is_empty())
                    .filter(|_| source.hints.free != Some(Symbol::default()) && has_numbers());
                let grid = missing.map_or_else(
                    || SymbolGrid::new(&cells, orders, rules),
                    |index| Err(NotationError::Cell(index, String::new())),
                );
                Record::of_grid(line, row, grid)
            }
            Columns::Position { column, is_board } => {
                let (text, grid) = (tidy(fields[column].as_bytes()), json::of_text(&fields[column], rules));
                let is_like_board = || {
                    grid.as_ref().is_ok_and(SymbolGrid::is_plausible)
                        || (is_board || text.matches('/').count() > 1 && !text.contains('?'))
                            && !super::moves::are_moves(&text)
                };
                if named.map_or_else(is_like_board, |notation| !notation.has_moves()) && text != "-" {
                    Record::of_grid(line, if fields[column].contains('\n') { String::new() } else { text }, grid)
                } else {
                    Record::new(line, if text.is_empty() { "-".to_owned() } else { text }, Ok(Data::Moves))
                }
            }
        }
    }

    /// The fields of a row whose quoted field goes on in the next lines, which it then takes.
    fn continued(&mut self, source: &mut SourceLines, start: &str) -> Result<Option<Vec<String>>, FileError> {
        let mut row = start.to_owned();
        for index in 0..MAX_FIELD_LINES {
            let Some(line) = source.peek(index)? else { break };
            row.extend(["\n", line.written()]);
            if let Some(fields) = self.splitter.fields(&row) {
                let is_whole = fields.len() == self.names.len();
                source.skip(if is_whole { index + 1 } else { 0 });
                return Ok(is_whole.then_some(fields));
            }
        }
        Ok(None)
    }

    /// Whether `fields` repeat the header, as in files that were joined. Other columns would change what rows mean.
    fn is_header(&self, fields: &[String], line: u64) -> Result<bool, FileError> {
        let is_repeated =
            |name: &&String| !name.is_empty() && fields.iter().any(|field| field.trim().eq_ignore_ascii_case(name));
        if 2 * self.names.iter().filter(is_repeated).count() <= self.names.len() {
            return Ok(false);
        }
        let is_same = fields.len() == self.names.len()
            && fields.iter().zip(&self.names).all(|(field, name)| field.trim().eq_ignore_ascii_case(name));
        // Free cells may show the numbers that name their columns.
        let has_pieces = fields
            .iter()
            .any(|field| Symbol::of(field).is_some_and(|cell| cell.number().is_none() && cell.sides().is_some()));
        if is_same || has_pieces { Ok(is_same) } else { Err(FileError::SecondHeader(line)) }
    }
}

/// How many fields each of the first `count` rows below the line `index` has.
fn widths(
    source: &mut SourceLines,
    index: usize,
    splitter: &mut Splitter,
    count: usize,
) -> Result<Vec<usize>, FileError> {
    let mut widths = Vec::new();
    for below in index + 1..index + MAX_FIELD_LINES {
        if widths.len() == count || !widths.is_empty() && !source.has_begun_line(below) {
            break;
        }
        let Some(line) = source.peek(below)? else { break };
        let row = line.written().split(" # ").next().unwrap_or_default();
        // A quote that is left open is closed further down.
        widths.extend(splitter.fields(row).map(|fields| fields.len()).filter(|_| !line.is_blank()));
    }
    Ok(widths)
}
