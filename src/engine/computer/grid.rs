//! A position under any rules, kept as the general searches need it: with every possible line's
//! piece counts, and what each cell would do for each side. Cells are numbered in reading order.

use super::evaluation::line_weight;
use crate::engine::game::{Board, Cell, Player, Rules};

/// What a line adds to the score of its free cell when it lacks only that one.
const WINNING: i64 = 1 << 32;

#[derive(Clone, Copy)]
struct WinLine {
    first: usize,
    step: usize,
    pieces: [u8; 2],
}

/// What a line that only one side has pieces in is worth to that side.
#[derive(Clone, Copy)]
struct LineScore {
    /// To the position.
    value: i64,
    /// To playing on one of its cells.
    move_score: i64,
}

impl LineScore {
    fn of(pieces: usize, connect: usize) -> Self {
        let weight = |pieces: usize| line_weight(pieces, connect);
        let move_score = if pieces + 1 >= connect { WINNING } else { weight(pieces + 1) };
        Self { value: if pieces == 0 { 0 } else { weight(pieces) }, move_score }
    }

    fn less(self, other: Self) -> Self {
        Self { value: self.value - other.value, move_score: self.move_score - other.move_score }
    }
}

#[derive(Clone, Default)]
struct Side {
    move_scores: Vec<i64>,
    value: i64,
    /// Lines that hold no piece of the other side.
    open_lines: i64,
}

impl Side {
    /// Adds `worth` to the position and to the cells of `line`, or with a `sign` of −1 removes it.
    #[inline(always)]
    fn credit(&mut self, line: &WinLine, connect: usize, worth: LineScore, sign: i64) {
        self.value += sign * worth.value;
        (0..connect).for_each(|steps| self.move_scores[line.first + steps * line.step] += sign * worth.move_score);
    }
}

pub struct Grid {
    rules: Rules,
    owners: Vec<Option<Player>>,
    played: usize,
    /// The free cells in each column.
    depths: Vec<usize>,
    lines: Vec<WinLine>,
    lines_through: Vec<Vec<usize>>,
    line_scores: Vec<LineScore>,
    sides: [Side; 2],
}

impl Grid {
    pub fn of(board: &Board) -> Self {
        let (rules, cells) = (board.rules(), board.rules().cell_count());
        let side = Side { move_scores: vec![0; cells], ..Side::default() };
        let mut grid = Self {
            rules,
            owners: rules.cells().map(|cell| board.piece(cell)).collect(),
            played: board.piece_count(),
            depths: vec![0; rules.columns()],
            lines: Vec::new(),
            lines_through: (0..cells).map(|_| Vec::with_capacity(4 * rules.connect())).collect(),
            line_scores: (0..=rules.connect()).map(|pieces| LineScore::of(pieces, rules.connect())).collect(),
            sides: [side.clone(), side],
        };
        for cell in rules.cells() {
            grid.depths[cell.column] += usize::from(board.piece(cell).is_none());
            grid.add_lines_from(cell);
        }
        grid
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn played(&self) -> usize {
        self.played
    }

    pub fn mover(&self) -> Player {
        Player::after(self.played)
    }

    pub fn is_free(&self, cell: usize) -> bool {
        self.owners[cell].is_none()
    }

    /// The cells that can be played now.
    pub fn playable(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.rules.move_count()).filter_map(|number| self.target(number))
    }

    pub fn target(&self, number: usize) -> Option<usize> {
        if self.rules.has_gravity() {
            Some(self.depths[number].checked_sub(1)? * self.rules.columns() + number)
        } else {
            self.is_free(number).then_some(number)
        }
    }

    /// Whether the free `cell` would give `player` a line.
    pub fn wins(&self, player: Player, cell: usize) -> bool {
        self.sides[player.index()].move_scores[cell] >= WINNING
    }

    pub fn can_still_win(&self, player: Player) -> bool {
        self.sides[player.index()].open_lines > 0
    }

    /// How much playing `cell` builds and blocks.
    pub fn move_score(&self, cell: usize) -> i64 {
        self.sides[0].move_scores[cell] + self.sides[1].move_scores[cell]
    }

    /// The worth of the lines that `player` has begun and can still complete.
    pub fn value(&self, player: Player) -> i64 {
        self.sides[player.index()].value
    }

    /// Plays `cell`, runs `search` on the result, and takes the move back.
    pub fn after<T>(&mut self, cell: usize, search: impl FnOnce(&mut Self) -> T) -> T {
        let mover = self.mover();
        self.set(cell, mover, true);
        let result = search(self);
        self.set(cell, mover, false);
        result
    }

    fn set(&mut self, cell: usize, player: Player, is_placed: bool) {
        let change = if is_placed { 1 } else { -1 };
        self.owners[cell] = is_placed.then_some(player);
        self.played = self.played.wrapping_add_signed(change);
        let depth = &mut self.depths[cell % self.rules.columns()];
        *depth = depth.wrapping_add_signed(-change);
        let (own, other, connect, sign) =
            (player.index(), player.opponent().index(), self.rules.connect(), change as i64);
        for &index in &self.lines_through[cell] {
            let line = &mut self.lines[index];
            line.pieces[own] = line.pieces[own].wrapping_add_signed(change as i8);
            // The counts without the piece.
            let (mine, theirs) = (usize::from(line.pieces[own] - u8::from(is_placed)), usize::from(line.pieces[other]));
            if theirs == 0 {
                self.sides[own].credit(line, connect, self.line_scores[mine + 1].less(self.line_scores[mine]), sign);
            }
            if mine == 0 {
                self.sides[other].credit(line, connect, self.line_scores[theirs], -sign);
                self.sides[other].open_lines -= sign;
            }
        }
    }

    fn add_lines_from(&mut self, start: Cell) {
        let (rules, reach) = (self.rules, self.rules.connect() - 1);
        for (right, down) in [(1, 0), (0, 1), (1, 1), (-1, 1)] {
            let end = Cell {
                column: start.column.wrapping_add_signed(right * reach as isize),
                row: start.row + down * reach,
            };
            if !rules.contains(end) {
                continue;
            }
            let first = rules.index_of(start);
            let mut line = WinLine { first, step: (rules.index_of(end) - first) / reach, pieces: [0; 2] };
            for cell in (0..=reach).map(|steps| first + steps * line.step) {
                self.lines_through[cell].push(self.lines.len());
                if let Some(owner) = self.owners[cell] {
                    line.pieces[owner.index()] += 1;
                }
            }
            self.lines.push(line);
            for (index, side) in self.sides.iter_mut().enumerate().filter(|(index, _)| line.pieces[1 - index] == 0) {
                side.credit(&line, rules.connect(), self.line_scores[usize::from(line.pieces[index])], 1);
                side.open_lines += 1;
            }
        }
    }
}
