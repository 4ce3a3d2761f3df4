//! Gomoku in the Smart Game Format (`GM[4]`), as c-gomoku-cli writes it. Of a game with variations, the main line is read.
//!
//! The crates for it build a tree that is as deep as the game is long, and give up a whole file for one torn game.

use std::collections::HashMap;
use std::io::Read;

use nom::branch::alt;
use nom::bytes::complete::{is_not, take_while, take_while1};
use nom::character::complete::{anychar, char, one_of};
use nom::combinator::recognize;
use nom::multi::{fold_many0, many0_count};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::{Flaw, ForeignGame, Found, ImportError, Ruling};
use crate::game::{Cell, Game, Kind, Player, Rules, Status};
use crate::notation::Notation;
use crate::record::{Forfeit, Reason};
use crate::text::{LineReader, quoted, tidy};

pub const MAX_MEGABYTES: usize = 100;
const ROOT_PROPERTIES: [&str; 7] = ["GM", "RU", "SZ", "PB", "PW", "RE", "TE"];

type Parsed<'a, T> = IResult<&'a str, T, ()>;

enum Token<'a> {
    /// `(`, `)` or `;`.
    Mark(char),
    /// With its first value.
    Property(&'a str, &'a str),
}

/// The main line of one game, as it is written.
#[derive(Default)]
struct Written<'a> {
    line: Option<u64>,
    root: HashMap<&'a str, &'a str>,
    /// Each with its side, its point and its comment.
    moves: Vec<(Player, &'a str, &'a str)>,
    has_setup: bool,
}

pub fn read(input: impl Read, take: &mut impl FnMut(Found) -> Result<(), ImportError>) -> Result<(), ImportError> {
    let (mut reader, mut text) = (LineReader::with_limit(input, MAX_MEGABYTES << 20), String::new());
    while let Some(line) = reader.next_line()? {
        text.extend([&tidy(line.bytes), "\n"]);
        if text.len() > MAX_MEGABYTES << 20 {
            return Err(ImportError::LargeSgf);
        }
    }
    let (mut rest, mut line) = (text.as_str(), 1);
    let mut line_of = |from: &str, to: &str| {
        line += from[..from.len() - to.len()].matches('\n').count() as u64;
        Some(line)
    };
    while let start = rest.trim_start()
        && !start.is_empty()
    {
        let first_line = line_of(rest, start);
        match game_tree(start) {
            Ok((after, written)) => {
                take(Written { line: first_line, ..written }.game())?;
                line_of(start, after);
                rest = after;
            }
            Err("") => return take(Err(Flaw::new(first_line, "the file ends before this game's `)`"))),
            Err(place) => {
                let cause =
                    format!("{} is no SGF, so nothing after it is read", quoted(place.lines().next().unwrap_or(place)));
                return take(Err(Flaw::new(line_of(start, place), cause)));
            }
        }
    }
    Ok(())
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
fn game_tree(mut input: &str) -> Result<(&str, Written<'_>), &str> {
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
            // No board has room for more.
            Token::Property("B" | "W", _) if written.moves.len() > Rules::MAX_SIDE.pow(2) => {}
            Token::Property("B", point) => written.moves.push((Player::One, point, comment)),
            Token::Property("W", point) => written.moves.push((Player::Two, point, comment)),
            Token::Property("C", text) => {
                comment = text;
                written.moves[earlier..].iter_mut().for_each(|(.., comment)| *comment = text);
            }
            Token::Property("AB" | "AW" | "AE", _) => written.has_setup = true,
            Token::Property(name, value) if ROOT_PROPERTIES.contains(&name) => {
                _ = written.root.insert(name, value.trim())
            }
            Token::Property(..) => {}
        }
        input = rest;
    }
}

