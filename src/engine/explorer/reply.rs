//! What the page is told. The fields are the keys that its scripts read.

use serde::Serialize;

use super::game_view::GameView;
use super::reasons::ReasonsView;
use crate::engine::game::Reason;
use crate::engine::review::{Remark, Value};

#[derive(Serialize)]
#[serde(untagged)]
pub enum Reply {
    Position(Box<PositionView>),
    /// An analysis sends one whenever more is proved of a move, and then ends with `Analysed`.
    Score {
        r#move: usize,
        outcome: Value,
        plies: Option<usize>,
        /// For each move of which this changes it: what to say if the user's bot plays that move.
        #[serde(skip_serializing_if = "Vec::is_empty")]
        truths: Vec<(usize, Remark)>,
    },
    /// What the analysed position is about. A later one replaces an earlier one.
    Reasons {
        reasons: ReasonsView,
    },
    Analysed {
        is_complete: bool,
    },
    Line(Vec<usize>),
    Move {
        r#move: usize,
    },
    Review(Box<GameView>),
    Pasted {
        rules: String,
        board: Option<String>,
        moves: Vec<usize>,
        opening: usize,
        count: usize,
        /// In which to name the moves, if the text has one.
        notation: Option<String>,
    },
    Bot(BotMove),
    /// A note for the user, or a version.
    Text(Option<String>),
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum BotMove {
    Played { r#move: usize, info: Option<String> },
    Failed { reason: Reason, detail: Vec<String> },
}

#[derive(Serialize)]
pub struct PositionView {
    pub rules: String,
    pub title: String,
    pub board: BoardView,
    pub game: GameView,
    /// 0 for bot 1.
    pub turn: Option<usize>,
    pub legal: Vec<LegalMove>,
    pub commands: String,
}

#[derive(Serialize)]
pub struct BoardView {
    pub columns: usize,
    pub rows: usize,
    pub connect: usize,
    pub gravity: bool,
    /// Whether bot 1 is O or red.
    pub is_swapped: bool,
    pub bots: [SideName; 2],
    /// What to say of a bot's move before anything is proved of it.
    pub unknown_truth: Remark,
}

#[derive(Serialize)]
pub struct SideName {
    pub name: &'static str,
    pub short: &'static str,
}

#[derive(Serialize)]
pub struct LegalMove {
    pub r#move: usize,
    pub name: String,
}
