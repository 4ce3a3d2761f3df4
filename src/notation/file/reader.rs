//! A file of positions or games, in one notation. Its entries depend on its bytes alone, not on when those arrive.

use std::collections::VecDeque;
use std::io::Read;

use super::super::kind::is_empty_board;
use super::super::{FileError, Notation, NotationError, board};
use super::comments::{check_same, named_notation, named_rules, setting};
use super::detection::{Detector, Reading};
use super::items::{self, Form, Item, Source, SourceLine};
use super::line::Parsed;
use super::table::{self, ColumnLayout, Row};
use crate::game::{Game, Kind, Rules};
use crate::search::Score;
use crate::text::shortened;

/// Ambiguous lines wait for one that tells their notation, up to this many bytes.
const MAX_WAITING_BYTES: usize = 16 << 20;

/// What the lines are read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Solving,
    /// Each line ends in its score.
    Checking,
    /// The positions are to be played from, so they get a history.
    Openings,
    Questions,
    /// They may be over.
    Games,
}

impl Purpose {
    pub(super) fn is_solving(self) -> bool {
        matches!(self, Self::Solving | Self::Checking)
    }
}

/// What the user has said about a file.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub rules: Option<Rules>,
    pub notation: Option<Notation>,
}

pub struct Entry {
    pub line: u64,
    /// The position as it was written, or the word of a board that took several lines.
    pub text: String,
    pub notation: Notation,
    pub game: Result<Game, NotationError>,
    pub score: Option<Score>,
}

pub struct PositionFile<R> {
    pub rules: Rules,
    /// Whether a comment has named them.
    pub names_rules: bool,
    purpose: Purpose,
    /// The user's word counts for more than a comment.
    is_notation_given: bool,
    source: Source<R>,
    table: Option<ColumnLayout>,
    detector: Detector,
    /// Whether a line has held a position, after which no header can come.
    has_begun: bool,
    /// From the first ambiguous item on, until the notation is known.
    waiting: Vec<Item>,
    waiting_bytes: usize,
    ready: VecDeque<Item>,
}

impl<R: Read> PositionFile<R> {
    /// Reads the comments at the top, and waits for the line after them.
    pub fn open(input: R, hints: Hints, purpose: Purpose) -> Result<Self, FileError> {
        let (mut source, mut named) = (Source::new(input), Hints::default());
        while let Some(line) = source.next_if(SourceLine::is_blank)? {
            named.notation =
                named.notation.or(named_notation(&line).filter(|_| hints.notation.is_none()).transpose()?);
            if let Some(rules) = named_rules(&line)? {
                check_same(rules, *named.rules.get_or_insert(hints.rules.unwrap_or(rules)))?;
            }
        }
        let rules = hints.rules.or(named.rules).unwrap_or(Rules::standard(Kind::ConnectFour));
        let notation = hints.notation.or(named.notation);
        let mut detector = Detector::new(rules, purpose);
        notation.into_iter().try_for_each(|notation| detector.name(notation))?;
        Ok(Self {
            rules,
            names_rules: named.rules.is_some(),
            purpose,
            is_notation_given: hints.notation.is_some(),
            source,
            table: None,
            detector,
            has_begun: false,
            waiting: Vec::new(),
            waiting_bytes: 0,
            ready: VecDeque::new(),
        })
    }

    /// Nothing until its lines or a comment have told.
    pub fn notation(&self) -> Option<Notation> {
        self.detector.is_settled().then(|| self.detector.notation())
    }

    pub fn is_table(&self) -> bool {
        self.table.is_some()
    }

    /// Whether the next entry may be long in coming.
    pub fn is_idle(&mut self) -> bool {
        self.ready.is_empty() && !self.source.has_line()
    }

    /// The next entry, or `Some(None)` if the next line gives none yet.
    pub fn next_line(&mut self) -> Result<Option<Option<Entry>>, FileError> {
        if self.ready.is_empty() {
            match self.source.next()? {
                Some(line) => self.take_line(line)?,
                None if self.waiting.is_empty() => return Ok(None),
                None => self.conclude()?,
            }
        }
        Ok(Some(self.ready.pop_front().map(|item| self.entry(item))))
    }

    pub fn entries(&mut self) -> impl Iterator<Item = Result<Entry, FileError>> {
        std::iter::from_fn(|| self.next_line().transpose()).filter_map(Result::transpose)
    }

    fn take_line(&mut self, line: SourceLine) -> Result<(), FileError> {
        self.follow_comment(&line)?;
        if line.content.is_none() {
            return self.take(line.into());
        }
        if !line.is_blank() && self.take_header(&line)? {
            return Ok(());
        }
        if let Some(table) = &self.table {
            let Some(row) = table.row(line.written()) else { return Ok(()) };
            let whole = || if line.is_blank() { line.written() } else { line.text() }.to_owned();
            let (text, form) = match row {
                Ok(Row::Position(text)) => (Ok(text), Form::Line),
                Ok(Row::Cells(text, notation)) => (Ok(text), Form::Row(whole(), notation)),
                Err(cause) => (Err(cause), Form::Row(whole(), None)),
            };
            return self.take(Item { line: line.number, text, form });
        }
        if line.is_blank() || items::is_rule(line.text()) {
            return Ok(());
        }
        if self.detector.is_settled()
            && self.detector.notation().has_moves()
            && line.text().starts_with(|first: char| first.is_ascii_digit())
        {
            // No board over several lines begins so.
            return self.take(line.into());
        }
        self.items(line)?.into_iter().try_for_each(|item| self.take(item))
    }

