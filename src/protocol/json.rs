//! A reply as one JSON object. Keys are only ever added.

use serde::Serialize;

use super::fault::Fault;
use crate::game::{Game, Player, Status};

#[derive(Serialize)]
struct Object<'a> {
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'static str>,
    text: &'a str,
    state: Option<State<'a>>,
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

pub fn write_object(out: &mut Vec<u8>, text: &str, fault: Option<&Fault>, game: Option<&Game>) {
    let object = Object { ok: fault.is_none(), error: fault.map(Fault::code), text, state: game.map(State::of) };
    // Plain data written to memory cannot fail.
    let _ = serde_json::to_writer(&mut *out, &object);
    out.push(b'\n');
}
