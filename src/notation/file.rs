//! A file of positions or games, one on each line, in one notation.

use std::collections::VecDeque;
use std::io::{self, Read};

use super::detection::{candidates, detect, read_line};
use super::{Notation, NotationError, board, read_rules, rules_words};
use crate::game::{Game, Kind, Rules};
use crate::remedy::Remedy;
use crate::search::Score;
use crate::text::{Line, LineReader, joined, quoted, shortened, tidy};

/// The notation is told from at most this many lines.
const SAMPLE: usize = 200;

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

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is compressed with gzip; pipe it through `zcat`")]
    Gzip,
    #[error("its lines fit the notations {}", joined(.0.iter().map(|notation| format!("`{notation}`")), " and "))]
    Ambiguous(Vec<Notation>),
    #[error("{} is no notation; the notations are {}", quoted(.0), joined(Notation::NAMED.map(|(name, _)| name), ", "))]
    UnknownNotation(String),
    #[error("its comment says that it is for {}, not {}", rules_words(*.0), rules_words(*.1))]
    OtherRules(Rules, Rules),
    #[error("the notation `{0}` has no moves, so it cannot hold a game")]
    NoMoves(Notation),
}

impl FileError {
    pub fn remedy(&self) -> Option<Remedy> {
        matches!(self, Self::Ambiguous(_)).then_some(Remedy::NameNotation)
    }
}

pub struct Entry {
    pub line: u64,
    /// The position as it was written.
    pub text: String,
    pub game: Result<Game, NotationError>,
    pub score: Option<Score>,
}

pub struct PositionFile<R> {
    pub rules: Rules,
    pub notation: Notation,
    /// Why the notation may not be the one that was meant.
    pub doubt: Option<String>,
    purpose: Purpose,
    is_guessed: bool,
    lines: LineReader<R>,
    /// The lines that were read to tell the notation, by their numbers. Nothing stands for one that is too long.
    sample: VecDeque<(u64, Option<String>)>,
}

impl<R: Read> PositionFile<R> {
    /// Reads as far as the first position. It waits for no more, so a live client gets its answer.
    pub fn open(input: R, hints: Hints, purpose: Purpose) -> Result<Self, FileError> {
        let (mut lines, mut sample) = (LineReader::new(input), VecDeque::new());
        let (Hints { mut rules, mut notation }, mut header) = (hints, None);
        let known = |rules: Option<Rules>| rules.unwrap_or(Rules::standard(Kind::ConnectFour));
        while sample.len() < SAMPLE
            && (sample.is_empty() || !purpose.is_solving() || lines.has_line())
            && let Some(line) = lines.next_line()?
        {
            match (line.content(), directive(&line)) {
                _ if line.number == 1 && line.bytes.starts_with(b"\x1f\x8b") => return Err(FileError::Gzip),
                (Some(text), _)
                    if sample.is_empty()
                        && header.is_none()
                        && board::is_header(&text, known(rules))
                        && Notation::Moves.read(&text, known(rules)).is_err() =>
                {
                    header = Some((line.number, Some(text.into_owned())));
                }
                (text, _) if text.as_deref() != Some("") => sample.push_back((line.number, text.map(String::from))),
                (_, Some((key, name)))
                    if key == "notation" && sample.is_empty() && notation.is_none() && !name.contains(' ') =>
                {
                    notation = Some(Notation::named(&name).ok_or(FileError::UnknownNotation(name))?);
                }
                (_, Some((key, words))) if key == "rules" && sample.is_empty() => {
                    // A comment that only happens to start so is no error.
                    let Ok(named) = read_rules(&words) else { continue };
                    if *rules.get_or_insert(named) != named {
                        return Err(FileError::OtherRules(named, known(rules)));
                    }
                }
                _ => {}
            }
        }
        let (rules, is_guessed) = (known(rules), notation.is_none());
        let (notation, doubt) = match notation {
            Some(notation) if purpose == Purpose::Games && !notation.has_moves() => {
                return Err(FileError::NoMoves(notation));
            }
            Some(notation) => (notation, None),
            None => detect(&Vec::from_iter(sample.iter().filter_map(|(_, text)| text.as_deref())), rules, purpose)?,
        };
        // Only a table has a header row.
        header.into_iter().filter(|_| notation.has_moves()).for_each(|line| sample.push_front(line));
        Ok(Self { rules, notation, doubt, purpose, is_guessed, lines, sample })
    }

    /// Whether the next entry may be long in coming.
    pub fn is_idle(&mut self) -> bool {
        self.sample.is_empty() && !self.lines.has_line()
    }

    /// The entry of the next line, or `Some(None)` for an empty or comment line.
    pub fn next_line(&mut self) -> io::Result<Option<Option<Entry>>> {
        let next = match self.sample.pop_front() {
            None => self.lines.next_line()?.map(|line| (line.number, line.content().map(String::from))),
            sampled => sampled,
        };
        Ok(next.map(|(line, text)| match text {
            Some(text) if text.is_empty() => None,
            Some(text) => Some(self.entry(line, &text)),
            None => Some(Entry { line, text: String::new(), game: Err(NotationError::TooLong), score: None }),
        }))
    }

    pub fn entries(&mut self) -> impl Iterator<Item = io::Result<Entry>> {
        std::iter::from_fn(|| self.next_line().transpose()).filter_map(Result::transpose)
    }

    fn entry(&self, line: u64, text: &str) -> Entry {
        let read = |notation: Notation| read_line(notation, text, self.rules, self.purpose);
        // A client of the first release may send digits after a first line that was none.
        let as_released = |error| {
            if self.is_guessed && self.purpose.is_solving() {
                read(Notation::Digits).or(Err(error))
            } else {
                Err(error)
            }
        };
        match read(self.notation).or_else(as_released) {
            Ok(reading) => {
                Entry { line, text: reading.text.to_owned(), game: self.checked(reading.game), score: reading.score }
            }
            Err(cause) => {
                let others = Vec::from_iter(candidates(self.rules, self.purpose).filter(|&other| read(other).is_ok()));
                let error = match cause {
                    _ if text.contains(|symbol: char| symbol.is_control() || symbol == char::REPLACEMENT_CHARACTER) => {
                        NotationError::Binary
                    }
                    cause if others.is_empty() => cause,
                    cause => NotationError::OtherNotation { cause: Box::new(cause), others },
                };
                Entry { line, text: shortened(text, 4096), game: Err(error), score: None }
            }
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

/// A comment such as `# notation: xy`.
fn directive(line: &Line<'_>) -> Option<(String, String)> {
    let comment = tidy(line.comment()?);
    let (key, value) = comment.split_once(':')?;
    Some((key.trim().to_ascii_lowercase(), value.trim().to_owned()))
}

/// The comments that tell a reader the notation, and the rules unless they are the default.
pub fn header_comment(rules: Rules, notation: Notation) -> String {
    let is_default = rules == Rules::standard(Kind::ConnectFour);
    format!(
        "# notation: {notation}\n{}",
        if is_default { String::new() } else { format!("# rules: {}\n", rules_words(rules)) }
    )
}
