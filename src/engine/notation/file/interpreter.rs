//! Makes a game of each record, all in one reading.
//!
//! A reading that nobody has named is chosen at the first record, and kept. Its rivals are watched. A record that fits
//! only a rival refuses the file, if that rival would change an answer or looks just like the chosen reading.

use super::super::kind::is_empty_board;
use super::super::{Notation, NotationError, Setting, Symbol};
use super::error::FileError;
use super::hints::{Hints, Purpose};
use super::moves;
use super::reading::Reading;
use super::record::{Data, Record};
use super::shape::Records;
use super::sides::{self, ReadPosition, Start};
use super::starts::Starts;
use crate::engine::game::{Flaw, Game, SetupError};

/// A rival is tried on this many records. After that, only one that a record has spoken for still is.
const RECORDS_COMPARED: u64 = 1000;
/// Ambiguous records wait for one that tells their reading, up to about this many bytes.
const MAX_WAITING_BYTES: usize = 16 << 20;

struct Rival {
    reading: Reading,
    is_ruled_out: bool,
    /// Whether it gives another position for a record that has been answered.
    differs: bool,
    /// The refusal for the first record that fitted it and not the chosen reading.
    objection: Option<FileError>,
}

pub struct Interpreter {
    purpose: Purpose,
    chosen: Option<Reading>,
    rivals: Vec<Rival>,
    count: u64,
    has_objection: bool,
    /// Whether the first line of digits had a score.
    has_scores: Option<bool>,
    starts: Starts,
}

impl Interpreter {
    pub fn new(hints: &Hints, purpose: Purpose) -> Self {
        let rivals = Reading::all(hints).into_iter().map(|reading| Rival {
            reading,
            is_ruled_out: false,
            differs: false,
            objection: None,
        });
        Self {
            purpose,
            chosen: hints.notation.map(Reading::of),
            rivals: rivals.collect(),
            count: 0,
            has_objection: false,
            has_scores: None,
            starts: Starts::default(),
        }
    }

    pub fn notation(&self) -> Option<Notation> {
        self.chosen.map(|reading| reading.notation)
    }

    /// Whether lines of several digits from 1 can no longer change what is known.
    pub fn is_sure_of_digits(&self) -> bool {
        self.notation() == Some(Notation::Digits) && self.count > RECORDS_COMPARED && !self.has_objection
    }

    /// What the answers so far rest on, in words.
    pub fn assumptions(&self) -> String {
        let notation = self.notation().unwrap_or(Notation::Board);
        let first = self.starts.assumed_first().map(|first| format!(" and that `{first}` began")).unwrap_or_default();
        format!("the notation `{notation}`{first}")
    }

    /// The position of `record`, which the `rest` of the file may help to tell, and the notation that it is in.
    pub fn read(
        &mut self,
        record: &Record,
        rest: &mut Records,
    ) -> Result<(Notation, Result<ReadPosition, NotationError>), FileError> {
        let reading = match self.chosen {
            _ if is_empty_board(&record.text) => Reading::of(Notation::Moves),
            Some(chosen) => chosen,
            None => self.choose(record, rest)?,
        };
        let hints = &rest.source.hints;
        let reading = self.follow_comment(hints)?.unwrap_or(reading);
        let position = self.read_in(reading, record, hints);
        self.count += 1;
        if position.is_ok() && reading.notation == Notation::Digits && !is_empty_board(&record.text) {
            self.has_scores.get_or_insert(record.text.contains(' '));
        }
        let position =
            if is_empty_board(&record.text) { position } else { self.compare(reading, position, record, hints)? };
        let is_text =
            || !record.text.starts_with(|first: char| first.is_ascii_digit()) && !moves::are_moves(&record.text);
        let position = match position {
            Err(_) if self.chosen.is_none() && matches!(record.data, Ok(Data::Line)) && is_text() => {
                Err(NotationError::Unknown(record.text.clone()))
            }
            position => position,
        };
        self.starts.check(&position, record.line, hints.game())?;
        Ok((self.notation().unwrap_or(reading.notation), position))
    }

    /// A comment further down may name the notation, if the lines above it are in that one.
    fn follow_comment(&mut self, hints: &Hints) -> Result<Option<Reading>, FileError> {
        let Some(named) = hints.notation else { return Ok(None) };
        match self.notation() {
            _ if self.purpose == Purpose::Games && !named.has_moves() => return Err(FileError::NoMoves(named)),
            Some(chosen) if chosen != named && self.count > 0 => return Err(FileError::OtherNotation(named, chosen)),
            _ if self.rivals.iter().any(|rival| rival.reading.notation != named) => {
                self.rivals.retain(|rival| rival.reading.notation == named && !rival.reading.has_index);
            }
            _ => {}
        }
        self.chosen = Some(Reading::of(named));
        Ok(self.chosen)
    }

