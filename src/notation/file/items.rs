//! Cuts a file into items that hold one position each: a line, a row of a table, or a board over several lines.
//!
//! How a line is cut depends only on the lines around it, and never on when they arrive.

use std::io::Read;

use super::super::{FileError, Notation, NotationError, board, grammar};
use crate::game::Rules;
use crate::text::{LineReader, MAX_LINE, joined, tidy};

/// What a spreadsheet writes in a cell that has no value.
const SPREADSHEET_ERRORS: [&str; 8] = ["N/A", "NV", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
/// Boards that follow each other with nothing between are cut apart this many at a time.
const BOARDS_IN_A_RUN: usize = 64;

pub struct SourceLine {
    pub number: u64,
    /// Without its comment, and tidy. Nothing if it is too long.
    pub content: Option<String>,
    /// As it was written, if it has a `#` or a tab, which mean more in a table.
    written: Option<String>,
}

pub struct Item {
    pub line: u64,
    /// On one line, however it was written.
    pub text: Result<String, NotationError>,
    pub form: Form,
}

pub enum Form {
    Line,
    SeveralLines,
    /// With the whole row, and the notation if the header has told it.
    Row(String, Option<Notation>),
}

/// Lines, with a look at the next one.
pub struct Source<R> {
    reader: LineReader<R>,
    ahead: Option<SourceLine>,
}

impl SourceLine {
    pub fn text(&self) -> &str {
        self.content.as_deref().unwrap_or_default()
    }

    pub fn written(&self) -> &str {
        self.written.as_deref().unwrap_or(self.text())
    }

    pub fn is_blank(&self) -> bool {
        self.content.as_deref() == Some("")
    }
}

impl From<SourceLine> for Item {
    fn from(line: SourceLine) -> Self {
        Self { line: line.number, text: line.content.ok_or(NotationError::TooLong), form: Form::Line }
    }
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Self {
        Self { reader: LineReader::new(input), ahead: None }
    }

    /// Whether the next line has arrived.
    pub fn has_line(&mut self) -> bool {
        self.ahead.is_some() || self.reader.has_line()
    }

    pub fn next(&mut self) -> Result<Option<SourceLine>, FileError> {
        self.ahead.take().map_or_else(|| self.read(), |line| Ok(Some(line)))
    }

    pub fn next_if(&mut self, is_wanted: impl FnOnce(&SourceLine) -> bool) -> Result<Option<SourceLine>, FileError> {
        Ok(if self.peek()?.is_some_and(is_wanted) { self.ahead.take() } else { None })
    }

    pub fn peek(&mut self) -> Result<Option<&SourceLine>, FileError> {
        if self.ahead.is_none() {
            self.ahead = self.read()?;
        }
        Ok(self.ahead.as_ref())
    }

    fn read(&mut self) -> Result<Option<SourceLine>, FileError> {
        let Some(line) = self.reader.next_line()? else {
            return Ok(None);
        };
        // The second byte of gzip's mark is no UTF-8.
        if line.number == 1 && line.bytes.starts_with("\x1f\u{fffd}".as_bytes()) {
            return Err(FileError::Gzip);
        }
        let written =
            memchr::memchr2(b'#', b'\t', line.bytes).map(|_| String::from_utf8_lossy(line.bytes).into_owned());
        let content = match line.comment() {
            Some(rest) if is_cell_of_a_spreadsheet(rest) && !line.is_cut() => Some(tidy(line.bytes)),
            _ => line.content().map(String::from),
        };
        Ok(Some(SourceLine { number: line.number, content, written }))
    }

    /// The list or the JSON object that `first` leaves open, up to its end or to a line that cannot belong to it.
    pub fn bracketed(&mut self, first: &SourceLine) -> Result<Option<Item>, FileError> {
        let (mut text, mut depth) = (first.text().to_owned(), depth_of(first.text()));
        let is_object = text == "{";
        let is_list = || grammar::array_start(&text).is_some_and(|list| list.starts_with("[[") || has_only_cells(list));
        if depth <= 0 || !(is_object || is_list()) {
            return Ok(None);
        }
        let continues = |line: &SourceLine| {
            let text = line.text();
            is_object || text.starts_with(['[', ']', '{', '}', '"']) || text.contains("dtype=") || has_only_cells(text)
        };
        while depth > 0
            && let Some(line) = self.next_if(continues)?
        {
            depth += depth_of(line.text());
            if text.len() <= MAX_LINE {
                text.extend([" ", line.text()]);
            }
        }
        Ok(Some(Item {
            form: Form::SeveralLines,
            line: first.number,
            text: Some(text).filter(|text| text.len() <= MAX_LINE).ok_or(NotationError::TooLong),
        }))
    }

    /// `first` and the rows that follow it, without the rules of a drawing between them.
    pub fn rows(
        &mut self,
        first: SourceLine,
        rules: Rules,
        is_row: impl Fn(&str) -> bool,
    ) -> Result<Vec<SourceLine>, FileError> {
        let mut rows = vec![first];
        while let Some(line) = self.next_if(|line| {
            is_rule(line.text()) || (rows.len() < BOARDS_IN_A_RUN * rules.rows() && is_row(line.text()))
        })? {
            rows.extend(Some(line).filter(|line| !is_rule(line.text())));
        }
        Ok(rows)
    }
}

/// The boards that `rows` make up, as lists of rows, or one error if they are not whole.
pub fn boards(rows: &[SourceLine], rules: Rules, cells: impl Fn(&str) -> Option<Vec<&str>>) -> Vec<Item> {
    if !rows.len().is_multiple_of(rules.rows()) {
        let error = NotationError::RowCount { found: rows.len(), expected: rules.rows() };
        return vec![Item { form: Form::SeveralLines, line: rows[0].number, text: Err(error) }];
    }
    let list = |row: &SourceLine| format!("[{}]", joined(cells(row.text()).unwrap_or_default(), " "));
    let board = |rows: &[SourceLine]| Item {
        form: Form::SeveralLines,
        line: rows[0].number,
        text: Ok(format!("[{}]", joined(rows.iter().map(list), " "))),
    };
    rows.chunks(rules.rows()).map(board).collect()
}

/// The cells of a row of the protocol's drawing, such as `| |X|O|`. X and yellow are bot 1's.
pub fn drawn_cells(line: &str) -> Option<Vec<&str>> {
    let cell = |text| match str::trim(text) {
        "" => ".",
        "Y" => "1",
        "R" => "2",
        sign => sign,
    };
    Some(line.strip_prefix('|')?.strip_suffix('|')?.split('|').map(cell).collect())
}

/// The cells of one row of the board with no brackets, such as `0 1 2` or `.xo`.
pub fn bare_cells(line: &str, rules: Rules) -> Option<Vec<&str>> {
    let cells = match line.contains([',', ';', ' ']) {
        true => grammar::as_fields(line, grammar::separator_of(line)),
        false => line.matches(|_| true).collect(),
    };
    (cells.len() == rules.columns() && cells.iter().all(|cell| board::is_cell(cell))).then_some(cells)
}

/// The line below a drawing's row.
pub fn is_rule(line: &str) -> bool {
    line.starts_with("+-") && line.bytes().all(|byte| matches!(byte, b'+' | b'-'))
}

/// Whether what follows a `#` shows that it begins a cell, and not a comment.
fn is_cell_of_a_spreadsheet(rest: &[u8]) -> bool {
    let cell = rest.split(|byte| b",;\t".contains(byte)).next().unwrap_or_default();
    (cell.is_empty() && rest.starts_with(b",")) || SPREADSHEET_ERRORS.iter().any(|error| error.as_bytes() == cell)
}

fn depth_of(text: &str) -> isize {
    text.matches(['[', '(', '{']).count() as isize - text.matches([']', ')', '}']).count() as isize
}

fn has_only_cells(text: &str) -> bool {
    text.split([' ', ',', '[', ']', ')', '"', '\'']).all(|word| word.is_empty() || board::is_cell(word))
}
