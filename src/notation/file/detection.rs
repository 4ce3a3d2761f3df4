//! Which notation a file is in, when nothing says so. `docs/notations.md` gives the rules.
//!
//! Every reading is possible at first. A line rules out those that it does not fit, unless it fits none of them: it is
//! then a stray, and changes nothing. No lines are counted, and a reading that is ruled out never comes back.

use std::fmt;

use super::super::kind::is_empty_board;
use super::super::{FileError, Notation, NotationError, Purpose, board, grammar};
use super::line::{Parsed, read_line};
use crate::game::Rules;

/// A way to read every line of a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    In(Notation),
    /// Rows of cells after an index. Only a header can show that, so this is a rival and is never chosen.
    AfterIndex,
}

pub struct Detector {
    rules: Rules,
    purpose: Purpose,
    /// Those that are still possible. It is never empty.
    readings: Vec<Reading>,
    is_named: bool,
    /// Whether the first line that fitted `digits` had a score.
    has_scores: Option<bool>,
}

impl Detector {
    pub fn new(rules: Rules, purpose: Purpose) -> Self {
        // Nothing in a line tells `digits0` from `digits`.
        let notations = usable(rules, purpose).filter(|&notation| notation != Notation::Digits0);
        let readings = notations.map(Reading::In).chain((purpose != Purpose::Games).then_some(Reading::AfterIndex));
        Self { rules, purpose, readings: readings.collect(), is_named: false, has_scores: None }
    }

    pub fn is_settled(&self) -> bool {
        self.readings.len() == 1
    }

    pub fn allows(&self, notation: Notation) -> bool {
        self.readings.contains(&Reading::In(notation))
    }

    /// The file's, or else one that all its lines so far could be in.
    pub fn notation(&self) -> Notation {
        self.notations().next().unwrap_or_default()
    }

    /// Takes the word of the user or of a comment, unless the lines so far are in another notation.
    pub fn name(&mut self, notation: Notation) -> Result<(), FileError> {
        if self.purpose == Purpose::Games && !notation.has_moves() {
            return Err(FileError::NoMoves(notation));
        }
        if !self.allows(notation) && self.readings != Self::new(self.rules, self.purpose).readings {
            return Err(FileError::OtherNotation(notation, self.notation()));
        }
        (self.readings, self.is_named) = (vec![Reading::In(notation)], true);
        Ok(())
    }

    /// Rules out the readings that `line` does not fit.
    pub fn observe(&mut self, line: &str) {
        if self.is_settled() || is_empty_board(line) {
            return;
        }
        let mut fitting = self.fitting(line);
        if self.purpose.is_solving() && self.is_digits_by_default(line, &fitting) {
            // A client may be waiting for the answer, so no later line has a say.
            fitting = vec![Reading::In(Notation::Digits)];
        } else if self.purpose.is_solving() && fitting.contains(&Reading::In(Notation::Board)) && is_by_rows(line) {
            fitting.retain(|&reading| reading != Reading::In(Notation::Columns));
        }
        if self.has_scores.is_none() && fitting.contains(&Reading::In(Notation::Digits)) {
            self.has_scores = Some(line.contains(' '));
        }
        if fitting.iter().any(|&reading| reading != Reading::AfterIndex) {
            self.readings = fitting;
        }
    }

    /// Whether the readings that are left give `line` different positions.
    pub fn is_ambiguous(&self, line: &str) -> bool {
        !self.is_settled() && !self.rivals(line).is_empty()
    }