    /// The reading for `record`. It becomes the file's, unless several agree on this record or none fits it.
    fn choose(&mut self, record: &Record, rest: &mut Records) -> Result<Reading, FileError> {
        let (hints, rules) = (rest.source.hints, rest.source.hints.game());
        let open = self.rivals.iter().filter(|rival| !rival.is_ruled_out).map(|rival| rival.reading);
        let open = Vec::from_iter(open.filter(|reading| reading.is_evident() || reading.has_index));
        let mut fitting =
            Vec::from_iter(open.iter().copied().filter(|&reading| self.board(reading, record, &hints).is_some()));
        let boards = Vec::from_iter(fitting.iter().map(|&reading| self.board(reading, record, &hints)));
        let has = |fitting: &[Reading], notation| fitting.contains(&Reading::of(notation));
        // A client may be waiting for the answer, so no later line has a say in these.
        let default = match &record.data {
            Ok(Data::SymbolGrid(grid)) => {
                // UCI's data, which is in columns, writes a free cell as `b`.
                let is_in_doubt =
                    fitting.iter().any(|reading| reading.has_index) || grid.cells.contains(&Symbol::named("b"));
                (has(&fitting, Notation::Board) && !is_in_doubt).then_some(Notation::Board)
            }
            _ if self.purpose.is_solving()
                && moves::are_digits(&record.text, self.purpose)
                && has(&open, Notation::Digits) =>
            {
                (has(&fitting, Notation::Digits) || Notation::Digits.can_write(rules)).then_some(Notation::Digits)
            }
            _ => None,
        };
        if boards.windows(2).all(|pair| pair[0] == pair[1])
            && (default.is_none() || boards.len() > 1 && default == Some(Notation::Board))
        {
            let evident = Vec::from_iter(fitting.iter().copied().filter(|reading| reading.is_evident()));
            self.chosen = evident.first().copied().filter(|_| fitting.len() == 1);
            return Ok(evident.first().copied().unwrap_or_else(|| self.likeliest(record, &hints)));
        }
        let (mut index, mut bytes) = (0, 0);
        while default.is_none()
            && fitting.len() > 1
            && rest.source.hints.notation.is_none()
            && bytes < MAX_WAITING_BYTES
            && (index < rest.ahead.len() || rest.read()?)
        {
            let Some(later) = rest.ahead.get(index) else { continue };
            let cells = if let Ok(Data::SymbolGrid(grid)) = &later.data { size_of_val(&grid.cells[..]) } else { 0 };
            (index, bytes) = (index + 1, bytes + size_of::<Record>() + later.text.len() + cells);
            // Lines of digits all have a score, or none has.
            let is_alike = |reading: Reading| {
                reading.notation != Notation::Digits || later.text.contains(' ') == record.text.contains(' ')
            };
            let still = Vec::from_iter(
                fitting
                    .iter()
                    .copied()
                    .filter(|&reading| is_alike(reading) && self.board(reading, later, &hints).is_some()),
            );
            if still.iter().any(|reading| reading.is_evident()) && !is_empty_board(&later.text) {
                fitting = still;
            }
        }
        let has_pairs = has(&fitting, Notation::Xy) || has(&fitting, Notation::Offsets);
        let notation = match (default.or(rest.source.hints.notation), &fitting[..], self.purpose) {
            (Some(notation), ..) | (_, &[Reading { notation, has_index: false, .. }], _) => notation,
            (.., Purpose::Openings) if has(&fitting, Notation::Moves) && (rules.has_gravity() || !has_pairs) => {
                Notation::Moves
            }
            (.., Purpose::Games) if has(&fitting, Notation::Digits) => Notation::Digits,
            _ => {
                let mut readings = Vec::from_iter(fitting.iter().map(Reading::to_string));
                readings.dedup();
                let setting = fitting.iter().all(|reading| !reading.has_index).then_some(Setting::Notation);
                return Err(FileError::Ambiguous { line: record.line, text: record.excerpt(), readings, setting });
            }
        };
        Ok(*self.chosen.insert(Reading::of(notation)))
    }

    /// For a record that fits no reading, the one whose complaint is likeliest to help.
    fn likeliest(&self, record: &Record, hints: &Hints) -> Reading {
        let Ok(Data::SymbolGrid(grid)) = &record.data else {
            return Reading::of(moves::likeliest(&record.text, hints.game(), self.purpose));
        };
        let readings = || grid.orders.iter().copied().map(Reading::of);
        let floats = |reading| {
            matches!(self.read_in(reading, record, hints), Err(NotationError::Board(SetupError(Flaw::Floating(_)))))
        };
        let is_open = |reading: &Reading| self.rivals.iter().any(|rival| rival.reading == *reading);
        readings()
            .filter(is_open)
            .find(|&reading| !floats(reading))
            .or(readings().find(is_open))
            .unwrap_or(Reading::of(Notation::Board))
    }

