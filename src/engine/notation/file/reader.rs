//! A file of positions or games, in which every line of data gives one entry.

use std::collections::VecDeque;
use std::io::Read;

use super::super::{Notation, NotationError, with_history};
use super::error::FileError;
use super::hints::{Hints, Purpose};
use super::interpreter::Interpreter;
use super::moves;
use super::record::{Data, Entry, Record};
use super::shape::Records;
use super::sides::{ReadPosition, Start};
use super::source::SourceLines;
use crate::engine::game::Rules;
use crate::engine::text::{printable, shortened};

/// Before the first entry is given out, up to this many that have arrived are read, as one may refuse the file.
const ENTRIES_READ_AHEAD: usize = 1024;

pub struct PositionFile<'a> {
    pub rules: Rules,
    /// Whether a comment has named them.
    pub names_rules: bool,
    records: Records<'a>,
    interpreter: Interpreter,
    ready: VecDeque<Entry>,
    /// How many entries with a position have been given out.
    given: u64,
    has_boards: bool,
}

impl<'a> PositionFile<'a> {
    /// Reads the comments at the top, and waits for the line after them.
    pub fn open(input: impl Read + 'a, hints: Hints, purpose: Purpose) -> Result<Self, FileError> {
        let source = SourceLines::open(Box::new(input), hints)?;
        if let Some(notation) =
            source.hints.notation.filter(|notation| purpose == Purpose::Games && !notation.has_moves())
        {
            return Err(FileError::NoMoves(notation));
        }
        let (rules, names_rules, interpreter) =
            (source.hints.game(), source.names_rules, Interpreter::new(&source.hints, purpose));
        let records = Records::new(source, purpose);
        Ok(Self { rules, names_rules, records, interpreter, ready: VecDeque::new(), given: 0, has_boards: false })
    }

    /// The one that more lines can be written in. Nothing until its lines or a comment have told.
    pub fn notation(&self) -> Option<Notation> {
        self.records
            .source
            .hints
            .notation
            .or(self.has_boards.then_some(Notation::Board))
            .or(self.interpreter.notation())
    }

    pub fn is_table(&self) -> bool {
        self.records.is_table()
    }

    /// Whether the next entry may be long in coming.
    pub fn is_idle(&mut self) -> bool {
        self.ready.is_empty() && self.records.ahead.is_empty() && !self.records.source.has_line()
    }

    /// Reads to the end, only to find out whether the file is refused.
    pub fn check(mut self) -> Result<(), FileError> {
        let is_plain_digits = |line: &[u8]| {
            let (digits, rest) = line.split_at(line.iter().take_while(|byte| matches!(byte, b'1'..=b'9')).count());
            rest.is_empty() || digits.len() > 1 && rest[0] == b' '
        };
        let is_word = |line: &[u8]| line.contains(&b'/') && line.iter().all(|byte| b".12/".contains(byte));
        while let Some(entry) = self.read()? {
            if self.has_only_digits() {
                self.records.source.skip_while(is_plain_digits)?;
            } else if entry.is_some_and(|entry| entry.signs.is_none() && is_word(entry.text.as_bytes())) {
                self.records.source.skip_while(is_word)?;
            }
        }
        Ok(())
    }

    /// The next entry, or `Some(None)` if the next line gives none.
    pub fn next_line(&mut self) -> Result<Option<Option<Entry>>, FileError> {
        let next = match self.ready.pop_front() {
            Some(entry) => Some(Some(entry)),
            None => self.read().map_err(|cause| self.after_answers(cause))?,
        };
        if let Some(Some(Entry { game: Ok(_), .. })) = next {
            while self.given == 0
                && self.ready.len() < ENTRIES_READ_AHEAD
                && (!self.records.ahead.is_empty() || self.records.source.has_begun_line(0))
            {
                let Some(entry) = self.read()? else { break };
                self.ready.extend(entry);
            }
            self.given += 1;
        }
        Ok(next)
    }

