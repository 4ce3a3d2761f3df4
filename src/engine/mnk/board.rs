//! A board that knows which lines each side has nearly completed. Either side may move at any time.
//!
//! Each row, column and diagonal is a word of bits (rotated bitboards), so a cell's patterns are four lookups.

use super::cells::{Cells, bits};
use super::pattern::{Pattern, Patterns, ShapeScores};
use super::table::{Key, hash};
use crate::engine::game::{Board, Cell, Player, Rules};

pub type CellSet = Cells<{ (Rules::MAX_SIDE * Rules::MAX_SIDE).div_ceil(64) }>;

/// A whole row, column or diagonal. Its first cell is bit `connect` − 1, so that every cell has all its neighbours.
#[derive(Clone, Copy)]
struct Track {
    stones: [u64; 2],
    outside: u64,
    first: u16,
    step: u16,
}

#[derive(Clone, Copy, Default)]
struct Place {
    track: u8,
    index: u8,
}

/// A move only adds to these lists. An entry counts as long as its cells are free.
#[derive(Default)]
struct Threats {
    /// The cells that complete a line.
    wins: Vec<u16>,
    /// The free cells of each line that lacks two stones.
    pairs: Vec<[u16; 2]>,
}

#[derive(Clone, Copy, Default)]
struct Marks {
    /// No entry of `wins` before this one counts.
    first_win: u32,
    /// The entries of `pairs` from here on are those of the side's last stone.
    last_pairs: u32,
}

struct Undo {
    side: Player,
    cell: u16,
    wins: u32,
    marks: [Marks; 2],
}

pub struct ThreatBoard {
    connect: usize,
    patterns: Patterns,
    tracks: Box<[Track; 256]>,
    track_count: usize,
    places: Vec<[Place; 4]>,
    keys: Vec<[Key; 2]>,
    is_free: Vec<bool>,
    threats: [Threats; 2],
    marks: [Marks; 2],
    history: Vec<Undo>,
    pub key: Key,
}

impl ThreatBoard {
    pub fn of(board: &Board) -> Self {
        let mut this = Self::empty(board.rules());
        if this.connect == 2 {
            for side in Player::BOTH {
                this.threats[side.index()].pairs =
                    this.live_lines(side).map(|line| [0, 1].map(|end| line[end] as u16)).collect();
            }
        }
        for cell in board.rules().cells() {
            board.piece(cell).inspect(|&owner| this.put(owner, board.rules().index_of(cell)));
        }
        for Threats { wins, pairs } in &mut this.threats {
            wins.retain(|&cell| this.is_free[usize::from(cell)]);
            pairs.retain(|pair| pair.iter().all(|&cell| this.is_free[usize::from(cell)]));
        }
        Self { marks: Default::default(), history: Vec::new(), ..this }
    }

