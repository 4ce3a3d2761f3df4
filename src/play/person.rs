//! A person's turn.

use super::console::{Console, Stop};
use super::opponent::Opponent;
use super::screen;
use super::series::Series;
use crate::game::Refusal;
use crate::notation::grammar::as_integer;

/// Asks until the person has moved or taken a move back.
pub fn take_turn(console: &mut Console<'_>, series: &mut Series, helper: &mut Opponent) -> Result<(), Stop> {
    let (place, last) = (series.place_word(), series.game.rules().move_count());
    let prompt = format!("Pick a {place}, 1 to {last}: ");
    let mut message = screen::last_move(series);
    loop {
        let answer = console.ask(|_| screen::game(series, &message, &prompt), |answer| Ok(answer.to_lowercase()))?;
        message = match (answer.as_str(), as_integer(&answer)) {
            ("undo", _) => {
                // Against the computer, its reply goes too.
                let count =
                    if series.participants.iter().any(|participant| participant.level.is_some()) { 2 } else { 1 };
                match series.game.undo(count) {
                    Ok(()) => return Ok(()),
                    Err(_) => "There is no move to take back yet.".to_owned(),
                }
            }
            ("hint" | "help", _) => format!("Hint: try {place} {}.", helper.hint(console, series)? + 1),
            (_, None) => format!("That is not a number. Type a number from 1 to {last}."),
            (_, Some(number)) => match number
                .index()
                .checked_sub(1)
                .ok_or(Refusal::OutOfBounds)
                .and_then(|number| series.game.play(number))
            {
                Ok(_) => return Ok(()),
                Err(Refusal::Occupied) => format!("Cell {} is taken. Pick a free one.", number.index()),
                Err(Refusal::ColumnFull) => format!("Column {} is full. Pick another one.", number.index()),
                Err(_) => format!("That {place} is not on the board. The {place}s go from 1 to {last}."),
            },
        };
    }
}
