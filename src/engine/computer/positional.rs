//! Alpha-beta on the threat search's board, which looks for wins by fours at every node.
//!
//! A position is worth the sum of each side's live lines, by the stones that they lack. Only the change is kept, which
//! a move's patterns give, and which also orders the moves.

use std::cmp::Reverse;

use crate::engine::game::Player;
use crate::engine::mnk::{CellSet, ThreatSearch, Urgency};
use crate::engine::search::LimitReached;

/// Far above any evaluation.
const WIN: i32 = 1 << 24;
const MAX_DEPTH: usize = 12;
const WIDTH: usize = 8;
/// What a line is worth that lacks one stone, two, and so on, and what a further stone adds to that. A four is
/// worth less than a three, as it is blocked at once. These won most in self-play.
const WORTH: [i32; 5] = [14, 19, 11, 2, 0];
const GROWTH: [i32; 5] = [0, WORTH[0] - WORTH[1], WORTH[1] - WORTH[2], WORTH[2] - WORTH[3], WORTH[3]];
/// Rating this many moves takes about as long as a node.
const RATINGS_PER_NODE: usize = 6;

type Value = Result<i32, LimitReached>;

fn gain(search: &ThreatSearch<'_>, side: Player, cell: usize) -> i32 {
    search.board.weigh_lines(side, cell, GROWTH) + search.board.weigh_lines(side.opponent(), cell, WORTH)
}

/// Those that gain most come first.
pub fn ranked(search: &ThreatSearch<'_>, side: Player, mut cells: Vec<usize>) -> Vec<usize> {
    cells.sort_by_cached_key(|&cell| Reverse(gain(search, side, cell)));
    cells
}

/// Brings the best of `moves` to the front, by ever deeper searches. Each move has a bonus.
pub fn deepen(search: &mut ThreatSearch<'_>, side: Player, moves: &mut [(usize, i32)]) -> Result<(), LimitReached> {
    for depth in 1..MAX_DEPTH {
        let mut best = -2 * WIN;
        for index in 0..moves.len() {
            let (cell, bonus) = moves[index];
            let value = bonus + value_of(search, side, cell, depth, best - bonus, 2 * WIN)?;
            if value > best {
                best = value;
                moves[..=index].rotate_right(1);
            }
        }
        if best.abs() > WIN / 2 {
            break;
        }
    }
    Ok(())
}

/// What the position is worth to bot 1: the mean of two depths, so that neither side has had the last move.
pub fn lead(search: &mut ThreatSearch<'_>, mover: Player, depth: usize) -> Value {
    let worth = |side: Player| search.board.live_lines(side).filter_map(|line| WORTH.get(line.len() - 1)).sum::<i32>();
    let now = worth(mover) - worth(mover.opponent());
    let gains = value(search, mover, depth, -2 * WIN, 2 * WIN)? + value(search, mover, depth + 1, -2 * WIN, 2 * WIN)?;
    Ok(if mover == Player::One { 1 } else { -1 } * (now + gains / 2))
}

fn value_of(search: &mut ThreatSearch<'_>, side: Player, cell: usize, depth: usize, alpha: i32, beta: i32) -> Value {
    let gain = gain(search, side, cell);
    let reply = |search: &mut ThreatSearch<'_>| value(search, side.opponent(), depth, gain - beta, gain - alpha);
    Ok(gain - search.after(side, cell, reply)?)
}

fn value(search: &mut ThreatSearch<'_>, side: Player, depth: usize, mut alpha: i32, beta: i32) -> Value {
    let (cells, mut best) = match search.urgency(side)? {
        Urgency::Wins(plies) => return Ok(WIN - 1000 * plies as i32),
        Urgency::MustReply(mut cells) => {
            // A threat is answered beyond the depth too, but there not by fours that only put it off.
            if depth == 0 && cells.len() > 1 {
                cells.retain(|&cell| !search.makes_four(side, cell) || search.makes_four(side.opponent(), cell));
            }
            (cells, -WIN)
        }
        Urgency::Free if depth == 0 => return Ok(0),
        Urgency::Free => {
            let cells = candidates(search, side, depth)?;
            let worst = if cells.is_empty() { 0 } else { -WIN };
            (cells, worst)
        }
    };
    // A forced move costs no depth.
    let depth = if cells.len() == 1 { depth } else { depth.saturating_sub(1) };
    for cell in cells {
        best = best.max(value_of(search, side, cell, depth, alpha, beta)?);
        alpha = alpha.max(best);
        if alpha >= beta {
            break;
        }
    }
    Ok(best)
}

fn candidates(search: &mut ThreatSearch<'_>, side: Player, depth: usize) -> Result<Vec<usize>, LimitReached> {
    let mut cells = CellSet::NONE;
    for lacking in [3, 4] {
        if depth > 2 || (cells.count() as usize) < 2 * WIDTH {
            Player::BOTH.into_iter().for_each(|side| search.board.add_cells_lacking(side, lacking, &mut cells));
        }
    }
    let mut moves = ranked(search, side, cells.iter().collect());
    search.count((moves.len() / RATINGS_PER_NODE) as u64)?;
    moves.truncate(WIDTH);
    Ok(moves)
}