    fn empty(rules: Rules) -> Self {
        let (connect, cells) = (rules.connect(), rules.cell_count());
        let mut tracks = Box::new([Track { stones: [0; 2], outside: u64::MAX, first: 0, step: 0 }; 256]);
        let (mut places, mut track_count) = (vec![[Place::default(); 4]; cells], 0);
        for (direction, (right, down)) in [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().enumerate() {
            let next = |cell: &Cell, sign: isize| {
                let (column, row) =
                    (cell.column.checked_add_signed(sign * right)?, cell.row.checked_add_signed(sign * down)?);
                Some(Cell { column, row }).filter(|&cell| rules.contains(cell))
            };
            for first in rules.cells().filter(|cell| next(cell, -1).is_none()) {
                let track = &mut tracks[track_count];
                (track.first, track.step) =
                    (rules.index_of(first) as u16, (down * rules.columns() as isize + right) as u16);
                for (index, cell) in std::iter::successors(Some(first), |cell| next(cell, 1)).enumerate() {
                    track.outside ^= 1 << (index + connect - 1);
                    places[rules.index_of(cell)][direction] = Place { track: track_count as u8, index: index as u8 };
                }
                track_count += 1;
            }
        }
        Self {
            connect,
            patterns: Patterns::new(connect),
            tracks,
            track_count,
            places,
            keys: (0..cells as u64).map(|cell| [0, 1].map(|side| hash(cell, side))).collect(),
            is_free: vec![true; cells],
            threats: Default::default(),
            marks: Default::default(),
            history: Vec::new(),
            key: 0,
        }
    }

    pub fn is_free(&self, cell: usize) -> bool {
        self.is_free[cell]
    }

    pub fn free_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.is_free.len()).filter(|&cell| self.is_free[cell])
    }

    /// What a stone of `side` on `cell` changes `key` by.
    pub fn key_of(&self, side: Player, cell: usize) -> Key {
        self.keys[cell][side.index()]
    }

    /// How many stones could be taken back.
    pub fn depth(&self) -> usize {
        self.history.len()
    }

    /// What a stone of `side` on the free `cell` would make, in each direction.
    #[inline(always)]
    pub fn patterns(&self, side: Player, cell: usize) -> [Pattern; 4] {
        let [across, down, falling, rising] = self.places[cell];
        [self.pattern(side, across), self.pattern(side, down), self.pattern(side, falling), self.pattern(side, rising)]
    }

    #[inline(always)]
    fn pattern(&self, side: Player, Place { track, index }: Place) -> Pattern {
        let Track { stones, outside, .. } = &self.tracks[usize::from(track)];
        self.patterns.of(stones[side.index()] >> index, (stones[side.opponent().index()] | outside) >> index)
    }

    /// The sum of `scores` for those four patterns.
    #[inline(always)]
    pub fn score(&self, side: Player, cell: usize, scores: &ShapeScores) -> i32 {
        self.places[cell].iter().map(|&place| scores[self.pattern(side, place).shape as usize]).sum()
    }

    /// The sum of `weights` for the live lines through `cell`, by the stones that `side` lacks in them, from one.
    #[inline(always)]
    pub fn weigh_lines(&self, side: Player, cell: usize, weights: [i32; 5]) -> i32 {
        let weigh =
            |pattern: &Pattern| (0..5).map(|place| weights[place] * i32::from(pattern.lacking[place])).sum::<i32>();
        self.patterns(side, cell).iter().map(weigh).sum()
    }

    /// Up to two cells that would complete a line once `side` has played `cell`, and how many threes that makes.
    #[inline(always)]
    pub fn four_at(&self, side: Player, cell: usize) -> ([Option<usize>; 2], u8) {
        let (mut wins, mut threes) = ([None; 2], 0);
        for place in self.places[cell] {
            let pattern = self.pattern(side, place);
            threes += pattern.lacking[2];
            for bit in bits(pattern.completions) {
                wins = [Some(self.cell_near(place, bit).into()), wins[0]];
            }
        }
        (wins, threes)
    }

    /// Calls `visit` with each cell that makes a four together with the stone of `side` on `cell`.
    #[inline(always)]
    pub fn for_each_next_four(&self, side: Player, cell: usize, mut visit: impl FnMut(usize)) {
        for place in self.places[cell] {
            for bit in bits(self.pattern(side, place).next_fours) {
                visit(self.cell_near(place, bit).into());
            }
        }
    }

    /// Up to two cells that would complete a line of `side`.
    #[inline(always)]
    pub fn winning_cells(&self, side: Player) -> [Option<usize>; 2] {
        let mut cells = self.wins(side);
        let Some(first) = cells.next() else { return [None; 2] };
        [Some(first), cells.find(|&cell| cell != first)]
    }

    #[inline(always)]
    fn wins(&self, side: Player) -> impl Iterator<Item = usize> {
        let wins = &self.threats[side.index()].wins[self.marks[side.index()].first_win as usize..];
        wins.iter().map(|&cell| usize::from(cell)).filter(|&cell| self.is_free[cell])
    }

    /// The two free cells of each line of `side` that lacks two stones, or only of those through its last stone.
    #[inline(always)]
    pub fn pairs(&self, side: Player, of_last_stone: bool) -> impl Iterator<Item = [usize; 2]> {
        let first = if of_last_stone { self.marks[side.index()].last_pairs as usize } else { 0 };
        let pairs = self.threats[side.index()].pairs[first..].iter().map(|pair| pair.map(usize::from));
        pairs.filter(|&[one, other]| self.is_free[one] & self.is_free[other])
    }

    /// Adds the free cells of the live lines of `side` that lack at most `stones`, from 2 to 4.
    pub fn add_cells_lacking(&self, side: Player, stones: usize, cells: &mut CellSet) {
        if stones == 2 {
            return self.pairs(side, false).flatten().chain(self.wins(side)).for_each(|cell| cells.insert(cell));
        }
        let least = self.connect.saturating_sub(stones);
        for track in &self.tracks[..self.track_count] {
            let own = track.stones[side.index()];
            if (least > 0 && own == 0) || (least > 1 && own & (own - 1) == 0) {
                continue;
            }
            let open = !(track.stones[side.opponent().index()] | track.outside);
            // The first cells of the lines that lack at most 0 stones, 1, and so on.
            let mut firsts = [u64::MAX; 5];
            for shift in 0..self.connect {
                let (own, open) = (own >> shift, open >> shift);
                (1..5).rev().for_each(|most| firsts[most] = firsts[most] & own | firsts[most - 1] & open);
                firsts[0] &= own;
            }
            let lines = (0..self.connect).fold(0, |lines, shift| lines | firsts[stones] << shift);
            bits(lines & !own).for_each(|bit| cells.insert(self.cell_of(track, bit).into()));
        }
    }

    /// The free cells of each line that `side` can still complete.
    pub fn live_lines(&self, side: Player) -> impl Iterator<Item = Vec<usize>> {
        self.tracks[..self.track_count].iter().flat_map(move |track| {
            let lines = (self.connect - 1..=64 - self.connect).map(|first| ((1 << self.connect) - 1) << first);
            lines.filter(move |line| line & (track.stones[side.opponent().index()] | track.outside) == 0).map(
                move |line| {
                    bits(line & !track.stones[side.index()]).map(|bit| self.cell_of(track, bit).into()).collect()
                },
            )
        })
    }

    pub fn put(&mut self, side: Player, cell: usize) {
        let (own, line) = (side.index(), (1 << self.connect) - 1);
        self.history.push(Undo {
            side,
            cell: cell as u16,
            wins: self.threats[own].wins.len() as u32,
            marks: self.marks,
        });
        self.marks[own].last_pairs = self.threats[own].pairs.len() as u32;
        for place in self.places[cell] {
            let Pattern { completions, threes, .. } = self.pattern(side, place);
            let stones = &mut self.tracks[usize::from(place.track)].stones[own];
            *stones |= 1 << (usize::from(place.index) + self.connect - 1);
            let others = !*stones >> place.index;
            for bit in bits(completions) {
                let win = self.cell_near(place, bit);
                self.threats[own].wins.push(win);
            }
            for first in bits(threes.into()) {
                let free = others & line << first;
                let pair = [free.trailing_zeros(), free.ilog2()].map(|bit| self.cell_near(place, bit as usize));
                self.threats[own].pairs.push(pair);
            }
        }
        self.is_free[cell] = false;
        self.key ^= self.keys[cell][own];
        for (Threats { wins, .. }, Marks { first_win, .. }) in self.threats.iter().zip(&mut self.marks) {
            while wins.get(*first_win as usize).is_some_and(|&cell| !self.is_free[usize::from(cell)]) {
                *first_win += 1;
            }
        }
    }

    /// Puts a stone or takes it back, far more quickly than `put`, as it changes only the patterns.
    #[inline(always)]
    pub fn toggle_in_patterns(&mut self, side: Player, cell: usize) {
        for Place { track, index } in self.places[cell] {
            self.tracks[usize::from(track)].stones[side.index()] ^= 1 << (usize::from(index) + self.connect - 1);
        }
    }

    /// Takes back the last stone that was put.
    pub fn undo(&mut self) {
        let Some(Undo { side, cell, wins, marks }) = self.history.pop() else { return };
        let (own, cell) = (side.index(), usize::from(cell));
        self.toggle_in_patterns(side, cell);
        self.threats[own].wins.truncate(wins as usize);
        self.threats[own].pairs.truncate(self.marks[own].last_pairs as usize);
        (self.marks, self.is_free[cell]) = (marks, true);
        self.key ^= self.keys[cell][own];
    }

    /// The cell of `bit` in a pattern.
    #[inline(always)]
    fn cell_near(&self, place: Place, bit: usize) -> u16 {
        self.cell_of(&self.tracks[usize::from(place.track)], usize::from(place.index) + bit)
    }

    #[inline(always)]
    fn cell_of(&self, track: &Track, bit: usize) -> u16 {
        track.first + (bit + 1 - self.connect) as u16 * track.step
    }
}
