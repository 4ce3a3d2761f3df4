//! A reply as one JSON object. Keys are only ever added.

use serde::Serialize;

use super::fault::Fault;
use super::reply::Reply;
use crate::game::{Game, Outcome, Player, Status};

#[derive(Serialize)]
struct Object<'a> {
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'static str>,
    text: &'a str,
    state: Option<State<'a>>,
    #[serde(flatten)]
    finding: Option<Finding>,
}

/// The keys that the computer's commands add.
#[derive(Serialize)]
#[serde(untagged)]
pub enum Finding {
    Choice { r#move: usize, proven: bool },
    Worth(Worth),
    Analysis { analysis: Vec<Worth> },
}

#[derive(Serialize)]
pub struct Worth {
    #[serde(skip_serializing_if = "Option::is_none")]
    r#move: Option<usize>,
    outcome: &'static str,
    plies: Option<usize>,
}

impl Finding {
    pub fn of(reply: &Reply<'_>) -> Option<Self> {
        let worth = |r#move, outcome: Outcome| Worth { r#move, outcome: outcome.name(), plies: outcome.plies() };
        match *reply {
            Reply::Advised(choice) | Reply::Played(_, choice) => {
                Some(Self::Choice { r#move: choice.number, proven: choice.proven })
            }
            Reply::Solved(outcome) => Some(Self::Worth(worth(None, outcome))),
            Reply::Analyzed(moves) => Some(Self::Analysis {
                analysis: moves.iter().map(|&(number, outcome)| worth(Some(number), outcome)).collect(),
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
}

impl<'a> State<'a> {
    fn of(game: &'a Game) -> Self {
        let rules = game.rules();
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
        }
    }
}

pub fn write_object(
    out: &mut Vec<u8>,
    text: &str,
    fault: Option<&Fault>,
    game: Option<&Game>,
    finding: Option<Finding>,
) {
    let object =
        Object { ok: fault.is_none(), error: fault.map(Fault::code), text, state: game.map(State::of), finding };
    // Plain data written to memory cannot fail.
    let _ = serde_json::to_writer(&mut *out, &object);
    out.push(b'\n');
}