    /// Files that were joined have such comments further down too.
    fn follow_comment(&mut self, line: &SourceLine) -> Result<(), FileError> {
        named_rules(line)?.into_iter().try_for_each(|rules| check_same(rules, self.rules))?;
        if let Some(Ok(notation)) = named_notation(line).filter(|_| !self.is_notation_given) {
            self.detector.name(notation)?;
            self.ready.extend(self.waiting.drain(..));
        }
        Ok(())
    }

    /// Whether `line` is a header. One comes before any position, or again where tables were joined.
    fn take_header(&mut self, line: &SourceLine) -> Result<bool, FileError> {
        if self.has_begun && self.table.is_none() || self.purpose == Purpose::Games {
            return Ok(false);
        }
        if table::is_lone_header(line.text()) {
            return Ok(true);
        }
        if !table::may_be_header(line.written(), self.rules) || self.detector.fits(line.text()) {
            return Ok(false);
        }
        if self.table.is_some() {
            // A row with many words in it only looks like one.
            return Ok(ColumnLayout::of(line.written(), self.rules).map(|table| self.table = Some(table)).is_ok());
        }
        while self.source.next_if(|next| next.is_blank() && setting(next).is_none())?.is_some() {}
        let is_header =
            self.source.peek()?.is_some_and(|row| table::confirms(line.written(), row.written(), self.rules));
        if is_header {
            self.table = Some(ColumnLayout::of(line.written(), self.rules)?);
        }
        Ok(is_header)
    }

    /// The boards that begin on `first`, or else each line that was looked at.
    fn items(&mut self, first: SourceLine) -> Result<Vec<Item>, FileError> {
        let rules = self.rules;
        if let Some(block) = self.source.bracketed(&first)? {
            return Ok(vec![block]);
        }
        if items::drawn_cells(first.text()).is_some() {
            let rows = self.source.rows(first, rules, |line| items::drawn_cells(line).is_some())?;
            return Ok(items::boards(&rows, rules, items::drawn_cells));
        }
        // A client that sends digits gets its answer at once.
        let is_digits = || first.text().bytes().all(|byte| matches!(byte, b'1'..=b'9'));
        let is_row = |line: &str| items::bare_cells(line, rules).is_some();
        if !self.detector.allows(Notation::Board)
            || rules.rows() == 1
            || !is_row(first.text())
            || is_digits() && !self.detector.is_settled()
        {
            return Ok(vec![first.into()]);
        }
        let rows = self.source.rows(first, rules, is_row)?;
        let boards = items::boards(&rows, rules, |line| items::bare_cells(line, rules));
        let are_positions = rows.iter().all(|row| self.detector.fits(row.text()));
        if are_positions && boards.iter().all(|board| board.text.as_ref().is_ok_and(|text| self.detector.fits(text))) {
            let readings = [Notation::Moves, Notation::Board].map(Reading::In).into();
            return Err(FileError::Ambiguous { line: rows[0].number, text: rows[0].text().to_owned(), readings });
        }
        Ok(if are_positions || rows.len() == 1 { rows.into_iter().map(Item::from).collect() } else { boards })
    }

    fn take(&mut self, item: Item) -> Result<(), FileError> {
        let text = item.text.as_deref().ok().filter(|_| !matches!(item.form, Form::Row(_, Some(_))));
        if let Some(text) = text {
            self.has_begun = self.has_begun || !is_empty_board(text) && self.detector.fits(text);
            self.detector.observe(text);
        }
        if self.detector.is_settled()
            || self.waiting.is_empty() && !text.is_some_and(|text| self.detector.is_ambiguous(text))
        {
            self.ready.extend(self.waiting.drain(..).chain([item]));
            return Ok(());
        }
        self.waiting_bytes += size_of::<Item>() + text.map_or(0, str::len);
        self.waiting.push(item);
        if self.waiting_bytes > MAX_WAITING_BYTES { self.conclude() } else { Ok(()) }
    }

    fn conclude(&mut self) -> Result<(), FileError> {
        let waiting = std::mem::take(&mut self.waiting);
        self.detector.conclude(waiting.iter().filter_map(|item| Some((item.line, item.text.as_deref().ok()?))))?;
        self.ready.extend(waiting);
        self.waiting_bytes = 0;
        Ok(())
    }

    fn entry(&self, Item { line, text, form }: Item) -> Entry {
        let (written, read) = match (text, &form) {
            (Err(cause), _) => (String::new(), Err(cause)),
            (Ok(text), &Form::Row(_, Some(notation))) => {
                let read = notation.read(&text, self.rules).map(|game| (notation, game, None));
                (text, read)
            }
            (Ok(mut text), _) => match self.detector.read(&text) {
                Ok((notation, Parsed { text: position, game, score })) => {
                    text.truncate(position.len());
                    (text, Ok((notation, game, score)))
                }
                Err(cause) => (text, Err(cause)),
            },
        };
        let text = match (form, &read) {
            (Form::Row(row, _), _) => row,
            (Form::SeveralLines, Ok((notation, game, _))) if !notation.has_moves() => notation.write(game),
            _ => written,
        };
        match read {
            Ok((notation, game, score)) => Entry { line, text, notation, game: self.checked(game), score },
            Err(cause) => Entry {
                line,
                text: shortened(&text, 4096),
                notation: self.detector.notation(),
                game: Err(cause),
                score: None,
            },
        }
    }

    fn checked(&self, game: Game) -> Result<Game, NotationError> {
        match self.purpose {
            Purpose::Games => Ok(game),
            _ if game.turn().is_none() => Err(NotationError::GameOver),
            Purpose::Solving | Purpose::Checking => Ok(game),
            Purpose::Openings | Purpose::Questions => board::with_history(game),
        }
    }
}
