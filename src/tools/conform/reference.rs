//! Scripts as inarow plays them, and what their last command does, in the game's terms.

use super::area::Area;
use super::patterns::wrapped_lines;
use crate::engine::game::{Cell, Game, Player, Rules, Status};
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
    /// What it takes to see that this very command has ended the game.
    pub ending: Vec<Area>,
    pub free_cells: usize,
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
        let was_over = session.game().is_some_and(|game| game.turn().is_none());
        let refusal = match session.answer(&Line::new(command.as_bytes())) {
            Ok(Step::Refused(error)) => Some(error.code()),
            _ => None,
        };
        let text = String::from_utf8_lossy(&std::mem::take(session.output())).into_owned();
        let (game, has_moved) = (session.game(), refusal.is_none() && !was_over);
        Reply {
            text,
            refusal,
            status: game.map_or(Status::InProgress, Game::status),
            ending: game.filter(|game| has_moved && game.turn().is_none()).map(Area::of_ending).unwrap_or_default(),
            free_cells: game.map_or(0, |game| game.board().free_count()),
        }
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
        let ending = game.as_ref().filter(|_| replies[last].refusal.is_none()).map(Area::of_ending).unwrap_or_default();
        let directions = Vec::from_iter(ending.iter().filter(|area| matches!(area, Area::Line(_))));
        let (kind, mut name) = match (replies[last].refusal, verb(&script[last]), game) {
            (Some(code), ..) => REFUSALS
                .into_iter()
                .find(|&(known, _)| known == code)
                .map_or((code, code.to_owned()), |(_, name)| (code, name.to_owned())),
            (_, "undo", _) => ("undo", "`undo`".to_owned()),
            (_, "position", _) => ("position", "`position`".to_owned()),
            (_, "move" | "place", Some(game)) => describe_move(&game, &ending),
            _ => ("new", "the start of a game".to_owned()),
        };
        let is_special = kind == "win" && ending.len() > 1;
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

fn describe_move(game: &Game, ending: &[Area]) -> (&'static str, String) {
    match ending.iter().find(|area| !matches!(area, Area::Line(_))).or(ending.first()) {
        None if game.board().piece_count() == 1 => ("move", "the first move".to_owned()),
        None => ("move", Situation::PLAIN_MOVE.to_owned()),
        Some(area) => (if *area == Area::Draw { "draw" } else { "win" }, area.name(game.rules())),
    }
}

/// Whether one of `sides` has a line that wraps round an edge.
pub fn has_wrapped_line(game: &Game, sides: &[Player]) -> bool {
    let is_of = |line: &[Cell], side: Player| line.iter().all(|&cell| game.board().piece(cell) == Some(side));
    wrapped_lines(game.rules()).iter().any(|line| sides.iter().any(|&side| is_of(line, side)))
}

/// What the pieces of the last mover look like, in a game that a program has wrongly called won.
pub fn describe_near_miss(game: &Game) -> String {
    if has_wrapped_line(game, &[game.last_mover()]) {
        Area::WrappedLine.name(game.rules())
    } else {
        "a near miss, which is no win".to_owned()
    }
}
