//! Scripts as inarow plays them, and what their last command does, in the game's terms.

use super::patterns::{DIRECTIONS, step, wrapped_lines};
use crate::engine::game::{Cell, Game, Rules, Status};
use crate::engine::notation::move_command;
use crate::engine::protocol::{Session, Step};
use crate::engine::text::Line;

/// Commands, of which the first is `new`.
pub type Script = Vec<String>;

const QUERIES: [&str; 6] = ["show", "status", "turn", "legal", "history", "board"];
const REFUSALS: [(&str, &str); 7] = [
    ("out_of_bounds", "a move off the board"),
    ("occupied", "a move on a taken cell"),
    ("column_full", "a move into a full column"),
    ("unreachable", "a move above a free cell"),
    ("game_over", "a move after the end"),
    ("nothing_to_undo", "`undo` with no move to take back"),
    ("bad_position", "a `position` that cannot be played"),
];

pub struct Reply {
    pub text: String,
    /// The code.
    pub refusal: Option<&'static str>,
    /// After the command.
    pub status: Status,
}

/// What a script is about. Two failures with the same `cause` are taken for one bug.
pub struct Situation {
    pub name: String,
    pub cause: String,
    /// The kind of its last command, whatever came before. For a win, that includes the direction.
    pub kind: String,
}

pub fn verb(command: &str) -> &str {
    command.split(' ').next().unwrap_or_default()
}

pub fn is_query(command: &str) -> bool {
    QUERIES.contains(&command)
}

pub fn is_new(command: &str) -> bool {
    verb(command) == "new"
}

/// The game's usual command for it.
pub fn command_for(rules: Rules, number: usize) -> String {
    let Cell { column, row } = rules.cell_at(number);
    if rules.has_gravity() { move_command(number) } else { format!("place {column} {row}") }
}

/// Each command's reply, and the game at the end.
pub fn play(script: &[String]) -> (Vec<Reply>, Option<Game>) {
    let mut session = Session::new(Vec::new());
    let replies = Vec::from_iter(script.iter().map(|command| {
        let refusal = match session.answer(&Line::new(command.as_bytes())) {
            Ok(Step::Refused(error)) => Some(error.code()),
            _ => None,
        };
        let text = String::from_utf8_lossy(&std::mem::take(session.output())).into_owned();
        Reply { text, refusal, status: session.game().map_or(Status::InProgress, Game::status) }
    }));
    (replies, session.game().cloned())
}

impl Situation {
    pub const PLAIN_MOVE: &str = "a move that does not end the game";

    /// With `sees_through_status`, a closing `status` only shows what the command before it has done.
    pub fn of(script: &[String], sees_through_status: bool) -> Self {
        let last = script.iter().rposition(|command| !is_query(command)).unwrap_or(0);
        let (replies, game) = play(&script[..=last]);
        let query = script.last().and_then(|last| QUERIES.into_iter().find(|query| query == last));
        let query = query.filter(|&query| query != "status" || !sees_through_status);
        let directions =
            game.as_ref().filter(|_| replies[last].refusal.is_none()).map(directions_won).unwrap_or_default();
        let (kind, mut name) = match (replies[last].refusal, verb(&script[last]), game) {
            (Some(code), ..) => REFUSALS
                .into_iter()
                .find(|&(known, _)| known == code)
                .map_or((code, code.to_owned()), |(_, name)| (code, name.to_owned())),
            (_, "undo", _) => ("undo", "`undo`".to_owned()),
            (_, "position", _) => ("position", "`position`".to_owned()),
            (_, "move" | "place", Some(game)) => describe_move(&game, &directions),
            _ => ("new", "the start of a game".to_owned()),
        };
        let is_special = name == LAST_CELL || name == LONG_LINE;
        let mut cause = query.unwrap_or(if is_special { &name } else { kind }).to_owned();
        name = query.map_or(name.clone(), |query| format!("`{query}` after {name}"));
        if let Some(restart) = script.iter().rposition(|command| is_new(command)).filter(|&place| place > 0) {
            let when = if replies[restart - 1].status == Status::InProgress { "in mid-game" } else { "after the end" };
            (cause, name) = ("restart".to_owned(), format!("a game that follows `new` {when}"));
        } else if let Some(change) = ["undo", "position"]
            .into_iter()
            .find(|&change| script[..=last].iter().any(|command| verb(command) == change))
        {
            cause = change.to_owned();
            name += &if kind == change { String::new() } else { format!(", after `{change}`") };
        } else if replies.iter().take(last + usize::from(query.is_some())).any(|reply| reply.refusal.is_some()) {
            cause = "refusal".to_owned();
            name += if replies[last].refusal.is_some() && query.is_some() { "" } else { ", after a refusal" };
        }
        Self { name, cause, kind: query.map_or(format!("{kind} {directions:?}"), str::to_owned) }
    }
}

pub const LAST_CELL: &str = "a win on the last free cell";
pub const WRAPPED_LINE: &str = "a near miss: a line that wraps round an edge";
pub const LONG_LINE: &str = "a win with a longer line";

fn directions_won(game: &Game) -> Vec<&'static str> {
    let cells = game.board().winning_cells();
    let is_along = |direction| {
        cells.iter().any(|&cell| step(game.rules(), cell, direction, 1).is_some_and(|next| cells.contains(&next)))
    };
    DIRECTIONS.into_iter().filter(|&(direction, _)| is_along(direction)).map(|(_, place)| place).collect()
}

fn describe_move(game: &Game, directions: &[&str]) -> (&'static str, String) {
    let board = game.board();
    match (game.status(), directions) {
        (Status::InProgress, _) if board.piece_count() == 1 => ("move", "the first move".to_owned()),
        (Status::InProgress, _) => ("move", Situation::PLAIN_MOVE.to_owned()),
        (Status::Draw, _) => ("draw", "a draw".to_owned()),
        _ if board.free_count() == 0 => ("win", LAST_CELL.to_owned()),
        (_, [_]) if board.winning_cells().len() > game.rules().connect() => ("win", LONG_LINE.to_owned()),
        (_, [place]) => ("win", format!("a win {place}")),
        _ => ("win", "a win with two lines at once".to_owned()),
    }
}

/// What the pieces of the last mover look like, in a game that a program has wrongly called won.
pub fn describe_near_miss(script: &[String]) -> String {
    let wraps = play(script).1.is_some_and(|game| {
        let is_own = |&cell: &Cell| game.board().piece(cell) == Some(game.last_mover());
        wrapped_lines(game.rules()).iter().any(|line| line.iter().all(is_own))
    });
    if wraps { WRAPPED_LINE } else { "a near miss, which is no win" }.to_owned()
}
