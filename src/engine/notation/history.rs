//! An order of moves that leads to a board.

use std::collections::HashSet;

use super::NotationError;
use crate::engine::game::{Board, Game, Player};

/// The search gives up after this many dead ends.
const MAX_DEAD_ENDS: usize = 200_000;

/// The same position, reached by moves from the empty board. Bots and records need those.
pub fn with_history(game: Game) -> Result<Game, NotationError> {
    if game.setup().is_none() {
        return Ok(game);
    }
    let mut replayed = Game::new(game.rules());
    if extend_to(&mut replayed, game.board(), &mut HashSet::new()) {
        Ok(replayed)
    } else {
        Err(NotationError::Unreachable)
    }
}

fn extend_to(game: &mut Game, goal: &Board, dead_ends: &mut HashSet<u64>) -> bool {
    if game.board().piece_count() == goal.piece_count() {
        return true;
    }
    let key = game.board().digest();
    if dead_ends.len() >= MAX_DEAD_ENDS || dead_ends.contains(&key) {
        return false;
    }
    let mover = Player::after(game.moves().len());
    let targets = game.legal_moves().filter_map(|number| Some((number, game.board().target(number).ok()?)));
    let mut moves = Vec::from_iter(targets.filter(|&(_, cell)| goal.piece(cell) == Some(mover)));
    // Low cells first, as they open the most others.
    moves.sort_by_key(|(_, cell)| std::cmp::Reverse(cell.row));
    for (number, _) in moves {
        if game.play(number).is_ok() && (extend_to(game, goal, dead_ends) || game.undo(1).is_err()) {
            return true;
        }
    }
    dead_ends.insert(key);
    false
}
