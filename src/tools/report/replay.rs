//! A recorded game as a move script.

use super::figures::{detail_lines, name_of};
use crate::engine::game::{Reason, Status};
use crate::engine::notation::{move_command, new_command};
use crate::engine::text::counted;
use crate::tools::record::{Header, PlayedGame};

/// Who played, and how it ended.
pub fn caption(header: &Header, game: &PlayedGame) -> String {
    let [first, second] = game.bots.map(|bot| name_of(header, bot));
    let moves = counted(game.moves.len(), "move");
    let result = match (game.winner.map(|side| name_of(header, game.bot(side))), game.reason) {
        (None, Reason::Unfinished) => format!("unfinished after {moves}"),
        (None, Reason::Adjudicated) => format!("declared a draw after {moves}"),
        (None, _) => "drawn".to_owned(),
        (Some(winner), Reason::Line) => format!("{winner} won in {moves}"),
        (Some(winner), Reason::Resigned) => format!("{winner} won by resignation after {moves}"),
        (Some(winner), Reason::Adjudicated) => format!("{winner} won by adjudication after {moves}"),
        (Some(winner), reason) => format!("{winner} won by forfeit ({}) after {moves}", reason.name()),
    };
    let place = place(header, game).map(|place| format!(" ({place})")).unwrap_or_default();
    format!("Game {}{place}: {first} vs {second}, {result}", game.index)
}

/// Where the game is stored, unless its index says so.
pub fn place(header: &Header, game: &PlayedGame) -> Option<String> {
    let pooled =
        header.match_of(game.index).map(|pooled| format!("{}, game {}", pooled.file, game.index - pooled.first_index));
    pooled.or_else(|| Some(game.origin.as_ref()?.place.clone()))
}

/// It ends in an assertion, so `inarow test` takes it as it is.
pub fn script(header: &Header, game: &PlayedGame) -> String {
    let mut lines = vec![format!("# {}", caption(header, game)), new_command(header.settings.rules)];
    for (ply, number) in game.numbers().into_iter().enumerate() {
        lines.push(move_command(number) + if ply < game.opening { "  # opening" } else { "" });
    }
    lines.extend(detail_lines(game.detail.as_deref().unwrap_or_default()).map(|line| format!("# {line}")));
    // The board knows nothing of a forfeit, a resignation or a result that was declared.
    let status = if matches!(game.reason, Reason::Line | Reason::Full) { game.status() } else { Status::InProgress };
    lines.push(format!("status  #? {status}\n"));
    lines.join("\n")
}