impl Written<'_> {
    fn flaw(&self, cause: impl ToString) -> Flaw {
        Flaw::new(self.line, cause)
    }

    fn game(&self) -> Found {
        let mut game = Game::new(self.rules()?);
        for (place, &(side, point, _)) in self.moves.iter().enumerate() {
            let wrong = |cause: &str| self.flaw(format!("move {}, {}, {cause}", place + 1, quoted(point)));
            let &[column @ b'a'..=b'z', row @ b'a'..=b'z'] = point.trim().as_bytes() else {
                return Err(wrong("is no point, such as hh"));
            };
            if game.turn() == Some(side.opponent()) {
                return Err(wrong("is out of turn; Black begins, and the sides take turns"));
            }
            let cell = Cell { column: (column - b'a').into(), row: (row - b'a').into() };
            game.place(cell).map_err(|refusal| wrong(&format!("cannot be played: {}", refusal.cause())))?;
        }
        let opening = self.moves.iter().take_while(|(.., comment)| *comment == "opening move").count();
        let micros = |(.., comment): &(Player, &str, &str)| {
            Some(1000 * u64::from(comment.strip_suffix("ms")?.parse::<u32>().ok()?))
        };
        let name = |property: &str| self.root.get(property).filter(|name| !name.is_empty()).map(|name| unescaped(name));
        Ok(ForeignGame {
            players: name("PB").zip(name("PW")).map(Into::into),
            opening,
            micros: self.moves[opening..].iter().map(micros).collect::<Option<_>>().unwrap_or_default(),
            ruling: self.ruling(&game)?,
            ..ForeignGame::new(game, self.line, Notation::Xy)
        })
    }

    fn rules(&self) -> Result<Rules, Flaw> {
        if self.root.get("GM") != Some(&"4") {
            return Err(self.flaw("it is no game of gomoku, which has GM[4]"));
        }
        if let Some(rule) = self.root.get("RU").filter(|&&rule| rule != "0") {
            return Err(
                self.flaw(format!("its rule is {}, and only freestyle gomoku, RU[0], can be judged", quoted(rule)))
            );
        }
        if self.has_setup {
            return Err(self.flaw("it adds or removes stones with AB, AW or AE; write them as moves"));
        }
        let size = self.root.get("SZ").map(|size| size.split_once(':').unwrap_or((size, size)));
        let size = size.and_then(|(columns, rows)| columns.parse().ok().zip(rows.parse().ok()));
        let (columns, rows) = size.ok_or_else(|| self.flaw("it must give the board's size, as in SZ[15]"))?;
        Rules::new(Kind::TicTacToe, columns, rows, 5).map_err(|cause| self.flaw(cause))
    }

    fn ruling(&self, game: &Game) -> Result<Option<Ruling>, Flaw> {
        let result = self.root.get("RE").copied().unwrap_or_default();
        let claimed = match result.to_ascii_lowercase().as_str() {
            "" | "?" | "void" | "*" => return Ok(None),
            "0" | "draw" => Status::Draw,
            won if won.starts_with("b+") => Status::Won(Player::One),
            won if won.starts_with("w+") => Status::Won(Player::Two),
            _ => return Err(self.flaw(format!("{} is no result, such as B+1, W+1 or 0", quoted(result)))),
        };
        match (game.status(), claimed) {
            (status, _) if status == claimed => Ok(None),
            (Status::InProgress, Status::Won(winner)) => {
                let words = self.root.get("TE").map_or(result.to_owned(), |words| unescaped(words));
                let reasons = [
                    ("time", Reason::Timeout),
                    ("+T", Reason::Timeout),
                    ("crash", Reason::Crash),
                    ("illegal", Reason::Illegal),
                ];
                let reason = reasons
                    .into_iter()
                    .find(|(word, _)| words.contains(word))
                    .map_or(Reason::NoAnswer, |(_, reason)| reason);
                Ok(Some(Ruling::Forfeit(
                    winner.opponent(),
                    Forfeit::new(reason, format!("the file says {}", quoted(&words))),
                )))
            }
            (Status::InProgress, _) => Ok(Some(Ruling::Draw)),
            _ => Err(self.flaw(format!(
                "the result is {}, but the moves end otherwise, so its rule is not freestyle",
                quoted(result)
            ))),
        }
    }
}

fn unescaped(text: &str) -> String {
    let mut symbols = text.chars().map(|symbol| if symbol == '\n' { ' ' } else { symbol });
    std::iter::from_fn(|| symbols.next().and_then(|symbol| if symbol == '\\' { symbols.next() } else { Some(symbol) }))
        .collect()
}
