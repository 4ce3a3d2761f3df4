//! SGF's syntax: the main line of a game, as it is written.
//!
//! The crates for it build a tree that is as deep as the game is long, and give up a whole file for one torn game.

use std::collections::HashMap;

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while, take_while1};
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::recognize;
use nom::multi::{fold_many0, many0_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use crate::engine::game::{Player, Rules};

const GAME_PROPERTIES: [&str; 8] = ["GM", "CA", "RU", "SZ", "PB", "PW", "RE", "TE"];

type Parsed<'a, T> = IResult<&'a str, T, ()>;

enum Token<'a> {
    /// `(`, `)` or `;`.
    Mark(char),
    /// With its first value.
    Property(&'a str, &'a str),
}

/// The main line of one game, as it is written.
#[derive(Default)]
pub struct Written<'a> {
    pub line: Option<u64>,
    /// The properties of the whole game, unescaped.
    pub info: HashMap<&'static str, String>,
    /// Each with its side, its point and its comment.
    pub moves: Vec<(Player, &'a str, &'a str)>,
    pub has_setup: bool,
    /// A property's name that has no capital letter.
    pub misspelt: Option<&'a str>,
}

fn spaces(input: &str) -> Parsed<'_, &str> {
    take_while(char::is_whitespace).parse(input)
}

fn value(input: &str) -> Parsed<'_, &str> {
    let text = recognize(many0_count(alt((is_not("]\\"), recognize((char('\\'), anychar))))));
    delimited((spaces, char('[')), text, char(']')).parse(input)
}

fn token(input: &str) -> Parsed<'_, Token<'_>> {
    let property =
        (take_while1(|symbol: char| symbol.is_ascii_alphabetic()), value, fold_many0(value, || (), |(), _| ()));
    preceded(
        spaces,
        alt((one_of("();").map(Token::Mark), property.map(|(name, value, ())| Token::Property(name, value)))),
    )
    .parse(input)
}

/// Returns what follows it, or the place where it stops being SGF.
pub fn game_tree(mut input: &str) -> Result<(&str, Written<'_>), &str> {
    let (mut written, mut depth, mut is_main_line, mut comment) = (Written::default(), 0_usize, true, "");
    // The number of moves before the present node.
    let mut earlier = 0;
    loop {
        let (rest, token) = token(input).map_err(|_| input.trim_start())?;
        match token {
            Token::Mark('(') => depth += 1,
            _ if depth == 0 => return Err(input.trim_start()),
            Token::Mark(')') if depth == 1 => return Ok((rest, written)),
            Token::Mark(')') => (depth, is_main_line) = (depth - 1, false),
            Token::Mark(_) => (comment, earlier) = ("", written.moves.len()),
            _ if !is_main_line => {}
            Token::Property(name, value) => {
                // Before FF[4], a name could be spelt out with small letters, as in PlayerBlack.
                match name.replace(|letter: char| letter.is_ascii_lowercase(), "").as_str() {
                    "" => written.misspelt = written.misspelt.or(Some(name)),
                    // No board has room for more.
                    "B" | "W" if written.moves.len() > Rules::MAX_SIDE.pow(2) => {}
                    "B" => written.moves.push((Player::One, value, comment)),
                    "W" => written.moves.push((Player::Two, value, comment)),
                    "C" => {
                        comment = value;
                        written.moves[earlier..].iter_mut().for_each(|(.., comment)| *comment = value);
                    }
                    "AB" | "AW" | "AE" => written.has_setup = true,
                    // In the standard, it marks a good move. c-gomoku-cli has words there, for how the game ended.
                    "TE" if !value.contains(char::is_alphabetic) => {}
                    name => {
                        let known = GAME_PROPERTIES.into_iter().find(|&known| known == name);
                        written.info.extend(known.map(|name| (name, unescaped(value))));
                    }
                }
            }
        }
        input = rest;
    }
}

/// A value of the type SimpleText. A backslash before a line end removes both.
pub fn unescaped(value: &str) -> String {
    let (mut text, mut symbols) = (String::new(), value.chars());
    while let Some(symbol) = symbols.next() {
        let symbol = if symbol == '\\' { symbols.next().filter(|&escaped| escaped != '\n') } else { Some(symbol) };
        text.extend(symbol.map(|symbol| if symbol.is_whitespace() { ' ' } else { symbol }));
    }
    text.trim().to_owned()
}
