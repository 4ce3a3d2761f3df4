//! A person's turn.

use super::boards::COLUMN_LETTERS;
use super::console::Console;
use super::opponent::Opponent;
use super::screen;
use super::series::{Role, Series};
use super::stop::Stop;
use crate::engine::computer::{Proved, Wdl};
use crate::engine::explain::Subject;
use crate::engine::game::{Cell, Refusal};
use crate::engine::notation::grammar::{as_integer, as_integers};
use crate::engine::text::{counted, joined};

/// Asks until the person has moved or taken a move back.
pub fn take_turn(console: &mut Console<'_>, series: &mut Series, helper: &mut Opponent) -> Result<(), Stop> {
    let (place, rules) = (series.place_word(), series.game.rules());
    let (last, mut shown) = (rules.move_count(), series.clone());
    let has_coordinates = series.has_coordinates();
    let prompt = if has_coordinates {
        format!("Type a column and a row, as in {},{}: ", rules.columns() / 2, rules.rows() / 2)
    } else {
        format!("Pick a {place}, 1 to {last}: ")
    };
    let mut message = screen::last_move(series);
    loop {
        let answer = console.ask(|_| screen::game(&shown, &message, &prompt), |answer| Ok(answer.to_lowercase()))?;
        message = match (answer.as_str(), as_integer(&answer)) {
            ("undo", _) => {
                // Against the computer, its reply goes too.
                let count =
                    if series.participants.iter().all(|participant| participant.role == Role::Person) { 1 } else { 2 };
                if series.game.moves().len() >= series.start.moves().len() + count && series.game.undo(count).is_ok() {
                    return Ok(());
                }
                "There is no move to take back yet.".to_owned()
            }
            ("hint" | "help", _) => {
                let (cell, why) = helper.hint(console, series)?;
                (shown.hinted, shown.highlights) = (Some(cell), why.highlights());
                let hint = format!("Hint: try {place} {}.", series.move_name(rules.move_to(cell)));
                let sentences = [hint].into_iter().chain(achievement(why.outcome));
                joined(sentences.chain(why.sentences(&series.names(), Subject::It)), " ")
            }
            _ if has_coordinates => match read_cell(&answer).map(|cell| (cell, series.game.place(cell))) {
                None => "Type two numbers: the one above the cell, then the one beside it.".to_owned(),
                Some((_, Ok(()))) => return Ok(()),
                Some((Cell { column, row }, Err(Refusal::Occupied))) => {
                    format!("Cell {column},{row} is taken. Pick a free one.")
                }
                Some(_) => {
                    format!(
                        "That cell is not on the board. The cells go from 0,0 to {},{}.",
                        rules.columns() - 1,
                        rules.rows() - 1
                    )
                }
            },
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

/// As `7,10`, or as `h10`. Either way, the column and the row are named as the board labels them.
fn read_cell(answer: &str) -> Option<Cell> {
    if let Some(column) = answer.chars().next().and_then(|letter| COLUMN_LETTERS.find(letter)) {
        return Some(Cell { column, row: as_integer(answer[1..].trim_start_matches([' ', ',']))?.index() });
    }
    let &[column, row] = as_integers(answer)?.as_slice() else { return None };
    Some(Cell { column: column.index(), row: row.index() })
}

/// People count only their own moves. For a win at once, the reason says it all.
fn achievement(outcome: Option<Proved>) -> Option<String> {
    Some(match outcome.map(|proved| (proved.wdl(), proved.plies())) {
        Some((Wdl::Win, Some(1))) => return None,
        Some((Wdl::Win, Some(plies))) => {
            format!("With best play, it wins in {} of yours.", counted(plies.div_ceil(2), "move"))
        }
        Some((Wdl::Win, None)) => "With best play, it wins.".to_owned(),
        Some((Wdl::Draw, _)) => "With best play, it draws.".to_owned(),
        Some((Wdl::Loss, Some(_))) => "You lose to perfect play. This move holds out longest.".to_owned(),
        Some((Wdl::Loss, None)) => "It looks best, but it loses to perfect play.".to_owned(),
        None => "It looks best, but that is not proved.".to_owned(),
    })
}
