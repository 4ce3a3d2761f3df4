//! The search of the levels `medium` and `hard`: alpha-beta, ever deeper, with an evaluation.

use super::grid::Grid;
use super::options::Options;
use super::{Dice, reflex};
use crate::game::{Game, Player};
use crate::solver::{Budget, Exhausted};

/// Far above any evaluation.
const WIN: i64 = 1 << 40;
/// How many moves are tried where any free cell could be played.
const WIDTH: usize = 10;
/// A threat that waits on the rows that its owner gets when the board fills up.
const LASTING_THREAT: i64 = 60;
const NODES_PER_CHECK: u64 = 32;

pub struct Style {
    deepest: usize,
    /// No further depth is begun after this many nodes, and twice as many end the search.
    nodes: u64,
    /// First moves get a random bonus below this, so that games differ.
    whim: usize,
}

pub const MEDIUM: Style = Style { deepest: 3, nodes: u64::MAX / 2, whim: 48 };
pub const HARD: Style = Style { deepest: 40, nodes: 30_000, whim: 24 };

struct Lookahead<'a> {
    budget: &'a Budget,
    nodes: u64,
    most_nodes: u64,
    width: usize,
}

/// The best move found, and whether the budget ended before the style's own limits.
pub fn choose(game: &Game, style: &Style, dice: &mut Dice, budget: &Budget) -> (Option<usize>, bool) {
    let rules = game.rules();
    if budget.check().is_err() {
        return (reflex::hurried(game), true);
    }
    if game.board().piece_count() == 0 && !rules.has_gravity() {
        // On a large empty board most cells look alike, and the centre leaves the most room.
        return (reflex::hurried(game), false);
    }
    let mut grid = Grid::of(game.board());
    let width = if rules.has_gravity() { rules.columns() } else { WIDTH };
    let mut moves: Vec<(usize, i64)> = match Options::of(&grid, 2 * width) {
        Options::Moves(cells) if cells.len() > 1 => {
            cells.into_iter().map(|cell| (cell, dice.below(style.whim) as i64)).collect()
        }
        _ => return (reflex::hurried(game), false),
    };
    let mut search = Lookahead { budget, nodes: 0, most_nodes: 2 * style.nodes, width };
    let mut was_cut_short = false;
    for depth in 1..=style.deepest.min(game.board().free_count()) {
        match search.bring_best_to_front(&mut grid, &mut moves, depth) {
            Ok(value) if value.abs() < WIN / 2 && search.nodes < style.nodes => {}
            finished => {
                was_cut_short = finished.is_err() && search.nodes <= search.most_nodes;
                break;
            }
        }
    }
    (moves.first().map(|&(cell, _)| rules.move_to(rules.cell_at(cell))), was_cut_short)
}

impl Lookahead<'_> {
    /// The front move is searched first, so it is a sound choice whenever this stops.
    fn bring_best_to_front(
        &mut self,
        grid: &mut Grid,
        moves: &mut [(usize, i64)],
        depth: usize,
    ) -> Result<i64, Exhausted> {
        let mut best = -2 * WIN;
        for index in 0..moves.len() {
            let (cell, bonus) = moves[index];
            let value = bonus - grid.after(cell, |grid| self.value(grid, depth - 1, -2 * WIN, bonus - best))?;
            if value > best {
                best = value;
                moves[..=index].rotate_right(1);
            }
        }
        Ok(best)
    }

    fn value(&mut self, grid: &mut Grid, depth: usize, mut alpha: i64, beta: i64) -> Result<i64, Exhausted> {
        self.nodes += 1;
        if self.nodes > self.most_nodes {
            return Err(Exhausted);
        }
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.budget.check()?;
        }
        let cells = match Options::of(grid, if depth == 0 { 2 } else { self.width }) {
            Options::Win => return Ok(win_with(grid.played() + 1)),
            Options::Loss => return Ok(-win_with(grid.played() + 2)),
            Options::Moves(cells) if cells.is_empty() => return Ok(0),
            Options::Moves(cells) if depth == 0 && cells.len() > 1 => return Ok(evaluate(grid)),
            Options::Moves(cells) => cells,
        };
        // A forced move costs no depth.
        let depth = if cells.len() == 1 { depth } else { depth - 1 };
        let mut best = -2 * WIN;
        for cell in cells {
            best = best.max(-grid.after(cell, |grid| self.value(grid, depth, -beta, -alpha))?);
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
        }
        Ok(best)
    }
}

/// An earlier win is worth more, by more than any whim.
fn win_with(last_move: usize) -> i64 {
    WIN - 1000 * last_move as i64
}

fn evaluate(grid: &Grid) -> i64 {
    let worth = |player: Player| grid.value(player) + LASTING_THREAT * lasting_threats(grid, player);
    worth(grid.mover()) - worth(grid.mover().opponent())
}

/// In each column, only the lowest threat counts.
fn lasting_threats(grid: &Grid, player: Player) -> i64 {
    let rules = grid.rules();
    if !rules.has_gravity() {
        return 0;
    }
    let fills_last = Player::after(rules.cell_count() - 1) == player;
    let is_lasting = |playable: usize| {
        let mut upwards = (0..=playable).rev().step_by(rules.columns());
        let lowest = upwards.find(|&cell| Player::BOTH.iter().any(|&side| grid.wins(side, cell)));
        lowest.is_some_and(|cell| grid.wins(player, cell) && rules.cell_at(cell).row.is_multiple_of(2) == fills_last)
    };
    grid.playable().filter(|&cell| is_lasting(cell)).count() as i64
}