    pub fn entries(&mut self) -> impl Iterator<Item = Result<Entry, FileError>> {
        std::iter::from_fn(|| self.next_line().transpose()).filter_map(Result::transpose)
    }

    fn has_only_digits(&self) -> bool {
        self.records.are_lines_of_moves() && self.records.ahead.is_empty() && self.interpreter.is_sure_of_digits()
    }

    fn read(&mut self) -> Result<Option<Option<Entry>>, FileError> {
        // Large files are nearly always digits, and a line of those alone needs no further look.
        if self.records.purpose == Purpose::Solving && self.has_only_digits() {
            let Some(line) = self.records.source.next()? else { return Ok(None) };
            match Notation::Digits.read(&line.text, self.rules) {
                game @ Ok(_) => {
                    let (notation, signs, score) = (Notation::Digits, None, None);
                    return Ok(Some(Some(Entry { line: line.number, text: line.text, notation, game, signs, score })));
                }
                Err(_) => self.records.ahead.extend(Record::of_line(line)),
            }
            return self.records.ahead.pop_front().map(|record| self.entry(record)).transpose().map(Some);
        }
        if self.records.ahead.is_empty() && !self.records.read()? {
            return Ok(None);
        }
        self.records.ahead.pop_front().map(|record| self.entry(record)).transpose().map(Some)
    }

    /// A solver prints its answers as it goes, so its user must learn what those rested on.
    fn after_answers(&self, cause: FileError) -> FileError {
        if self.given == 0 || !self.records.purpose.is_solving() || matches!(cause, FileError::Io(_)) {
            return cause;
        }
        FileError::AfterAnswers { count: self.given, assumed: self.interpreter.assumptions(), cause: Box::new(cause) }
    }

    fn entry(&mut self, record: Record) -> Result<Entry, FileError> {
        let purpose = self.records.purpose;
        self.has_boards |= matches!(record.data, Ok(Data::SymbolGrid(_) | Data::Word(_)));
        let (notation, position) = match record.data {
            Ok(Data::Word(_)) | Err(_) => (Notation::Board, Err(NotationError::List)),
            _ => self.interpreter.read(&record, &mut self.records)?,
        };
        let Record { line, mut text, data, score } = record;
        let mut score = score.filter(|_| purpose == Purpose::Checking).map(|word| moves::read_score(&word, self.rules));
        let position = match (data, position) {
            (Ok(Data::Word(game)), _) => Ok(ReadPosition { game: *game, signs: None, start: Start::Certain }),
            (Ok(Data::Line), Ok(position)) => {
                let (moves, word) = moves::split_score(&text, notation, self.rules, purpose);
                score = word.map(|word| moves::read_score(word, self.rules));
                text.truncate(moves.len());
                Ok(position)
            }
            (Ok(Data::SymbolGrid(grid)), Ok(position)) => {
                let without_score = grid
                    .last_field
                    .and_then(|field| text.strip_suffix(&field)?.strip_suffix(' '))
                    .filter(|text| !text.contains([' ', ',']));
                text = if text.is_empty() {
                    position.game.board().to_string()
                } else {
                    printable(without_score.unwrap_or(&text))
                };
                Ok(position)
            }
            (Err(cause), _) | (_, Err(cause)) => {
                let is_binary = text.contains(|sign: char| sign.is_control() || sign == char::REPLACEMENT_CHARACTER);
                text = shortened(&text, 4096);
                Err(if is_binary { NotationError::Binary } else { cause })
            }
            (_, position) => position,
        };
        let (position, score) = match score.transpose() {
            Ok(score) => (position, score),
            Err(cause) => (position.and(Err(cause)), None),
        };
        let signs = position.as_ref().ok().and_then(|position| position.signs);
        let mut entry = Entry { line, text, notation, game: position.map(|position| position.game), signs, score };
        if matches!(purpose, Purpose::Openings | Purpose::Questions) {
            entry.game = match entry.ending() {
                Some(ending) => Err(NotationError::GameOver(ending)),
                None => entry.game.and_then(with_history),
            };
        }
        Ok(entry)
    }
}
