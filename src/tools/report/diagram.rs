//! A board as text, with a move and its reasons marked on it.

use crate::engine::explain::{Explanation, side_names};
use crate::engine::game::{Cell, Game};
use crate::engine::text::joined;

/// The board on which the move `played` was made, and beside it what the marks mean.
pub fn diagram(game: &Game, played: Option<usize>, why: Option<&Explanation>) -> Vec<String> {
    let (rules, board) = (game.rules(), game.board());
    let (played, mut shown) =
        (played.and_then(|number| board.target(number).ok()), why.map(Explanation::highlights).unwrap_or_default());
    // The lines of both sides at once could not be told apart.
    let winner = shown.threats.first().map(|&(_, side)| side);
    shown.threats.retain(|&(_, side)| Some(side) == winner);
    let star = winner.map(|side| format!("* where {} wins", side_names(rules)[side.index()])).unwrap_or_default();
    let step = |cell: Cell| shown.steps.iter().position(|&(own, _)| own == cell);
    let is_threat = |cell: Cell| shown.threats.iter().any(|(threat, _)| threat.cell == cell);
    let sign = |cell: Cell| match (board.piece(cell), step(cell)) {
        (Some(side), _) => side_names(rules)[side.index()][..1].to_owned(),
        _ if played == Some(cell) => "?".to_owned(),
        (_, Some(step)) => (step + 1).to_string(),
        _ => if is_threat(cell) { "*" } else { "." }.to_owned(),
    };
    let drawn = |cell: Cell| match shown.threats.iter().any(|(threat, _)| threat.line.contains(&cell)) {
        true if sign(cell).len() == 1 => format!("[{}]", sign(cell)),
        _ => format!("{:>2} ", sign(cell)),
    };
    let row =
        |row: usize| format!("{row:>2} {}", joined((0..rules.columns()).map(|column| drawn(Cell { column, row })), ""));
    let keys = [
        (played.is_some(), "? its move"),
        (!shown.steps.is_empty(), "numbers: the moves of the forced win"),
        (rules.cells().any(|cell| sign(cell) == "*"), &star),
        (!shown.threats.is_empty(), "[ ] a winning line"),
    ];
    let mut keys = keys.into_iter().filter(|&(is_used, _)| is_used).map(|(_, key)| key);
    let columns = format!("   {}", joined((0..rules.columns()).map(|column| format!("{column:>2} ")), ""));
    let mut lines = Vec::from_iter([columns].into_iter().chain((0..rules.rows()).map(row)));
    lines.resize(lines.len().max(keys.clone().count()), " ".repeat(3 + 3 * rules.columns()));
    lines
        .into_iter()
        .map(|line| format!("{line}   {}", keys.next().unwrap_or_default()).trim_end().to_owned())
        .collect()
}
