//! Games that end in each of the ways that the rules allow.

use super::construction::Goal;
use super::patterns::{DIRECTIONS, lines, lines_along};
use crate::engine::game::{Cell, Game, Player, Rules};
use crate::engine::search::Rng;

/// Most pairs of lines cannot be completed at once under gravity, and each failed search takes its time.
const TRIES_FOR_TWO_LINES: usize = 40;

/// Each side completes `line` at each of its cells.
pub fn ways_to_complete(line: &[Cell]) -> Vec<Goal> {
    line.iter().flat_map(|&last| Player::BOTH.map(|side| Goal::of(line, last, side, line.len()))).collect()
}

pub fn longer_lines(rules: Rules) -> impl Iterator<Item = Goal> {
    let longer = (rules.connect() + 1..2 * rules.connect()).flat_map(move |length| lines(rules, length));
    longer.flat_map(|line| Player::BOTH.map(|side| Goal::of(&line, line[line.len() / 2], side, line.len())))
}

/// One for each column that the last move can be in.
pub fn draws(rules: Rules) -> impl Iterator<Item = Goal> {
    (0..rules.columns()).map(move |column| filling(rules, &[], Cell { column, row: 0 }))
}

/// One for each direction and column.
pub fn wins_on_the_last_cell(rules: Rules, rng: &mut Rng) -> Vec<Game> {
    let mut games = Vec::new();
    for (direction, _) in DIRECTIONS {
        for last in (0..rules.columns()).map(|column| Cell { column, row: 0 }) {
            let mut through = lines_along(rules, direction, rules.connect()).filter(|line| line.contains(&last));
            games.extend(through.find_map(|line| filling(rules, &line, last).game(rules, rng)));
        }
    }
    games
}

/// Up to `count` for each pair of directions, with the sides in turn.
pub fn wins_with_two_lines(rules: Rules, count: usize, rng: &mut Rng) -> Vec<Game> {
    let along = DIRECTIONS.map(|(direction, _)| Vec::from_iter(lines_along(rules, direction, rules.connect())));
    let mut games = Vec::new();
    for (ones, others) in (1..along.len()).flat_map(|second| (0..second).map(move |first| (first, second))) {
        let mut crossings = Vec::new();
        for (one, other) in along[ones].iter().flat_map(|one| along[others].iter().map(move |other| (one, other))) {
            crossings.extend(one.iter().find(|cell| other.contains(cell)).map(|&last| (one, other, last)));
        }
        rng.shuffle(&mut crossings);
        let wanted = games.len() + count;
        for (one, other, last) in crossings.into_iter().take(TRIES_FOR_TWO_LINES) {
            let (cells, side) = ([&one[..], other].concat(), Player::after(games.len()));
            let mut goals =
                [side, side.opponent()].into_iter().map(|side| Goal::of(&cells, last, side, cells.len() - 1));
            if games.len() < wanted {
                games.extend(goals.find_map(|goal| goal.game(rules, rng)));
            }
        }
    }
    games
}

/// A full board, with `last` played last.
fn filling(rules: Rules, line: &[Cell], last: Cell) -> Goal {
    Goal { fills_the_board: true, ..Goal::of(line, last, Player::after(rules.cell_count() - 1), line.len()) }
}
