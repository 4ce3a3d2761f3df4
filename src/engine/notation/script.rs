//! Games written as commands of the line protocol.

use super::{Notation, rules_words};
use crate::engine::game::{Game, Rules};
use crate::engine::text::joined;

pub fn new_command(rules: Rules) -> String {
    format!("new {}", rules_words(rules))
}

pub fn move_command(number: usize) -> String {
    format!("move {number}")
}

pub fn position_command(moves: &[usize]) -> String {
    format!("position {}", if moves.is_empty() { "none".to_owned() } else { joined(moves, " ") })
}

/// In `notation`, if the command takes it.
pub fn position_command_in(notation: Notation, game: &Game) -> String {
    match notation {
        _ if notation.has_moves() && notation != Notation::Moves && !game.moves().is_empty() => {
            format!("position {notation}={}", notation.write(game))
        }
        _ => position_command(game.moves()),
    }
}