    /// Tries the rivals of `reading` on `record`, and refuses the file if they put an answer in doubt.
    fn compare(
        &mut self,
        reading: Reading,
        position: Result<ReadPosition, NotationError>,
        record: &Record,
        hints: &Hints,
    ) -> Result<Result<ReadPosition, NotationError>, FileError> {
        let is_asked = matches!(position, Err(NotationError::WhoBegan(_) | NotationError::DigitAndScore(_)));
        let (mut others, is_early) = (Vec::new(), self.count <= RECORDS_COMPARED);
        for index in 0..self.rivals.len() {
            let Rival { reading: other, differs, ref objection, .. } = self.rivals[index];
            if other == reading || is_asked || position.is_ok() && (differs || !is_early && objection.is_none()) {
                continue;
            }
            let (board, rival) = (self.board(other, record, hints), &mut self.rivals[index]);
            match (&position, board) {
                // That the other side began is no likelier than that another symbol is free.
                (Ok(ReadPosition { start: Start::Unusual, .. }), Some(_))
                    if other.free.is_some() && !rival.is_ruled_out =>
                {
                    let readings = vec!["with `0` as a free cell".to_owned(), other.to_string()];
                    return Err(FileError::Ambiguous {
                        line: record.line,
                        text: record.excerpt(),
                        readings,
                        setting: other.setting(),
                    });
                }
                (Ok(position), Some(board)) => rival.differs = board != position.game.board().digest(),
                (Ok(_), None) => {
                    rival.is_ruled_out = true;
                    // A board with a floating piece may have passed for one in another order.
                    rival.differs =
                        other == Reading::of(Notation::Board) && !reading.notation.has_moves() && self.chosen.is_some();
                }
                (Err(_), None) => {}
                (Err(cause), Some(_)) => {
                    others.extend(other.is_evident().then_some(other.notation));
                    let (line, assumed, cause) = (record.line, reading.to_string(), cause.to_string());
                    let objection = FileError::Contradicted {
                        line,
                        assumed,
                        cause,
                        rival: other.to_string(),
                        setting: other.setting(),
                    };
                    // A lone 0 is as likely to be a mistyped column.
                    if other.usual() == reading.notation && !rival.is_ruled_out && record.text != "0" {
                        return Err(objection);
                    }
                    rival.objection.get_or_insert(objection);
                    self.has_objection = true;
                }
            }
            if let Some(objection) = rival.objection.take_if(|_| rival.differs) {
                return Err(objection);
            }
        }
        Ok(position.map_err(|cause| {
            if others.is_empty() { cause } else { NotationError::OtherNotation { cause: Box::new(cause), others } }
        }))
    }

    /// What `reading` makes of `record`, if it fits. A board fits even if it is not known whose turn it is.
    fn board(&self, reading: Reading, record: &Record, hints: &Hints) -> Option<u64> {
        match self.read_in(reading, record, hints) {
            // Cells that have moved by one would too often pass for a game that the other side began.
            Ok(position) if reading.has_index && position.start == Start::Unusual => None,
            Ok(position) => Some(position.game.board().digest()),
            Err(NotationError::WhoBegan([first, _])) => {
                self.board(reading, record, &Hints { first: Some(first), ..*hints })
            }
            Err(_) => None,
        }
    }

    fn read_in(&self, reading: Reading, record: &Record, hints: &Hints) -> Result<ReadPosition, NotationError> {
        let (Reading { notation, free, has_index }, rules) = (reading, hints.game());
        let misfit = || NotationError::Syntax(record.text.clone(), notation);
        if let Ok(Data::SymbolGrid(grid)) = &record.data {
            let cells = grid
                .cells
                .get(usize::from(has_index)..)
                .and_then(|cells| cells.get(..rules.cell_count()))
                .ok_or_else(misfit)?;
            let is_score = has_index
                && self.purpose == Purpose::Checking
                && record.score.as_deref().and_then(Symbol::of) == cells.last().copied();
            if notation.has_moves()
                || is_score
                || free.is_some_and(|free| !cells.contains(&free) || cells.iter().any(|cell| cell.is_blank()))
            {
                return Err(misfit());
            }
            if !grid.orders.is_empty() && !grid.orders.contains(&notation) {
                return Err(NotationError::Order(notation));
            }
            let order = if grid.orders.is_empty() { Notation::Board } else { notation };
            return sides::read(grid, cells, order, &Hints { free: free.or(hints.free), ..*hints });
        }
        let line = record.text.as_str();
        let has_score = matches!(record.data, Ok(Data::Line));
        let (text, score) =
            if has_score { moves::split_score(line, notation, rules, self.purpose) } else { (line, None) };
        score.map(|word| moves::read_score(word, rules)).transpose()?;
        let game: Game = if hints.notation.is_some() {
            notation.read(text, rules)?
        } else {
            moves::read_unnamed(text, notation, rules)?
        };
        let may_be_moves = || hints.notation.is_none() && moves::read_unnamed(line, Notation::Moves, rules).is_ok();
        if notation == Notation::Digits && score.is_some() && self.has_scores == Some(false) && may_be_moves() {
            return Err(NotationError::DigitAndScore(line.to_owned()));
        }
        Ok(ReadPosition { game, signs: None, start: Start::Certain })
    }
}
