//! The search of the levels `medium` and `hard`: alpha-beta with iterative deepening and an evaluation.

use super::bitboard_search::BitboardSearch;
use super::evaluation::{WIN, ZUGZWANG_THREAT, win_with};
use super::grid::Grid;
use super::heuristics::Pick;
use super::movegen::Candidates;
use super::{heuristics, tactics};
use crate::engine::game::{Game, Player};
use crate::engine::search::{LimitReached, Rng, SearchLimits};

/// How many moves are tried where any free cell could be played.
const WIDTH: usize = 10;
/// With no more free cells than this, alpha-beta sees to the end anyway.
const FEW_CELLS: usize = 9;
const ANY_NODES: u64 = u64::MAX / 2;
const NODES_PER_CHECK: u64 = 32;

pub struct Parameters {
    max_depth: usize,
    /// No further depth is begun after this many nodes, and twice as many end the search.
    nodes: u64,
    /// First moves get a random bonus below this, so that games differ.
    noise: usize,
    /// If it has these nodes, the search of `tactics` takes its place on a board without gravity.
    tactical_nodes: Option<u64>,
}

pub const SHALLOW: Parameters = Parameters { max_depth: 1, noise: 150, ..MEDIUM };
pub const MEDIUM: Parameters = Parameters { max_depth: 3, nodes: ANY_NODES, noise: 48, tactical_nodes: None };
pub const HARD: Parameters =
    Parameters { max_depth: 40, nodes: 30_000, noise: 24, tactical_nodes: Some(tactics::NODES) };
pub const DEEP: Parameters = Parameters { nodes: 4 * HARD.nodes, tactical_nodes: Some(4 * tactics::NODES), ..HARD };

struct AlphaBeta<'a> {
    limits: &'a SearchLimits,
    nodes: u64,
    max_nodes: u64,
    width: usize,
}

/// The best move found, and whether `limits` ended the search before `parameters` did.
pub fn choose(game: &Game, parameters: &Parameters, rng: &mut Rng, limits: &SearchLimits) -> Pick {
    let rules = game.rules();
    if limits.check().is_err() {
        return Pick { number: heuristics::fallback_move(game), was_cut_short: true };
    }
    if game.board().piece_count() == 0 && !rules.has_gravity() {
        // On a large empty board most cells look alike, and the centre leaves the most room.
        return heuristics::fallback_move(game).into();
    }
    if let Some(nodes) =
        parameters.tactical_nodes.filter(|_| !rules.has_gravity() && game.board().free_count() > FEW_CELLS)
    {
        return tactics::choose(game, nodes, rng, limits);
    }
    match rules.is_standard() && rules.has_gravity() && parameters.nodes == ANY_NODES {
        true => choose_on_bitboards(game, parameters, rng),
        false => choose_on_grid(game, parameters, rng, limits),
    }
}

/// It takes microseconds, so it needs no limits.
fn choose_on_bitboards(game: &Game, parameters: &Parameters, rng: &mut Rng) -> Pick {
    let search = BitboardSearch::of(game.board());
    let columns = search.choices();
    if columns.len() <= 1 {
        return heuristics::fallback_move(game).into();
    }
    let mut moves = with_bonuses(columns, parameters, rng);
    for depth in 1..=parameters.max_depth.min(game.board().free_count()) {
        let value = search_root(&mut moves, |column, beta| Ok(search.value_after(column, depth - 1, beta)));
        if value.is_ok_and(|value| value.abs() >= WIN / 2) {
            break;
        }
    }
    moves.first().map(|&(column, _)| column).into()
}

fn choose_on_grid(game: &Game, parameters: &Parameters, rng: &mut Rng, limits: &SearchLimits) -> Pick {
    let (rules, mut grid) = (game.rules(), Grid::of(game.board()));
    let width = if rules.has_gravity() { rules.columns() } else { WIDTH };
    let cells = match Candidates::of(&grid, 2 * width) {
        Candidates::Moves(cells) if cells.len() > 1 => cells,
        _ => return heuristics::fallback_move(game).into(),
    };
    let mut moves = with_bonuses(cells, parameters, rng);
    let mut search = AlphaBeta { limits, nodes: 0, max_nodes: 2 * parameters.nodes, width };
    let mut was_cut_short = false;
    for depth in 1..=parameters.max_depth.min(game.board().free_count()) {
        match search_root(&mut moves, |cell, beta| {
            grid.after(cell, |grid| search.value(grid, depth - 1, -2 * WIN, beta))
        }) {
            Ok(value) if value.abs() < WIN / 2 && search.nodes < parameters.nodes => {}
            finished => {
                was_cut_short = finished.is_err() && search.nodes <= search.max_nodes;
                break;
            }
        }
    }
    Pick { number: moves.first().map(|&(cell, _)| rules.move_to(rules.cell_at(cell))), was_cut_short }
}

