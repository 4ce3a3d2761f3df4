//! Games written as commands of the line protocol.

use crate::game::Rules;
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
