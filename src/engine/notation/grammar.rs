//! The shapes that commands and positions are made of. Input is tidy: trimmed, with plain spaces only.

use nom::branch::alt;
use nom::bytes::complete::{take_till, take_till1, take_while, take_while_m_n, take_while1};
use nom::character::complete::one_of;
use nom::character::complete::{char, digit0, digit1, satisfy};
use nom::combinator::{all_consuming, opt, recognize};
use nom::multi::{many0, many1, separated_list0, separated_list1};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{IResult, Parser};

use crate::engine::game::Cell;

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// An integer of any length, as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Integer<'a>(&'a str);

impl<'a> Integer<'a> {
    pub fn text(self) -> &'a str {
        self.0
    }

    pub fn is_negative(self) -> bool {
        self.0.starts_with('-') && self.0.bytes().any(|digit| digit > b'0')
    }

    /// The value, if it is from 0 to 2⁶⁴ − 1.
    pub fn unsigned(self) -> Option<u64> {
        let digits = self.0.strip_prefix('-').unwrap_or(self.0);
        if self.is_negative() { None } else { digits.parse().ok() }
    }

    /// The value, if it is small.
    pub fn signed(self) -> Option<i32> {
        self.0.parse().ok()
    }

    /// The value as a place or a size on a board. A negative or huge one is beyond every board.
    pub fn index(self) -> usize {
        self.unsigned().and_then(|value| value.try_into().ok()).unwrap_or(usize::MAX)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Argument<'a> {
    Word(&'a str),
    KeyValue(&'a str, &'a str),
}

fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(|symbol| symbol == ' ').parse(input)
}

fn padded<'a>(mark: char) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    recognize((spaces, char(mark), spaces))
}

fn integer(input: &str) -> Parsed<'_, Integer<'_>> {
    let (rest, _) = (opt(satisfy(|sign| sign == '+' || sign == '-')), digit1).parse(input)?;
    Ok((rest, Integer(&input[..input.len() - rest.len()])))
}

fn integers(input: &str) -> Parsed<'_, Vec<Integer<'_>>> {
    separated_list0(alt((padded(','), take_while1(|symbol| symbol == ' '))), integer).parse(input)
}

fn argument(input: &str) -> Parsed<'_, Argument<'_>> {
    let key = take_till1(|symbol| symbol == ' ' || symbol == '=');
    let setting = separated_pair(key, padded('='), take_till(|symbol| symbol == ' '));
    let word = take_till1(|symbol| symbol == ' ');
    alt((setting.map(|(key, value)| Argument::KeyValue(key, value)), word.map(Argument::Word))).parse(input)
}

fn enclosed<'a, T>(inner: fn(&'a str) -> Parsed<'a, T>) -> impl Parser<&'a str, Output = T, Error = ()> {
    alt((delimited(padded('('), inner, padded(')')), delimited(padded('['), inner, padded(']'))))
}

fn whole<'a, T>(parser: impl Parser<&'a str, Output = T, Error = ()>, input: &'a str) -> Option<T> {
    all_consuming(parser).parse(input).ok().map(|(_, value)| value)
}

/// The first word, and what follows it.
#[inline]
pub fn split_verb(line: &str) -> (&str, &str) {
    // Every command comes through here, and bytes are quicker to scan than characters.
    let word: IResult<_, _, ()> = take_till1(|byte| matches!(byte, b' ' | b'(' | b'[')).parse(line.as_bytes());
    let split = word.ok().and_then(|(_, verb)| line.split_at_checked(verb.len()));
    split.map_or((line, ""), |(verb, rest)| (verb, rest.trim_ascii_start()))
}

pub fn as_integer(input: &str) -> Option<Integer<'_>> {
    whole(integer, input)
}

/// Integers with spaces or commas between them, in parentheses or brackets or not.
pub fn as_integers(input: &str) -> Option<Vec<Integer<'_>>> {
    whole(alt((enclosed(integers), integers)), input)
}

/// Whether a list of integers has the same punctuation between all of them, unlike `7,8 9,6`.
pub fn is_evenly_separated(input: &str) -> bool {
    let Some(numbers) = as_integers(input) else { return false };
    let (commas, spaced) = (input.matches(',').count(), input.matches(", ").count());
    commas == 0 || commas == numbers.len() - 1 && (spaced == 0 || spaced == commas)
}

/// Digits with nothing between them.
pub fn as_digits(input: &str) -> Option<&str> {
    whole(digit1, input)
}

/// Letters and a number for each cell, as in `d1 d2` or `h8i9`.
pub fn as_cells(input: &str) -> Option<Vec<(&str, &str)>> {
    let letters = take_while_m_n(1, 2, |symbol: char| symbol.is_ascii_alphabetic());
    whole(many1(terminated((letters, digit1), take_while(|symbol| symbol == ' ' || symbol == ','))), input)
}

/// The digits in a solver's link, such as `https://example.org/?pos=4453`. There are none for the empty board.
pub fn as_link(input: &str) -> Option<&str> {
    let (_, query) = input.split_once('?').filter(|(page, _)| page.contains('.') && !page.contains(' '))?;
    whole(digit0, query.split('&').find_map(|setting| setting.strip_prefix("pos="))?).filter(|_| !query.contains(' '))
}

/// Pairs such as `7,8 9,6`, `0,0, 1,-1`, `0,0,1,-1` or `[[7, 8], [9, 6]]`.
pub fn as_pairs(input: &str) -> Option<Vec<(Integer<'_>, Integer<'_>)>> {
    fn pair(input: &str) -> Parsed<'_, (Integer<'_>, Integer<'_>)> {
        separated_pair(integer, padded(','), integer).parse(input)
    }
    fn pairs(input: &str) -> Parsed<'_, Vec<(Integer<'_>, Integer<'_>)>> {
        let gap = alt((padded(','), padded(';'), take_while1(|symbol| symbol == ' ')));
        alt((
            many1(terminated(enclosed(pair), opt(padded(',')))),
            terminated(separated_list1(gap, pair), opt(char(','))),
        ))
        .parse(input)
    }
    whole(pairs, input).or_else(|| whole(enclosed(pairs), input))
}

/// Whether `text` is a list of moves in some notation, legal or not.
pub fn is_move_list(text: &str) -> bool {
    as_integers(text).is_some() || as_link(text).is_some() || as_cells(text).is_some() || as_pairs(text).is_some()
}

/// One cell, as `7,8`.
pub fn as_xy(input: &str) -> Option<Cell> {
    let (column, row) = whole(separated_pair(integer, padded(','), integer), input)?;
    Some(Cell { column: column.index(), row: row.index() })
}

/// The columns and rows in `Piskvorky 20x20, 7:7, 0`.
pub fn as_psq_size(input: &str) -> Option<(Integer<'_>, Integer<'_>)> {
    let title = take_till(|symbol: char| symbol.is_ascii_digit());
    preceded(title, separated_pair(integer, one_of("xX"), integer)).parse(input).ok().map(|(_, size)| size)
}

/// Any text is a list of words and `key=value` settings.
pub fn as_arguments(input: &str) -> Vec<Argument<'_>> {
    many0(preceded(spaces, argument)).parse(input).map(|(_, arguments)| arguments).unwrap_or_default()
}
