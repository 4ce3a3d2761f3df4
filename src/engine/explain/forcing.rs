//! Wins by continuous threats (VCF): each move threatens to win at once, so each reply is forced.

use std::collections::{HashSet, VecDeque};

use super::threat::{Direction, Threat, cell_above, winning_cells};
use crate::engine::game::{Cell, Game};

/// A longer sequence is no story that a person can follow.
const MAX_FORCED_REPLIES: usize = 8;
const MAX_MOVES_TRIED: usize = 100_000;

/// What the side that has just moved threatens.
pub enum Pressure {
    None,
    /// The other side must block there.
    Single(Cell),
    /// Two cells that can be played, or one and the cell above it.
    Double(Vec<Threat>),
}

pub struct ForcingWin {
    /// Each move, with its forced reply.
    pub exchanges: Vec<[Cell; 2]>,
    /// The move that makes the `threats`, which cannot both be blocked.
    pub last: Cell,
    pub threats: Vec<Threat>,
}

/// It is `None` if the game is over, or if the side to move can win first.
pub fn pressure(game: &Game) -> Pressure {
    let (board, attacker) = (game.board(), game.last_mover());
    if game.turn().is_none() || winning_cells(board, attacker.opponent()).next().is_some() {
        return Pressure::None;
    }
    match Vec::from_iter(winning_cells(board, attacker))[..] {
        [] => Pressure::None,
        [only] => match cell_above(game.rules(), only).filter(|&above| board.completes_line(attacker, above)) {
            Some(above) => Pressure::Double(Threat::at_each(board, attacker, [only, above])),
            None => Pressure::Single(only),
        },
        ref several => Pressure::Double(Threat::at_each(board, attacker, several.iter().copied())),
    }
}

/// The shortest such win of the side to move, which must have no win in one. The search is breadth-first.
pub fn forcing_win(game: &Game) -> Option<ForcingWin> {
    let (mut queue, mut seen, mut tried) = (VecDeque::from([(game.clone(), Vec::new())]), HashSet::new(), 0);
    while let Some((mut game, exchanges)) = queue.pop_front().filter(|_| tried < MAX_MOVES_TRIED) {
        for number in Vec::from_iter(game.legal_moves()) {
            tried += 1;
            let last = game.play(number).ok()?;
            match if makes_a_threat(&game, last) { pressure(&game) } else { Pressure::None } {
                Pressure::Double(threats) => return Some(ForcingWin { exchanges, last, threats }),
                Pressure::Single(block) if exchanges.len() < MAX_FORCED_REPLIES => {
                    let mut next = game.clone();
                    next.place(block).ok()?;
                    if seen.insert(next.board().digest()) {
                        queue.push_back((next, [&exchanges[..], &[[last, block]]].concat()));
                    }
                }
                _ => {}
            }
            game.undo(1).ok()?;
        }
    }
    None
}

/// It looks only along the lines through `played`, which on a large board is far quicker than `pressure`.
fn makes_a_threat(game: &Game, played: Cell) -> bool {
    let (rules, board, side) = (game.rules(), game.board(), game.last_mover());
    let next_free = |direction: Direction, sign: isize| {
        (1..)
            .map_while(|steps| direction.step(rules, played, sign * steps))
            .find(|&cell| board.piece(cell) != Some(side))
    };
    let ends = Direction::ALL.into_iter().flat_map(|direction| [-1, 1].map(|sign| next_free(direction, sign)));
    ends.flatten().any(|cell| board.piece(cell).is_none() && board.completes_line(side, cell))
}
