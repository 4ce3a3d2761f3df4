//! Games written as commands, and lists of moves read as `position` reads them.

use super::{arguments, engine};
use crate::game::{Game, Rules};
use crate::text::joined;

pub fn new_command(rules: Rules) -> String {
    let name = rules.kind().name();
    if rules.is_standard() {
        return format!("new {name}");
    }
    format!("new {name} columns={} rows={} connect={}", rules.columns(), rules.rows(), rules.connect())
}

pub fn move_command(number: usize) -> String {
    format!("move {number}")
}

pub fn position_command(moves: &[usize]) -> String {
    format!("position {}", if moves.is_empty() { "none".to_owned() } else { joined(moves, " ") })
}

/// The game after the moves that `text` lists, or the cause of its refusal.
pub fn read_moves(rules: Rules, text: &str) -> Result<Game, String> {
    if text.eq_ignore_ascii_case("none") {
        Ok(Game::new(rules))
    } else {
        engine::replay(rules, &arguments::integers(text)?)
    }
}
