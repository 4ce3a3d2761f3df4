//! Gomoku in the Smart Game Format (`GM[4]`), as c-gomoku-cli writes it. Of a game with variations, the main line is read.

mod charset;
mod syntax;

use std::io::Read;

use super::{Flaw, ForeignGame, ImportError, Imported, Ruling, Take};
use crate::engine::game::{Cell, Forfeit, Game, Kind, Player, Reason, Rules, Status};
use crate::engine::notation::Notation;
use crate::engine::text::quoted;
use syntax::{Written, game_tree};

pub const MAX_MEGABYTES: usize = 100;
/// The values of `RU` that are accepted, in small letters and without spaces or hyphens.
const FREESTYLE: [&str; 5] = ["", "0", "free", "freestyle", "freestylegomoku"];
/// How a game was won without five in a row: by the letter after the `+` of its result, or by a word there or in `TE`.
const ENDINGS: [(Option<&str>, &str, Reason); 5] = [
    (Some("t"), "time", Reason::Timeout),
    (Some("r"), "resign", Reason::Resigned),
    (None, "crash", Reason::Crash),
    (None, "illegal", Reason::Illegal),
    (None, "adjudicat", Reason::Adjudicated),
];

pub fn read(input: impl Read, take: Take<'_>) -> Result<(), ImportError> {
    let mut bytes = Vec::new();
    if input.take((MAX_MEGABYTES << 20) as u64 + 1).read_to_end(&mut bytes)? > MAX_MEGABYTES << 20 {
        return Err(ImportError::LargeSgf);
    }
    // Files that were joined may have a byte-order mark or DOS's Ctrl-Z between them.
    let text = charset::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n").replace(['\u{feff}', '\x1a'], " ");
    drop(bytes);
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

/// The letters a to z, and then A to Z.
fn line_number(letter: u8) -> Option<usize> {
    (b'a'..=b'z').chain(b'A'..=b'Z').position(|known| known == letter)
}

impl Written<'_> {
    fn flaw(&self, cause: impl ToString) -> Flaw {
        Flaw::new(self.line, cause)
    }

    fn property(&self, name: &str) -> Option<&str> {
        self.info.get(name).map(String::as_str)
    }

    fn game(&self) -> Imported {
        if let Some(name) = self.misspelt {
            return Err(self.flaw(format!("{} is no property; write its name in capital letters", quoted(name))));
        }
        let mut game = Game::new(self.rules()?);
        for (place, &(side, point, _)) in self.moves.iter().enumerate() {
            let wrong = |cause: &str| self.flaw(format!("move {}, {}, {cause}", place + 1, quoted(point)));
            let (point, rules) = (point.trim(), game.rules());
            // Before FF[4], a pass was the first point beyond a board of Go.
            if point.is_empty() || (point == "tt" && rules.columns().max(rules.rows()) <= 19) {
                return Err(self.flaw(format!("move {} is a pass, and a game with a pass cannot be judged", place + 1)));
            }
            let [Some(column), Some(row)] = Vec::from_iter(point.bytes().take(3).map(line_number))[..] else {
                return Err(wrong("is no point, such as hh"));
            };
            if game.turn() == Some(side.opponent()) {
                return Err(wrong("is out of turn; Black begins, and the sides take turns"));
            }
            game.place(Cell { column, row })
                .map_err(|refusal| wrong(&format!("cannot be played: {}", refusal.cause())))?;
        }
        let opening = self.moves.iter().take_while(|(.., comment)| *comment == "opening move").count();
        let micros = |(.., comment): &(Player, &str, &str)| {
            Some(1000 * u64::from(comment.strip_suffix("ms")?.parse::<u32>().ok()?))
        };
        Ok(ForeignGame {
            players: self.player("PB")?.zip(self.player("PW")?).map(Into::into),
            opening,
            micros: self.moves[opening..].iter().map(micros).collect::<Option<_>>().unwrap_or_default(),
            ruling: self.ruling(&game)?,
            ..ForeignGame::new(game, self.line, Notation::Xy)
        })
    }

    /// Names that were decoded wrongly could make two players one.
    fn player(&self, property: &str) -> Result<Option<String>, Flaw> {
        let Some(name) = self.property(property).filter(|name| !name.is_empty()) else { return Ok(None) };
        match self.property("CA").filter(|label| !label.is_empty()) {
            Some(label) if !name.is_ascii() && charset::labelled(label.as_bytes()).is_none() => {
                Err(self.flaw(format!(
                    "its character set {} is unknown; name one such as UTF-8, ISO-8859-1, GBK or Shift_JIS",
                    quoted(label)
                )))
            }
            _ if name.contains(char::REPLACEMENT_CHARACTER) => Err(self.flaw(format!(
                "the name in {property} cannot be decoded; name its character set, as in CA[ISO-8859-1]"
            ))),
            _ => Ok(Some(name.to_owned())),
        }
    }

    fn rules(&self) -> Result<Rules, Flaw> {
        if self.property("GM") != Some("4") {
            return Err(self.flaw("it is no game of gomoku, which has GM[4]"));
        }
        let is_freestyle = |rule: &str| FREESTYLE.contains(&rule.to_ascii_lowercase().replace([' ', '-'], "").as_str());
        if let Some(rule) = self.property("RU").filter(|rule| !is_freestyle(rule)) {
            return Err(
                self.flaw(format!("its rule is {}, and only freestyle gomoku, RU[0], can be judged", quoted(rule)))
            );
        }
        if self.has_setup {
            return Err(self.flaw("it adds or removes stones with AB, AW or AE; write them as moves"));
        }
        let size = self.property("SZ").map(|size| size.split_once(':').unwrap_or((size, size)));
        let size = size.and_then(|(columns, rows)| columns.parse().ok().zip(rows.parse().ok()));
        let (columns, rows) = size.ok_or_else(|| self.flaw("it must give the board's size, as in SZ[15]"))?;
        Rules::new(Kind::TicTacToe, columns, rows, 5).map_err(|cause| self.flaw(cause))
    }

    fn ruling(&self, game: &Game) -> Result<Option<Ruling>, Flaw> {
        let result = self.property("RE").unwrap_or_default();
        let claimed = match result.to_ascii_lowercase().as_str() {
            "" | "?" | "void" | "*" => return Ok(None),
            "0" | "draw" => Status::Draw,
            won if won.starts_with("b+") => Status::Won(Player::One),
            won if won.starts_with("w+") => Status::Won(Player::Two),
            _ => return Err(self.flaw(format!("{} is no result, such as B+1, W+1 or 0", quoted(result)))),
        };
        match (game.status(), claimed) {
            (status, _) if status == claimed => Ok(None),
            (Status::InProgress, Status::Won(winner)) => Ok(Some(self.early_win(winner, result))),
            (Status::InProgress, _) => Ok(Some(Ruling::Draw)),
            _ => Err(self.flaw(format!(
                "the result is {}, but the moves end otherwise, so its rule is not freestyle",
                quoted(result)
            ))),
        }
    }

    /// `result` begins with `B+` or `W+`.
    fn early_win(&self, winner: Player, result: &str) -> Ruling {
        let words = self.property("TE").unwrap_or(result);
        let (letters, text) =
            (result[2..].trim().to_ascii_lowercase(), format!("{result} {words}").to_ascii_lowercase());
        let by_word = ENDINGS.into_iter().find(|(_, word, _)| text.contains(word));
        let ending = by_word.or_else(|| ENDINGS.into_iter().find(|&(letter, ..)| letter == Some(&letters)));
        match ending.map_or(Reason::NoAnswer, |(.., reason)| reason) {
            reason if reason.is_forfeit() => {
                Ruling::Forfeit(winner.opponent(), Forfeit::new(reason, format!("the file says {}", quoted(words))))
            }
            reason => Ruling::Win(winner, reason),
        }
    }
}
