//! A request holds positions and levels, and never a command or a file's name.

use serde::Deserialize;

use super::error::RequestError;
use super::position::Line;

/// In JSON, it is an object whose only key is its name.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Request {
    /// The whole line, and what can be done after `ply` of its moves.
    Position {
        #[serde(flatten)]
        line: Line,
        ply: Option<usize>,
    },
    Analyze {
        #[serde(flatten)]
        line: Line,
        #[serde(default)]
        is_long: bool,
        /// Whether the user has a bot, whose move may have to be judged.
        #[serde(default)]
        wants_truths: bool,
    },
    /// The best line from its end.
    Line(Line),
    Move {
        #[serde(flatten)]
        line: Line,
        #[serde(default)]
        level: String,
    },
    Review(Line),
    Paste {
        rules: String,
        text: String,
        notation: Option<String>,
    },
    /// The user's own bot is to move.
    Bot(Line),
    /// Adds the position to the user's suite.
    Save(Line),
    /// Something that changes whenever the user's files of games do.
    Version {},
}

impl Request {
    const NAMES: [&str; 9] = ["position", "analyze", "line", "move", "review", "paste", "bot", "save", "version"];

    /// Whether the opening book must be loaded before it is answered.
    #[cfg(javascript)]
    pub fn may_use_book(&self) -> bool {
        match self {
            Self::Analyze { line, .. } | Self::Line(line) | Self::Review(line) => line.may_use_book(None),
            Self::Move { line, level } => line.may_use_book(Some(level)),
            _ => false,
        }
    }

    /// From its name and the JSON of its fields. Nothing if no request has that name.
    pub fn named(name: &str, fields: &[u8]) -> Option<Result<Self, RequestError>> {
        let read = || {
            let object = serde_json::Map::from_iter([(name.to_owned(), serde_json::from_slice(fields)?)]);
            serde_json::from_value(object.into())
        };
        Self::NAMES.contains(&name).then(|| Ok(read()?))
    }
}
