//! A bot that finds the right move, and names it wrongly.

use super::super::subject::Observation;
use super::super::trials::{Task, mirrored_move};
use super::tally::of_task;
use super::{Cause, misses};
use crate::engine::game::{Cell, Rules};

const MIN_MISSES: usize = 12;

type Slip = fn(Rules, usize) -> Option<usize>;

const SLIPS: [(Slip, &str, &str); 5] = [
    (|_, number| Some(number + 1), "one higher", "It probably counts from 1. The protocol counts from 0."),
    (|_, number| number.checked_sub(1), "one lower", "It probably subtracts 1 from a move that counts from 0 already."),
    (
        |rules, number| Some(mirrored_move(rules, number)),
        "its mirror image",
        "The protocol counts columns from the left.",
    ),
    (
        |rules, number| moved(rules, number, |Cell { column, row }| Cell { column: row, row: column }),
        "the cell with row and column swapped",
        "A move's number is row * columns + column, and `place` takes the column first.",
    ),
    (
        |rules, number| moved(rules, number, |cell| Cell { row: rules.rows() - 1 - cell.row, ..cell }),
        "the cell with the rows counted from the bottom",
        "The protocol counts rows from the top.",
    ),
];

fn moved(rules: Rules, number: usize, to: impl Fn(Cell) -> Cell) -> Option<usize> {
    Some(to(rules.cell_at(number)))
        .filter(|&cell| !rules.has_gravity() && rules.contains(cell))
        .map(|cell| rules.index_of(cell))
}

pub fn wrong_numbering(seen: &[Observation]) -> Option<Cause> {
    let rules = seen.first()?.trial.game.rules();
    SLIPS.into_iter().find_map(|(slip, what, advice)| {
        // Only where the slip gives another legal move does the answer show it.
        let slipped = |seen: &Observation| {
            let (right, board) = (seen.trial.right[0], seen.trial.game.board());
            slip(rules, right).filter(|&number| number != right && board.target(number).is_ok())
        };
        let telling = Vec::from_iter(of_task(seen, Task::Win).filter(|seen| slipped(seen).is_some()));
        let shown_by = misses(telling.iter().copied().filter(|seen| seen.chosen() == slipped(seen)));
        (shown_by.len() >= MIN_MISSES && 10 * shown_by.len() >= 9 * telling.len()).then(|| Cause {
            kind: "numbering",
            headline: "It finds the right move, but answers with another number.".to_owned(),
            seen: format!(
                "In {} of {} wins, it played not the winning move but {what}.",
                shown_by.len(),
                telling.len()
            ),
            advice: format!("Look at how it prints its move. {advice}"),
            shown_by,
        })
    })
}
