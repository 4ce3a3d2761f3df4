//! A reply as one JSON object. Keys are only ever added.

use serde::Serialize;

use super::error::CommandError;
use super::reply::{CurrentGame, Reply, Worth};
use crate::engine::explain::{Marks, WordedReason};
use crate::engine::game::{Player, Status};

#[derive(Serialize)]
struct Object<'a> {
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'static str>,
    text: &'a str,
    state: Option<State<'a>>,
    #[serde(flatten)]
    search_keys: Option<SearchKeys>,
}

/// The keys that the computer's commands add.
#[derive(Serialize)]
#[serde(untagged)]
pub enum SearchKeys {
    Choice {
        r#move: usize,
        proven: bool,
    },
    OutcomeKeys(OutcomeKeys),
    Analysis {
        analysis: Vec<OutcomeKeys>,
    },
    Variation {
        pv: Vec<usize>,
    },
    Explanation {
        reasons: Vec<WordedReason>,
        #[serde(flatten)]
        worth: OutcomeKeys,
        pv: Vec<usize>,
        marks: Marks,
    },
}

#[derive(Serialize)]
pub struct OutcomeKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<usize>,
    outcome: &'static str,
    plies: Option<usize>,
}

impl SearchKeys {
    pub fn of(reply: &Reply<'_>) -> Option<Self> {
        let worth = |r#move, Worth { outcome, plies }| OutcomeKeys { r#move, outcome, plies };
        match *reply {
            Reply::Chosen(choice) | Reply::Played(_, choice) => {
                Some(Self::Choice { r#move: choice.number, proven: choice.proven })
            }
            Reply::Solved(outcome) => Some(Self::OutcomeKeys(worth(None, outcome))),
            Reply::Analyzed(moves) => Some(Self::Analysis {
                analysis: moves.iter().map(|&(number, outcome)| worth(Some(number), outcome)).collect(),
            }),
            Reply::Variation(moves) => Some(Self::Variation { pv: moves.to_vec() }),
            Reply::Explained(current, explanation) => Some(Self::Explanation {
                reasons: explanation.reasons(&current.names()),
                worth: worth(None, explanation.outcome.into()),
                pv: explanation.proved_line(current.game.rules()),
                marks: explanation.highlights().into(),
            }),
            _ => None,
        }
    }
}

#[derive(Serialize)]
struct State<'a> {
    game: &'static str,
    columns: usize,
    rows: usize,
    connect: usize,
    status: &'static str,
    turn: Option<u8>,
    board: String,
    legal: Vec<usize>,
    moves: &'a [usize],
    setup: Option<String>,
    winning_cells: Vec<[usize; 2]>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    swapped: bool,
}

impl<'a> State<'a> {
    fn of(current: &'a CurrentGame) -> Self {
        let (game, rules) = (&current.game, current.game.rules());
        let line = if matches!(game.status(), Status::Won(_)) { game.board().winning_cells() } else { Vec::new() };
        Self {
            game: rules.kind().name(),
            columns: rules.columns(),
            rows: rules.rows(),
            connect: rules.connect(),
            status: game.status().as_str(),
            turn: game.turn().map(Player::number),
            board: game.board().to_string(),
            legal: game.legal_moves().collect(),
            moves: game.moves(),
            setup: game.setup().map(ToString::to_string),
            winning_cells: line.iter().map(|cell| [cell.column, cell.row]).collect(),
            swapped: current.is_swapped(),
        }
    }
}

pub fn write_object(
    out: &mut Vec<u8>,
    text: &str,
    error: Option<&CommandError>,
    game: Option<&CurrentGame>,
    search_keys: Option<SearchKeys>,
) {
    let object = Object {
        ok: error.is_none(),
        error: error.map(CommandError::code),
        text,
        state: game.map(State::of),
        search_keys,
    };
    // Plain data written to memory cannot fail.
    let _ = serde_json::to_writer(&mut *out, &object);
    out.push(b'\n');
}
