//! The search of `alphabeta` on bitboards, for the standard Connect Four board. It finds the same values several times as
//! fast. It visits other nodes, so it serves only the levels that have no limit on nodes.

use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::evaluation::{WIN, ZUGZWANG_THREAT, line_weight, win_with};
use crate::engine::game::{Board, Player};
use crate::engine::solver::{Bitboard, Position, Shape};

const SHAPE: Shape<u64> = Shape::STANDARD;
const CONNECT: usize = 4;
const MAX_LINES_THROUGH_A_CELL: usize = 13;
/// A line's state is the sum of these, for each piece of bot 1 and bot 2 in it.
const STATE_STEPS: [u8; 2] = [1, 8];
const CENTRE_FIRST: [usize; 7] = [3, 2, 4, 1, 5, 0, 6];

static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

struct Tables {
    /// By a cell's bit. The lines are numbered from 1, and a cell with fewer is padded with 0, which is no line.
    lines_through: [[u8; MAX_LINES_THROUGH_A_CELL]; 64],
    /// By side and state: what one more piece in that line adds to the side's lead.
    gains: [[i16; 64]; 2],
}

impl Tables {
    fn new() -> Self {
        let (mut lines_through, mut line) = ([[0; MAX_LINES_THROUGH_A_CELL]; 64], 0);
        for step in [1].into_iter().chain(SHAPE.sideways()) {
            let lines =
                (0..64).map(|first| (0..CONNECT as u32).fold(0, |cells, steps| cells | 1_u64.up(first + steps * step)));
            for cells in lines.filter(|&cells: &u64| (cells & SHAPE.board).count() == CONNECT as i32) {
                line += 1;
                for cell in cells.cells() {
                    lines_through[cell.place()]
                        .iter_mut()
                        .filter(|slot| **slot == 0)
                        .take(1)
                        .for_each(|slot| *slot = line);
                }
            }
        }
        let value =
            |own: usize, other: usize| if own > 0 && other == 0 { line_weight(own.min(CONNECT), CONNECT) } else { 0 };
        let gain = |own: usize, other: usize| (value(own + 1, other) - value(own, other) + value(other, own)) as i16;
        let gains = [0, 1].map(|side| {
            std::array::from_fn(|state| if side == 0 { gain(state % 8, state / 8) } else { gain(state / 8, state % 8) })
        });
        Self { lines_through, gains }
    }
}

#[derive(Clone, Copy)]
struct Node {
    position: Position<u64>,
    /// Those of the side to move, and of the other.
    threats: [u64; 2],
    /// The worth of the lines of the side to move, less that of the other side's.
    lead: i64,
}

/// The state of each line. That of line 0 has pieces of both sides, and so gains nothing.
#[derive(Clone, Copy)]
struct LineStates([u8; 80]);

impl LineStates {
    const NO_LINE: u8 = STATE_STEPS[0] + STATE_STEPS[1];

    fn through<'a>(&'a self, cell: u64, tables: &'a Tables) -> impl Iterator<Item = usize> + 'a {
        tables.lines_through[cell.place()].iter().map(|&line| usize::from(self.0[usize::from(line)]) % 64)
    }

    fn with(mut self, cell: u64, side: usize, tables: &Tables) -> Self {
        for line in tables.lines_through[cell.place()] {
            self.0[usize::from(line)] += STATE_STEPS[side];
        }
        self.0[0] = Self::NO_LINE;
        self
    }

    fn gain(&self, cell: u64, side: usize, tables: &Tables) -> i64 {
        self.through(cell, tables).map(|state| i64::from(tables.gains[side][state])).sum()
    }
}

pub struct BitboardSearch {
    tables: &'static Tables,
    root: Node,
    states: LineStates,
}