fn with_bonuses(moves: Vec<usize>, parameters: &Parameters, rng: &mut Rng) -> Vec<(usize, i64)> {
    moves.into_iter().map(|choice| (choice, rng.below(parameters.noise) as i64)).collect()
}

/// `value_after` takes a move and beta. The front move is searched first, so it is a sound choice whenever this stops.
fn search_root(
    moves: &mut [(usize, i64)],
    mut value_after: impl FnMut(usize, i64) -> Result<i64, LimitReached>,
) -> Result<i64, LimitReached> {
    let mut best = -2 * WIN;
    for index in 0..moves.len() {
        let (choice, bonus) = moves[index];
        let value = bonus - value_after(choice, bonus - best)?;
        if value > best {
            best = value;
            moves[..=index].rotate_right(1);
        }
    }
    Ok(best)
}

impl AlphaBeta<'_> {
    fn value(&mut self, grid: &mut Grid, depth: usize, mut alpha: i64, beta: i64) -> Result<i64, LimitReached> {
        self.nodes += 1;
        if self.nodes > self.max_nodes {
            return Err(LimitReached);
        }
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.limits.check()?;
        }
        let cells = match Candidates::of(grid, if depth == 0 { 2 } else { self.width }) {
            Candidates::Win => return Ok(win_with(grid.played() + 1)),
            Candidates::Loss => return Ok(-win_with(grid.played() + 2)),
            Candidates::Moves(cells) if cells.is_empty() => return Ok(0),
            Candidates::Moves(cells) if depth == 0 && cells.len() > 1 => return Ok(evaluate(grid)),
            Candidates::Moves(cells) => cells,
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

fn evaluate(grid: &Grid) -> i64 {
    let worth = |player: Player| grid.value(player) + ZUGZWANG_THREAT * zugzwang_threats(grid, player);
    worth(grid.mover()) - worth(grid.mover().opponent())
}

/// In each column, only the lowest threat counts.
fn zugzwang_threats(grid: &Grid, player: Player) -> i64 {
    let rules = grid.rules();
    if !rules.has_gravity() {
        return 0;
    }
    let fills_last = Player::after(rules.cell_count() - 1) == player;
    let is_on_own_rows = |playable: usize| {
        let mut upwards = std::iter::successors(Some(playable), |cell| cell.checked_sub(rules.columns()));
        let lowest = upwards.find(|&cell| Player::BOTH.iter().any(|&side| grid.wins(side, cell)));
        lowest.is_some_and(|cell| grid.wins(player, cell) && rules.cell_at(cell).row.is_multiple_of(2) == fills_last)
    };
    grid.playable().filter(|&cell| is_on_own_rows(cell)).count() as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::game::{Kind, Rules};

    #[test]
    fn both_searches_choose_the_same_moves() {
        let (rules, limits, mut compared) = (Rules::standard(Kind::ConnectFour), SearchLimits::unlimited(), 0);
        for seed in 0..300 {
            let (mut game, mut rng) = (Game::new(rules), Rng::new(seed));
            while game.turn().is_some() {
                let parameters = if rng.below(4) == 0 { &SHALLOW } else { &MEDIUM };
                let chosen = choose_on_bitboards(&game, parameters, &mut rng.clone()).number;
                assert_eq!(chosen, choose_on_grid(&game, parameters, &mut rng, &limits).number, "{:?}", game.moves());
                let played = if rng.below(8) == 0 { heuristics::random(&game, &mut rng) } else { chosen };
                game.play(played.unwrap()).unwrap();
                compared += 1;
            }
        }
        assert!(compared > 5000);
    }
}
