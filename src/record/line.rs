//! One line of a record, to and from JSON.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::header::FORMAT;
use super::{Header, PlayedGame, Reason, Schedule};
use crate::game::{Game, Player, Status};
use crate::text::{quoted, shortened};

/// About eleven days, so that no sum of times can overflow.
const MAX_MILLISECONDS: f64 = 1e9;

pub enum RecordLine<'a> {
    Header(Box<Header>),
    Game(GameLine<'a>),
    /// A type of line that a later release may write.
    Other,
}

pub enum ParseError {
    /// The line stops short, as the last one does if writing it was interrupted.
    Torn,
    Other(String),
}

#[derive(Serialize, Deserialize)]
pub struct GameLine<'a> {
    #[serde(rename = "type", borrow)]
    kind: Cow<'a, str>,
    index: u64,
    #[serde(borrow)]
    bot1: Cow<'a, str>,
    #[serde(borrow)]
    bot2: Cow<'a, str>,
    opening: usize,
    moves: Cow<'a, [usize]>,
    #[serde(default)]
    ms: Vec<f64>,
    #[serde(borrow)]
    status: Cow<'a, str>,
    reason: Reason,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    detail: Option<Cow<'a, str>>,
}

#[derive(Serialize)]
struct HeaderLine<'a> {
    #[serde(rename = "type")]
    kind: &'a str,
    format: u64,
    #[serde(flatten)]
    header: &'a Header,
    version: &'a str,
}

/// What every line is asked first.
#[derive(Deserialize)]
struct TypeTag {
    #[serde(rename = "type")]
    kind: String,
    format: Option<serde_json::Value>,
}

pub fn header_line(header: &Header) -> serde_json::Result<Vec<u8>> {
    line_of(&HeaderLine { kind: "match", format: FORMAT, header, version: env!("CARGO_PKG_VERSION") })
}

pub fn game_line(header: &Header, game: &PlayedGame) -> serde_json::Result<Vec<u8>> {
    let [bot1, bot2] = game.bots.map(|bot| header.settings.bots[bot].name.as_str().into());
    line_of(&GameLine {
        kind: "game".into(),
        index: game.index,
        bot1,
        bot2,
        opening: game.opening,
        moves: game.moves.as_slice().into(),
        ms: game.micros.iter().map(|&micros| micros as f64 / 1000.0).collect(),
        status: game.status().as_str().into(),
        reason: game.reason,
        detail: game.detail.as_deref().map(Cow::from),
    })
}

fn line_of(entry: &impl Serialize) -> serde_json::Result<Vec<u8>> {
    let mut line = serde_json::to_vec(entry)?;
    line.push(b'\n');
    Ok(line)
}

pub fn parse(line: &[u8]) -> Result<RecordLine<'_>, ParseError> {
    // Nearly every line is a game, so that is tried before the tag is read.
    let as_game = match serde_json::from_slice::<GameLine<'_>>(line) {
        Ok(game) if game.kind == "game" => return Ok(RecordLine::Game(game)),
        other => other,
    };
    // A file system may fill what a power cut kept from being written with zeros.
    let tag: TypeTag = serde_json::from_slice(line).map_err(|error| match error.is_eof() || line.ends_with(b"\0") {
        true => ParseError::Torn,
        false => malformed("this is no line of a match record", &error),
    })?;
    match (tag.kind.as_str(), tag.format.as_ref().and_then(serde_json::Value::as_u64)) {
        ("game", _) => as_game.map(RecordLine::Game).map_err(|error| malformed("the game is damaged", &error)),
        ("match", Some(1..=FORMAT)) => {
            let header: Header =
                serde_json::from_slice(line).map_err(|error| malformed("the header is damaged", &error))?;
            header.check().map_err(ParseError::Other)?;
            Ok(RecordLine::Header(Box::new(header)))
        }
        ("match", Some(newer @ 1..)) => Err(ParseError::Other(format!(
            "the record has format {newer}, and this release reads up to format {FORMAT}; upgrade inarow"
        ))),
        ("match", _) => Err(ParseError::Other("the header has no `format` number".to_owned())),
        _ => Ok(RecordLine::Other),
    }
}

fn malformed(what: &str, error: &serde_json::Error) -> ParseError {
    // Its line is always 1, and "column" would suggest the board.
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(text.as_str(), |(cause, _)| cause);
    ParseError::Other(format!("{what}: {} (byte {})", shortened(cause, 200), error.column()))
}

impl GameLine<'_> {
    /// The game, if its moves can be played and lead to its result.
    pub fn verify(self, header: &Header, schedule: &Schedule) -> Result<PlayedGame, String> {
        let bot_named = |name: &str| {
            let bot = header.settings.bots.iter().position(|bot| bot.name == name);
            bot.ok_or_else(|| format!("the header has no bot named {}", quoted(name)))
        };
        let bots = [bot_named(&self.bot1)?, bot_named(&self.bot2)?];
        let ends = [Status::Won(Player::One), Status::Won(Player::Two), Status::Draw];
        let status = ends.into_iter().find(|status| status.as_str() == self.status);
        let status = status.ok_or_else(|| format!("{} is no status of a finished game", quoted(&self.status)))?;
        let board = Game::from_moves(header.settings.rules, self.moves.iter().copied());
        let reached = board.map_err(|error| format!("game {}: {error}", self.index))?.status();
        let holds = match (self.reason, status) {
            (Reason::Line, Status::Won(_)) | (Reason::Full, Status::Draw) => reached == status,
            (reason, status) => reason.is_forfeit() && status != Status::Draw && reached == Status::InProgress,
        };
        let flaw = if !holds {
            format!("its moves lead to {reached}, which does not fit {status} by `{}`", self.reason.name())
        } else if schedule.game(self.index).is_none() {
            format!("a match of {} games for each pairing has no such index", header.games)
        } else if bots[0] == bots[1] {
            "a bot cannot play itself".to_owned()
        } else if self.opening > self.moves.len() {
            "its opening is longer than its moves".to_owned()
        } else if !self.ms.iter().all(|ms| (0.0..=MAX_MILLISECONDS).contains(ms)) {
            "`ms` holds a time that no move can take".to_owned()
        } else {
            return Ok(PlayedGame {
                index: self.index,
                bots,
                opening: self.opening,
                micros: self.ms.iter().map(|ms| (ms * 1000.0).round() as u64).collect(),
                moves: self.moves.into_owned(),
                winner: status.winner(),
                reason: self.reason,
                detail: self.detail.map(Cow::into_owned),
            });
        };
        Err(format!("game {}: {flaw}", self.index))
    }
}
