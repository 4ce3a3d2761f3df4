//! A board that knows which lines each side has nearly completed. Either side may move at any time.

use super::table::{Key, hash};
use crate::game::{Board, Cell, Player, Rules};

/// Lines that lack up to this many stones are kept in sets.
const MAX_LACKING: usize = 3;

#[derive(Clone, Copy)]
struct Line {
    first: u16,
    step: u16,
    /// For each side, the stones that it lacks, and 64 more for each stone of the other side.
    lacking: [u16; 2],
}

const BLOCKED: u16 = 64;

pub struct ThreatBoard {
    connect: usize,
    is_free: Vec<bool>,
    lines: Vec<Line>,
    lines_through: Vec<Vec<u16>>,
    /// For each side and each number of lacking stones, a bit for each line.
    sets: [[Vec<u64>; MAX_LACKING + 1]; 2],
    sizes: [[u32; MAX_LACKING + 1]; 2],
    pub key: Key,
}

impl ThreatBoard {
    pub fn of(board: &Board) -> Self {
        let (rules, connect) = (board.rules(), board.rules().connect());
        let lines = Vec::from_iter(lines_of(rules));
        let mut this = Self {
            connect,
            is_free: vec![true; rules.cell_count()],
            lines_through: (0..rules.cell_count()).map(|_| Vec::with_capacity(4 * connect)).collect(),
            sets: [(); 2].map(|()| std::array::from_fn(|_| vec![0; lines.len().div_ceil(64)])),
            sizes: Default::default(),
            key: 0,
            lines,
        };
        for line in 0..this.lines.len() {
            this.cells_of(line).for_each(|cell| this.lines_through[cell].push(line as u16));
            (0..2).for_each(|side| this.change(line, side, BLOCKED, connect as u16));
        }
        for cell in rules.cells() {
            board.piece(cell).inspect(|&owner| this.put(owner, rules.index_of(cell)));
        }
        this
    }

    pub fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.is_free.len()).filter(|&cell| self.is_free[cell])
    }

    pub fn free_cells_of(&self, line: usize) -> impl Iterator<Item = usize> {
        self.cells_of(line).filter(|&cell| self.is_free[cell])
    }

    /// The lines that `side` can still complete.
    pub fn live_lines(&self, side: Player) -> impl Iterator<Item = usize> {
        (0..self.lines.len()).filter(move |&line| self.lines[line].lacking[side.index()] < BLOCKED)
    }

    /// The live lines of `side` that lack exactly `stones`, from 1 to 3.
    pub fn lines_lacking(&self, side: Player, stones: usize) -> impl Iterator<Item = usize> {
        let words = self.sets[side.index()][stones].iter().enumerate();
        let bits = |(place, &word): (usize, &u64)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| 64 * place + rest.trailing_zeros() as usize)
        };
        words.flat_map(bits).take(self.sizes[side.index()][stones] as usize)
    }

    /// Each line through `cell`, with the stones that `side` lacks in it. Those of a blocked line are over 32.
    pub fn lines_through(&self, side: Player, cell: usize) -> impl Iterator<Item = (usize, usize)> {
        let lines = self.lines_through[cell].iter().map(|&line| usize::from(line));
        lines.map(move |line| (line, self.lines[line].lacking[side.index()].into()))
    }

    /// Up to two cells that would complete a line of `side`.
    pub fn winning_cells(&self, side: Player) -> [Option<usize>; 2] {
        if self.sizes[side.index()][1] == 0 {
            return [None; 2];
        }
        let mut cells = self.lines_lacking(side, 1).flat_map(|line| self.free_cells_of(line));
        let first = cells.next();
        [first, cells.find(|&cell| Some(cell) != first)]
    }

    /// How much a stone of `side` on `cell` builds. Lines count more the less they lack.
    pub fn gain(&self, side: Player, cell: usize) -> u32 {
        self.lines_through(side, cell).map(|(_, lacking)| [0, 1000, 20, 12, 3, 1].get(lacking).unwrap_or(&0)).sum()
    }

    pub fn put(&mut self, side: Player, cell: usize) {
        self.toggle(side, cell, 1);
    }

    pub fn take(&mut self, side: Player, cell: usize) {
        self.toggle(side, cell, -1);
    }

    #[inline(always)]
    fn toggle(&mut self, side: Player, cell: usize, sign: i16) {
        self.is_free[cell] = sign < 0;
        self.key ^= hash(cell as u64, side.index() as u64);
        for place in 0..self.lines_through[cell].len() {
            let line = usize::from(self.lines_through[cell][place]);
            for (side, step) in [(side.index(), -sign), (side.opponent().index(), sign * BLOCKED as i16)] {
                let before = self.lines[line].lacking[side];
                self.change(line, side, before, before.wrapping_add_signed(step));
            }
        }
    }

    #[inline(always)]
    fn change(&mut self, line: usize, side: usize, before: u16, after: u16) {
        self.lines[line].lacking[side] = after;
        for (lacking, step) in [(usize::from(before), -1), (usize::from(after), 1)] {
            if lacking <= MAX_LACKING {
                self.sets[side][lacking][line / 64] ^= 1 << (line % 64);
                self.sizes[side][lacking] = self.sizes[side][lacking].wrapping_add_signed(step);
            }
        }
    }

    fn cells_of(&self, line: usize) -> impl Iterator<Item = usize> + use<> {
        let Line { first, step, .. } = self.lines[line];
        (0..self.connect).map(move |steps| usize::from(first) + steps * usize::from(step))
    }
}

fn lines_of(rules: Rules) -> impl Iterator<Item = Line> {
    let reach = rules.connect() - 1;
    let from = move |start: Cell| {
        [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().filter_map(move |(right, down)| {
            let end = Cell {
                column: start.column.wrapping_add_signed(right * reach as isize),
                row: start.row + down * reach,
            };
            let first = rules.index_of(start);
            let step = || (rules.index_of(end) - first) / reach;
            rules.contains(end).then(|| Line { first: first as u16, step: step() as u16, lacking: [BLOCKED; 2] })
        })
    };
    rules.cells().flat_map(from)
}
