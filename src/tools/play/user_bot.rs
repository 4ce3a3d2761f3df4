//! What to do when a user's own bot fails.

use super::console::Console;
use super::screen;
use super::series::Series;
use super::setup::{MenuItem, pick};
use super::stop::Stop;
use crate::engine::game::Forfeit;

#[derive(Clone, Copy)]
pub enum Recovery {
    Retry,
    Substitute,
    Forfeit,
}

const RECOVERIES: [MenuItem<Recovery>; 3] = [
    (Recovery::Retry, "Ask it again", &["again"]),
    (Recovery::Substitute, "Let the computer make this move", &["computer"]),
    (Recovery::Forfeit, "End the game; the bot forfeits it", &["end"]),
];

pub fn ask_how_to_recover(console: &mut Console<'_>, series: &Series, forfeit: &Forfeit) -> Result<Recovery, Stop> {
    let heading = format!(
        "{} made no move ({}). The game is kept.",
        series.participant_of(series.game.side_to_move()).name,
        forfeit.reason.name()
    );
    pick(
        console,
        &RECOVERIES,
        |_| None,
        |labels, complaint, prompt| screen::failure(&heading, &forfeit.detail, labels, complaint, prompt),
    )
}
