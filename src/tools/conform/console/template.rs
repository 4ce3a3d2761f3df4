//! How a move is typed, as in `{row1} {column1}`.

use nom::branch::alt;
use nom::bytes::complete::{is_not, tag};
use nom::character::complete::{char, one_of};
use nom::combinator::{opt, value};
use nom::multi::many0;
use nom::sequence::delimited;
use nom::{IResult, Parser};

use super::keys::Key;
use crate::engine::game::Rules;
use crate::engine::text::quoted;

/// Two letters must be left for moves off the board.
const MAX_LETTERS: usize = 24;

#[derive(Debug, thiserror::Error)]
pub enum TemplateError {
    #[error(
        "{} is not understood; a field is {{column0}}, {{row1}}, {{cell1}}, {{columnA}}, {{row1-up}} or the like", quoted(.0)
    )]
    UnknownField(String),
    #[error("the template does not say where a move goes; it needs {0}")]
    Incomplete(&'static str),
    #[error("the template counts with letters, and the board needs more than {MAX_LETTERS}")]
    TooFewLetters,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Column,
    Row,
    Cell,
}

#[derive(Clone, Copy)]
struct Field {
    axis: Axis,
    /// `0`, `1`, `A` or `a`.
    first: char,
    /// Whether rows count from the bottom.
    is_upward: bool,
}

#[derive(Clone)]
enum Part {
    Text(String),
    Field(Field),
}

#[derive(Clone)]
pub struct Template(Vec<Vec<Part>>);

/// A user's text as lines. `\n` is a line break too, as most shells make a real one hard to type.
pub fn typed_lines(text: &str) -> Vec<String> {
    let text = text.replace("\\n", "\n");
    let lines = Vec::from_iter(text.lines().map(str::to_owned));
    if lines.is_empty() { vec![String::new()] } else { lines }
}

fn parts(line: &str) -> IResult<&str, Vec<Part>> {
    let axis = alt((value(Axis::Column, tag("column")), value(Axis::Row, tag("row")), value(Axis::Cell, tag("cell"))));
    let field =
        delimited(char('{'), (axis, one_of("01Aa"), opt(tag("-up"))), char('}')).map_opt(|(axis, first, up)| {
            (axis != Axis::Column || up.is_none()).then_some(Part::Field(Field {
                axis,
                first,
                is_upward: up.is_some(),
            }))
        });
    many0(alt((field, is_not("{").map(|text: &str| Part::Text(text.to_owned()))))).parse(line)
}

impl Field {
    fn size(self, rules: Rules) -> isize {
        (match self.axis {
            Axis::Column => rules.columns(),
            Axis::Row => rules.rows(),
            Axis::Cell => rules.cell_count(),
        }) as isize
    }

    fn row(self, rules: Rules, row: isize) -> isize {
        if self.is_upward { rules.rows() as isize - 1 - row } else { row }
    }

    /// From 0.
    fn index(self, rules: Rules, key: Key) -> isize {
        let cell = self.row(rules, key.row) * rules.columns() as isize + key.column;
        match self.axis {
            Axis::Column => key.column,
            Axis::Row => self.row(rules, key.row),
            // One step past a side is a cell of the next row, which would be a legal move.
            Axis::Cell if !key.is_on(rules) && (0..self.size(rules)).contains(&cell) => self.size(rules),
            Axis::Cell => cell,
        }
    }

    /// `key`, with this field changed.
    fn with_index(self, rules: Rules, key: Key, index: isize) -> Key {
        let columns = rules.columns() as isize;
        match self.axis {
            Axis::Column => Key { column: index, ..key },
            Axis::Row => Key { row: self.row(rules, index), ..key },
            Axis::Cell => Key { column: index.rem_euclid(columns), row: self.row(rules, index.div_euclid(columns)) },
        }
    }

    fn text(self, index: isize) -> String {
        match self.first.to_digit(10) {
            Some(first) => (index + first as isize).to_string(),
            None => char::from(self.first as u8 + if (0..26).contains(&index) { index as u8 } else { 25 }).to_string(),
        }
    }
}

