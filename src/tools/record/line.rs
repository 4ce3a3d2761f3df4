//! One line of a record, to and from JSON.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::error::{GameError, ParseError};
use super::header::FORMAT;
use super::{Header, Info, PlayedGame, Schedule, Usage};
use crate::engine::game::{Game, Player, Reason, Status};
use crate::engine::import::HEADER_START;

/// About eleven days, so that no sum of times can overflow.
const MAX_MILLISECONDS: f64 = 1e9;
const MAX_USAGE: f64 = 1e15;

#[expect(clippy::large_enum_variant, reason = "nearly every line is a game")]
pub enum RecordLine<'a> {
    Header(Box<Header>),
    Game(GameLine<'a>),
    /// A type of line that a later release may write.
    Other,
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
    moves: Vec<usize>,
    #[serde(default)]
    ms: Vec<f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    info: Vec<Option<Info>>,
    #[serde(borrow)]
    status: Cow<'a, str>,
    reason: Reason,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    detail: Option<Cow<'a, str>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    cpu_ms: Option<[Option<f64>; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    peak_mb: Option<[Option<f64>; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    refused: Option<[u32; 2]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    restarts: Option<u32>,
    /// Only where they are not the header's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub digests: Option<[Option<String>; 2]>,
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

/// The keys that tell the kinds of line apart.
#[derive(Deserialize)]
struct TypeTag {
    #[serde(rename = "type")]
    kind: String,
    format: Option<serde_json::Value>,
}

pub fn header_line(header: &Header) -> serde_json::Result<Vec<u8>> {
    line_of(&HeaderLine { kind: "match", format: FORMAT, header, version: env!("CARGO_PKG_VERSION") })
}

pub fn game_line(
    header: &Header,
    game: &PlayedGame,
    digests: Option<[Option<String>; 2]>,
) -> serde_json::Result<Vec<u8>> {
    let [bot1, bot2] = game.bots.map(|bot| header.settings.bots[bot].name.as_str().into());
    let infos = || game.moves[game.opening..].iter().map(|played| &played.info);
    line_of(&GameLine {
        kind: "game".into(),
        index: game.index,
        bot1,
        bot2,
        opening: game.opening,
        moves: game.numbers(),
        ms: game.moves.iter().filter_map(|played| Some(played.micros? as f64 / 1000.0)).collect(),
        info: if infos().any(Option::is_some) { infos().cloned().collect() } else { Vec::new() },
        status: game.status().as_str().into(),
        reason: game.reason,
        detail: game.detail.as_deref().map(Cow::from),
        cpu_ms: game.usage.map(|sides| sides.map(|side| side.cpu_micros.map(|micros| micros as f64 / 1000.0))),
        peak_mb: game.usage.map(|sides| sides.map(|side| side.peak_mb)),
        refused: game.usage.map(|sides| sides.map(|side| side.refused)),
        restarts: Some(game.restarts).filter(|&count| count > 0),
        digests,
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
    let tag: TypeTag =
        serde_json::from_slice(line).map_err(|error| match memchr::memmem::rfind(line, HEADER_START) {
            Some(1..) => ParseError::TornBeforeHeader(None),
            _ if error.is_eof() || line.ends_with(b"\0") => ParseError::Torn,
            _ => malformed("this is no line of a match record", error),
        })?;
    match (tag.kind.as_str(), tag.format.as_ref().and_then(serde_json::Value::as_u64)) {
        ("game", _) => as_game.map(RecordLine::Game).map_err(|error| malformed("the game is damaged", error)),
        ("match", Some(1..=FORMAT)) => {
            let header: Header =
                serde_json::from_slice(line).map_err(|error| malformed("the header is damaged", error))?;
            header.check()?;
            Ok(RecordLine::Header(Box::new(header)))
        }
        ("match", Some(newer @ 1..)) => Err(ParseError::NewerFormat(newer)),
        ("match", _) => Err(ParseError::NoFormat),
        _ => Ok(RecordLine::Other),
    }
}

fn malformed(what: &'static str, cause: serde_json::Error) -> ParseError {
    ParseError::Json { what, cause }
}

impl GameLine<'_> {
    /// The game, if its moves can be played and lead to its result.
    pub fn verify(self, header: &Header, schedule: &Schedule) -> Result<PlayedGame, ParseError> {
        let bot_named = |name: &str| {
            let bot = header.settings.bots.iter().position(|bot| bot.name == name);
            bot.ok_or_else(|| ParseError::UnknownBot(name.to_owned()))
        };
        let bots = [bot_named(&self.bot1)?, bot_named(&self.bot2)?];
        let ends = [Status::Won(Player::One), Status::Won(Player::Two), Status::Draw];
        let status = ends.into_iter().find(|status| status.as_str() == self.status);
        let status = status.ok_or_else(|| ParseError::Status(self.status.to_string()))?;
        let board = Game::from_moves(header.settings.rules, self.moves.iter().copied());
        let board = board.map_err(|error| ParseError::Game(self.index, GameError::Move(error)))?;
        let reached = board.status();
        let holds = match (self.reason, status) {
            (Reason::Line, Status::Won(_)) | (Reason::Full, Status::Draw) => reached == status,
            (reason, status) => reason.is_forfeit() && status != Status::Draw && reached == Status::InProgress,
        };
        let flaw = if !holds {
            GameError::Result { reached, status, reason: self.reason }
        } else if schedule.game(self.index).is_none() {
            GameError::Index(header.games)
        } else if bots[0] == bots[1] {
            GameError::SameBot
        } else if self.opening > self.moves.len() {
            GameError::Opening
        } else if !self.ms.iter().all(|ms| (0.0..=MAX_MILLISECONDS).contains(ms)) {
            GameError::Time
        } else if !self
            .cpu_ms
            .iter()
            .chain(&self.peak_mb)
            .flatten()
            .flatten()
            .all(|figure| (0.0..=MAX_USAGE).contains(figure))
        {
            GameError::Usage
        } else {
            let usage_of = |side: usize| Usage {
                cpu_micros: self.cpu_ms.and_then(|sides| sides[side]).map(|ms| (ms * 1000.0).round() as u64),
                peak_mb: self.peak_mb.and_then(|sides| sides[side]),
                refused: self.refused.map_or(0, |sides| sides[side]),
            };
            let micros = Vec::from_iter(self.ms.iter().map(|ms| (ms * 1000.0).round() as u64));
            return Ok(PlayedGame {
                restarts: self.restarts.unwrap_or(0),
                usage: self.refused.map(|_| [0, 1].map(usage_of)),
                winner: status.winner(),
                reason: self.reason,
                detail: self.detail.map(Cow::into_owned),
                ..PlayedGame::of(&board, self.index, bots, self.opening, &micros).with_infos(self.info)
            });
        };
        Err(ParseError::Game(self.index, flaw))
    }
}