impl BitboardSearch {
    pub fn of(board: &Board) -> Self {
        let (tables, position) = (&*TABLES, Position::of(board, &SHAPE));
        let (mut states, mut lead, mover) = (LineStates([0; 80]), 0, position.played % 2);
        states.0[0] = LineStates::NO_LINE;
        for (pieces, side, sign) in [(position.mine, mover, 1), (position.theirs, 1 - mover, -1)] {
            for cell in pieces.cells() {
                lead += sign * states.gain(cell, side, tables);
                states = states.with(cell, side, tables);
            }
        }
        let threats = [position.mine, position.theirs].map(|pieces| SHAPE.threats(pieces, position.filled()));
        Self { tables, root: Node { position, threats, lead }, states }
    }

    /// The columns in the order of `Candidates`. None if a side could win at once.
    pub fn choices(&self) -> Vec<usize> {
        let playable = SHAPE.playable(self.root.position.filled());
        let score = |state: usize| match (state % 8, state / 8) {
            (0, 0) => 2 * line_weight(1, CONNECT),
            (pieces, 0) | (0, pieces) => line_weight(pieces + 1, CONNECT),
            _ => 0,
        };
        let rank = |cell: u64| {
            let (column, height) = (cell.place() / 8, cell.place() % 8);
            (-self.states.through(cell, self.tables).map(score).sum::<i64>(), -(height as i64), column)
        };
        let is_quiet = (self.root.threats[0] | self.root.threats[1]) & playable == 0;
        let mut ranks = ArrayVec::<_, 7>::from_iter(playable.only_if(is_quiet).cells().map(rank));
        ranks.sort_unstable();
        ranks.into_iter().map(|(.., column)| column).collect()
    }

    /// The value for the other side after a move in `column`. At `beta` or above, it is only a bound.
    pub fn value_after(&self, column: usize, depth: usize, beta: i64) -> i64 {
        let cell = SHAPE.playable(self.root.position.filled()) & SHAPE.column(column);
        self.search_move(&self.root, &self.states, cell, depth, -2 * WIN, beta)
    }

    /// Most nodes are leaves, which need no states of their own.
    #[inline(always)]
    fn search_move(&self, parent: &Node, states: &LineStates, cell: u64, depth: usize, alpha: i64, beta: i64) -> i64 {
        let (position, side) = (parent.position.after(cell), parent.position.played % 2);
        let threats = [parent.threats[1] & !cell, SHAPE.threats(position.theirs, position.filled())];
        let playable = SHAPE.playable(position.filled());
        let blocks = threats[1] & playable;
        if threats[0] & playable != 0 {
            return win_with(position.played + 1);
        }
        if blocks != blocks.lowest() {
            return -win_with(position.played + 2);
        }
        let node = Node { position, threats, lead: -parent.lead - states.gain(cell, side, self.tables) };
        match if blocks == 0 { playable } else { blocks } {
            0 => 0,
            moves if depth == 0 && moves != moves.lowest() => evaluate(&node),
            moves => self.search(&node, &states.with(cell, side, self.tables), moves, depth, alpha, beta),
        }
    }

    fn search(&self, node: &Node, states: &LineStates, moves: u64, depth: usize, mut alpha: i64, beta: i64) -> i64 {
        // A forced move costs no depth.
        let (depth, mut best) = (if moves == moves.lowest() { depth } else { depth - 1 }, -2 * WIN);
        for cell in CENTRE_FIRST.map(|column| moves & SHAPE.column(column)).into_iter().filter(|&cell| cell != 0) {
            best = best.max(-self.search_move(node, states, cell, depth, -beta, -alpha));
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
        }
        best
    }
}

/// In each column, only the lowest threat counts.
#[inline(always)]
fn evaluate(&Node { position, threats: [own, other], lead }: &Node) -> i64 {
    if own | other == 0 {
        return lead;
    }
    let fills_last = Player::after(position.played) == Player::after(SHAPE.cell_count() - 1);
    let (lowest, own_rows) = (SHAPE.up_to(own | other), if fills_last { SHAPE.top_parity } else { !SHAPE.top_parity });
    lead + ZUGZWANG_THREAT * i64::from((own & lowest & own_rows).count() - (other & lowest & !own_rows).count())
}