impl Template {
    pub fn new(text: &str) -> Result<Self, TemplateError> {
        let line = |line: &String| match parts(line) {
            Ok(("", parts)) => Ok(parts),
            Ok((rest, _)) => Err(TemplateError::UnknownField(rest.split_inclusive('}').take(1).collect())),
            Err(_) => Err(TemplateError::UnknownField(line.clone())),
        };
        typed_lines(text).iter().map(line).collect::<Result<_, _>>().map(Self)
    }

    fn fields(&self) -> impl Iterator<Item = Field> {
        self.0.iter().flat_map(|line| fields_of(line))
    }

    pub(super) fn require_fit(&self, rules: Rules) -> Result<(), TemplateError> {
        let has = |axis: Axis| self.fields().any(|field| field.axis == axis);
        if rules.has_gravity() && !has(Axis::Column) {
            Err(TemplateError::Incomplete("a column, such as {column1}"))
        } else if !(rules.has_gravity() || has(Axis::Cell) || has(Axis::Column) && has(Axis::Row)) {
            Err(TemplateError::Incomplete("a cell, such as {cell1}, or a row and a column, such as {row0} {column0}"))
        } else if self.fields().any(|field| field.first.is_alphabetic() && field.size(rules) > MAX_LETTERS as isize) {
            Err(TemplateError::TooFewLetters)
        } else {
            Ok(())
        }
    }

    fn fill(&self, text: impl Fn(Field) -> String) -> Vec<String> {
        let part = |part: &Part| match part {
            Part::Text(text) => text.clone(),
            Part::Field(field) => text(*field),
        };
        self.0.iter().map(|line| line.iter().map(part).collect()).collect()
    }

    pub(super) fn lines(&self, rules: Rules, key: Key) -> Vec<String> {
        self.fill(|field| field.text(field.index(rules, key)))
    }

    /// A move that is off the board in every field, whether the program counts from 0 or from 1.
    pub(super) fn filler(&self, rules: Rules) -> Vec<String> {
        self.fill(|field| match field.text(field.size(rules) + 1) {
            text if text.len() == 1 => text,
            text => "9".repeat(text.len()),
        })
    }

    /// Moves that differ from `key` in one field, and are off the board: past each end, and below 0.
    pub(super) fn off_the_board(&self, rules: Rules, key: Key) -> Vec<Key> {
        let of_field = |field: Field| {
            let below = (1..).take(field.first.to_digit(10).map_or(0, |first| first as usize + 1)).map(|step| -step);
            [field.size(rules)].into_iter().chain(below).map(move |index| field.with_index(rules, key, index))
        };
        self.fields().filter(|field| field.axis == Axis::Column || !rules.has_gravity()).flat_map(of_field).collect()
    }

    /// The first line of the move that has a field off the board, and that field's text.
    pub(super) fn flaw(&self, rules: Rules, key: Key) -> Option<(usize, String)> {
        self.0.iter().enumerate().find_map(|(place, line)| {
            let field = fields_of(line).find(|field| !(0..field.size(rules)).contains(&field.index(rules, key)))?;
            Some((place, field.text(field.index(rules, key))))
        })
    }

    /// The same, but counting from 1 where it counts from 0, and the reverse.
    pub(super) fn recounted(&self) -> Option<Self> {
        let mut other = self.clone();
        for part in other.0.iter_mut().flatten() {
            if let Part::Field(Field { first: first @ ('0' | '1'), .. }) = part {
                *first = if *first == '0' { '1' } else { '0' };
            }
        }
        self.fields().any(|field| field.first.is_numeric()).then_some(other)
    }
}

fn fields_of(line: &[Part]) -> impl Iterator<Item = Field> {
    line.iter().filter_map(|part| if let Part::Field(field) = part { Some(*field) } else { None })
}

impl std::fmt::Display for Template {
    fn fmt(&self, output: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = |Field { axis, first, is_upward }| {
            format!("{{{}{first}{}}}", ["column", "row", "cell"][axis as usize], if is_upward { "-up" } else { "" })
        };
        output.write_str(&self.fill(text).join("\\n"))
    }
}