    /// Settles on the default for `lines`, which are ambiguous, or names their readings.
    pub fn conclude<'a>(&mut self, lines: impl Iterator<Item = (u64, &'a str)> + Clone) -> Result<(), FileError> {
        let mut ambiguous = lines.clone().filter(|(_, line)| self.is_ambiguous(line));
        let Some((number, line)) = ambiguous.next() else { return Ok(()) };
        let has_pairs = [Notation::Xy, Notation::Offsets].into_iter().any(|pairs| self.allows(pairs));
        let default = match self.purpose {
            Purpose::Openings if self.allows(Notation::Moves) && (self.rules.has_gravity() || !has_pairs) => {
                Notation::Moves
            }
            Purpose::Games if self.allows(Notation::Digits) => Notation::Digits,
            _ if self.readings == [Notation::Board, Notation::Columns].map(Reading::In)
                && lines.clone().all(|(_, line)| is_by_rows(line)) =>
            {
                Notation::Board
            }
            _ => return Err(FileError::Ambiguous { line: number, text: line.to_owned(), readings: self.rivals(line) }),
        };
        self.readings = vec![Reading::In(default)];
        Ok(())
    }

    /// `line` must not be ambiguous.
    pub fn read<'a>(&self, line: &'a str) -> Result<(Notation, Parsed<'a>), NotationError> {
        let is_open = !self.is_settled();
        let fitting = is_open.then(|| self.notations().find(|&notation| self.parse(notation, line).is_ok())).flatten();
        let notation = match fitting {
            Some(notation) => notation,
            None if is_open && self.fitting(line) == [Reading::AfterIndex] => return Err(NotationError::Index),
            None if is_open => self.likeliest(line),
            None => self.notation(),
        };
        self.parse(notation, line).map(|parsed| (notation, parsed)).map_err(|cause| {
            let fits = |&other: &Notation| other != notation && self.shaped(other, line).is_ok();
            let mut others = Vec::from_iter(usable(self.rules, self.purpose).filter(fits));
            // Its own error names it, and elsewhere it would only repeat `digits`.
            others.retain(|&other| other != Notation::Digits0 || notation == Notation::Digits0);
            match cause {
                _ if line.contains(|symbol: char| symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER) => {
                    NotationError::Binary
                }
                NotationError::DigitAndScore(_) => cause,
                cause if others.is_empty() => cause,
                cause => NotationError::OtherNotation { cause: Box::new(cause), others },
            }
        })
    }

    /// Whether any notation that is still possible reads `line`.
    pub fn fits(&self, line: &str) -> bool {
        self.notations().any(|notation| self.parse(notation, line).is_ok())
    }

    fn notations(&self) -> impl Iterator<Item = Notation> {
        self.readings
            .iter()
            .filter_map(|&reading| if let Reading::In(notation) = reading { Some(notation) } else { None })
    }

    fn fitting(&self, line: &str) -> Vec<Reading> {
        self.readings.iter().copied().filter(|&reading| self.board(reading, line).is_some()).collect()
    }

    /// The readings that fit `line`, unless they all agree.
    fn rivals(&self, line: &str) -> Vec<Reading> {
        let fitting = self.fitting(line);
        let boards = Vec::from_iter(fitting.iter().map(|&reading| self.board(reading, line)));
        if boards.windows(2).all(|pair| pair[0] == pair[1]) { Vec::new() } else { fitting }
    }

    fn board(&self, reading: Reading, line: &str) -> Option<u64> {
        let game = match reading {
            // Lines of digits have a score or have none, so one of the other kind shows nothing.
            Reading::In(Notation::Digits) if !is_empty_board(line) && self.has_scores == Some(!line.contains(' ')) => {
                return None;
            }
            Reading::In(notation) => self.parse(notation, line).ok()?.game,
            Reading::AfterIndex => {
                let fields = grammar::as_fields(line, grammar::separator_of(line));
                let fields = &fields[..fields.len().saturating_sub(usize::from(self.purpose == Purpose::Checking))];
                let cells = fields.get(1..=self.rules.cell_count())?;
                let read = |by_columns: bool| board::of_cells(cells, self.rules, by_columns).ok();
                read(false).or_else(|| read(true).filter(|_| self.rules.has_gravity()))?
            }
        };
        Some(game.board().digest())
    }

    /// A notation that was not named takes only lines that cannot be meant otherwise.
    fn parse<'a>(&self, notation: Notation, line: &'a str) -> Result<Parsed<'a>, NotationError> {
        if self.is_named {
            return read_line(notation, line, self.rules, self.purpose);
        }
        let parsed = self.shaped(notation, line)?;
        let may_be_moves = notation == Notation::Digits
            && parsed.score.is_some()
            && self.has_scores == Some(false)
            && self.shaped(Notation::Moves, line).is_ok();
        if may_be_moves { Err(NotationError::DigitAndScore(line.to_owned())) } else { Ok(parsed) }
    }

    /// The same numbers may be moves or pairs, and their punctuation tells which.
    fn shaped<'a>(&self, notation: Notation, line: &'a str) -> Result<Parsed<'a>, NotationError> {
        let parsed = read_line(notation, line, self.rules, self.purpose)?;
        let has_several_pairs = || grammar::as_pairs(parsed.text).is_some_and(|pairs| pairs.len() > 1);
        let are_cells =
            || [Notation::Xy, Notation::Offsets].iter().any(|pairs| pairs.read(parsed.text, self.rules).is_ok());
        let is_even = || grammar::is_evenly_separated(parsed.text);
        match notation {
            Notation::Moves if has_several_pairs() && !is_even() && (!self.rules.has_gravity() || are_cells()) => {
                Err(NotationError::Pairs(line.to_owned()))
            }
            Notation::Xy | Notation::Offsets
                if self.rules.has_gravity() && has_several_pairs() && is_even() && !parsed.text.contains('-') =>
            {
                Err(NotationError::Syntax(line.to_owned(), notation))
            }
            _ => Ok(parsed),
        }
    }

    /// For a solver, a first line of digits is `digits`, be it playable or not. `3 3` is not such a line.
    fn is_digits_by_default(&self, line: &str, fitting: &[Reading]) -> bool {
        let word = line.split(' ').next().unwrap_or_default();
        let is_possible = fitting.contains(&Reading::In(Notation::Digits))
            || Notation::Digits.can_write(self.rules)
                && fitting.iter().all(|&only| only == Reading::In(Notation::Moves));
        let is_plain = word == line || word.len() > 1 || self.purpose == Purpose::Checking;
        self.allows(Notation::Digits)
            && self.has_scores.is_none()
            && grammar::as_digits(word).is_some()
            && is_possible
            && is_plain
    }

    /// Where none fits, the one whose complaint is likeliest to help.
    fn likeliest(&self, line: &str) -> Notation {
        let (rules, is_solving) = (self.rules, self.purpose.is_solving());
        let is_list_of_cells = grammar::array_start(line).is_some()
            && grammar::as_pairs(line).is_none()
            && grammar::as_integers(line).is_none();
        let fields = grammar::as_fields(line, grammar::separator_of(line));
        let is_board = line.contains(['{', '/']) && !line.contains('?')
            || is_list_of_cells
            || 2 * fields.iter().filter(|field| board::is_cell(field)).count() > rules.cell_count().max(fields.len());
        let likely = [
            (is_board, Notation::Board),
            (grammar::as_cells(line).is_some(), Notation::Cells),
            (
                grammar::as_pairs(line).is_some() && !rules.has_gravity(),
                if line.contains('-') { Notation::Offsets } else { Notation::Xy },
            ),
            (
                self.purpose == Purpose::Openings
                    || line.contains([' ', ',']) && (!is_solving || line.split([' ', ',']).count() > 2),
                Notation::Moves,
            ),
            (Notation::Digits.can_write(rules), Notation::Digits),
        ];
        likely
            .into_iter()
            .find(|&(is_so, notation)| is_so && self.allows(notation))
            .map_or(self.notation(), |(_, notation)| notation)
    }
}

/// The notations that `purpose` can use under `rules`.
fn usable(rules: Rules, purpose: Purpose) -> impl Iterator<Item = Notation> {
    Notation::NAMED.into_iter().map(|(_, notation)| notation).filter(move |&notation| match notation {
        Notation::Digits | Notation::Digits0 => rules.has_gravity() || notation.can_write(rules),
        // Without gravity, nothing tells it from `board`.
        Notation::Columns => rules.has_gravity() && purpose != Purpose::Games,
        _ => notation.has_moves() || purpose != Purpose::Games,
    })
}

/// Cells are in rows by default, unless they are spelled as in UCI's data, which is in columns.
fn is_by_rows(line: &str) -> bool {
    !line.split([',', ';', ' ']).any(|cell| cell.trim_matches('"').eq_ignore_ascii_case("b"))
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::In(notation) => write!(out, "as `{notation}`"),
            Self::AfterIndex => out.write_str("as an index and then the cells (which needs a header that names them)"),
        }
    }
}
