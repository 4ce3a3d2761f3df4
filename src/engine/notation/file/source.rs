//! A file's lines, with a look at those ahead.

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io::Read;

use super::comments::settings;
use super::error::FileError;
use super::escapes::without_escapes;
use super::hints::Hints;
use crate::engine::text::{Line, LineReader, tidy};

/// What a spreadsheet writes in a cell that has no value.
const SPREADSHEET_ERRORS: [&str; 8] = ["N/A", "NV", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
/// So many comments are kept from the top, as they may be a header or a board's caption.
const COMMENTS_KEPT: usize = 8;

pub struct SourceLine {
    pub number: u64,
    /// Without its comment, and tidy.
    pub text: String,
    pub is_too_long: bool,
    /// As it was written, if that differs from `text`.
    written: Option<String>,
}

pub struct SourceLines<'a> {
    reader: LineReader<Box<dyn Read + 'a>>,
    ahead: VecDeque<SourceLine>,
    /// The user's, and those of the comments read so far.
    pub hints: Hints,
    pub names_rules: bool,
    /// The user's word counts for more than a comment.
    is_notation_given: bool,
    has_begun: bool,
}

impl SourceLine {
    pub fn written(&self) -> &str {
        self.written.as_deref().unwrap_or(&self.text)
    }

    /// Whether it holds a comment at most.
    pub fn is_blank(&self) -> bool {
        self.text.is_empty() && !self.is_too_long
    }

    pub fn comment(&self) -> Option<&str> {
        self.written().split_once('#').filter(|_| !self.text.contains('#')).map(|(_, comment)| comment)
    }
}

impl<'a> SourceLines<'a> {
    /// Reads the comments at the top, and waits for the line after them.
    pub fn open(input: Box<dyn Read + 'a>, hints: Hints) -> Result<Self, FileError> {
        let (reader, ahead, is_notation_given) = (LineReader::new(input), VecDeque::new(), hints.notation.is_some());
        let mut source = Self { reader, ahead, hints, names_rules: false, is_notation_given, has_begun: false };
        while source.peek(source.ahead.len())?.is_some_and(SourceLine::is_blank) {
            source.skip(usize::from(source.ahead.len() > COMMENTS_KEPT));
        }
        source.has_begun = true;
        Ok(source)
    }

    /// Whether `next` would answer without waiting.
    pub fn has_line(&mut self) -> bool {
        !self.ahead.is_empty() || self.reader.has_line()
    }

    /// Whether any of the line `index` ahead has arrived, so that a client is not waiting for an answer before it sends it.
    pub fn has_begun_line(&mut self, index: usize) -> bool {
        index < self.ahead.len() || self.reader.has_bytes()
    }

    pub fn next(&mut self) -> Result<Option<SourceLine>, FileError> {
        self.ahead.pop_front().map_or_else(|| self.read(), |line| Ok(Some(line)))
    }

    /// Drops lines that have been looked at.
    pub fn skip(&mut self, count: usize) {
        self.ahead.drain(..count.min(self.ahead.len()));
    }

    pub fn peek(&mut self, index: usize) -> Result<Option<&SourceLine>, FileError> {
        while self.ahead.len() <= index
            && let Some(line) = self.read()?
        {
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(index))
    }

    /// Drops the next lines for as long as `is_unwanted` holds for their bytes, without the cost of copying them.
    pub fn skip_while(&mut self, is_unwanted: impl Fn(&[u8]) -> bool) -> Result<(), FileError> {
        while self.ahead.is_empty()
            && let Some(line) = self.read_unless(&is_unwanted)?
        {
            self.ahead.extend(line);
        }
        Ok(())
    }

    fn read(&mut self) -> Result<Option<SourceLine>, FileError> {
        Ok(self.read_unless(|_| false)?.flatten())
    }

    fn read_unless(&mut self, is_unwanted: impl Fn(&[u8]) -> bool) -> Result<Option<Option<SourceLine>>, FileError> {
        let Some(line) = self.reader.next_line()? else { return Ok(None) };
        if is_unwanted(line.bytes) {
            return Ok(Some(None));
        }
        // The second byte of gzip's mark is no UTF-8.
        if line.number == 1 && line.bytes.starts_with("\x1f\u{fffd}".as_bytes()) {
            return Err(FileError::Gzip);
        }
        let content = line.content();
        let is_plain = matches!(content, Some(Cow::Borrowed(text)) if text.len() == line.bytes.len());
        let mut text = content.map(String::from);
        if !is_plain && !line.is_cut() && line.comment().is_some_and(is_cell_of_a_spreadsheet) {
            text = Some(tidy(line.bytes));
        }
        let mut written = (!is_plain).then(|| String::from_utf8_lossy(line.bytes).replace(['\u{feff}', '\x1a'], ""));
        if let Some(coloured) = written.as_mut().filter(|written| written.contains("\x1b[") && !line.is_cut()) {
            *coloured = without_escapes(coloured);
            text = Line::new(coloured.as_bytes()).content().map(String::from);
        }
        // A paste from Markdown may bring its fences.
        if text
            .as_ref()
            .is_some_and(|text| text.strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphanumeric)))
        {
            (text, written) = (Some(String::new()), None);
        }
        let mut line =
            SourceLine { number: line.number, is_too_long: text.is_none(), text: text.unwrap_or_default(), written };
        if line.is_blank()
            && let Some(comment) = line.comment()
        {
            match settings(comment) {
                // Further down, such a comment is likelier to be a remark.
                Err(FileError::UnknownNotation(_)) if self.has_begun || self.is_notation_given => {}
                named => {
                    if let Some(named) = named? {
                        self.follow(named, line.number)?;
                        line.written = None;
                    }
                }
            }
        }
        Ok(Some(Some(line)))
    }

    /// Files that were joined have such comments further down too, and there they must agree with the top.
    fn follow(&mut self, named: Hints, line: u64) -> Result<(), FileError> {
        let (hints, has_begun) = (&mut self.hints, self.has_begun);
        if let Some(rules) = named.rules {
            if rules != hints.game() && (has_begun || hints.rules.is_some()) {
                return Err(FileError::OtherRules(rules, hints.game()));
            }
            (hints.rules, self.names_rules) = (Some(rules), self.names_rules || !has_begun);
        }
        if let Some(notation) = named.notation.filter(|_| !self.is_notation_given) {
            match hints.notation.replace(notation) {
                Some(earlier) if earlier != notation => return Err(FileError::OtherNotation(notation, earlier)),
                _ => {}
            }
        }
        for (known, named) in [(&mut hints.first, named.first), (&mut hints.free, named.free)] {
            if named.is_some() && named != *known && (has_begun || known.is_some()) {
                return Err(FileError::OtherSymbol(line));
            }
            *known = known.or(named);
        }
        Ok(())
    }
}

/// Whether what follows a `#` shows that it begins a cell, and not a comment.
fn is_cell_of_a_spreadsheet(rest: &[u8]) -> bool {
    let cell = rest.split(|byte| b",;\t".contains(byte)).next().unwrap_or_default();
    (cell.is_empty() && rest.starts_with(b",")) || SPREADSHEET_ERRORS.iter().any(|error| error.as_bytes() == cell)
}
