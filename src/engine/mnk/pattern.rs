//! What a stone on a free cell would make in one direction. For short lines it is looked up in a table.

use std::sync::OnceLock;

/// The table for a line of six has 59,049 entries, and each further stone would make it nine times as large.
const MAX_TABULATED: usize = 6;

/// The best that a stone makes. A two or a three is better the more lines it lies in, and a three in two lines is open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    #[default]
    Nothing,
    ClosedTwo,
    Two,
    OpenTwo,
    WideTwo,
    ClosedThree,
    SplitThree,
    OpenThree,
    Four,
    OpenFour,
    Five,
}

/// A number for each shape.
pub type ShapeScores = [i32; Shape::Five as usize + 1];

/// Its bits are the 2 × `connect` − 1 cells around the stone.
#[derive(Clone, Copy, Default)]
pub struct Pattern {
    /// The cells that would then complete a line.
    pub completions: u64,
    /// The first cell of each line that would then lack two stones.
    pub threes: u32,
    /// The free cells of those lines.
    pub next_fours: u64,
    /// How many live lines through the cell lack one stone, two, and so on, before it is played.
    pub lacking: [u8; 5],
    pub shape: Shape,
}

#[derive(Clone, Copy)]
pub struct Patterns {
    connect: usize,
    around: u64,
    table: Option<&'static Table>,
}

struct Table {
    /// Each set of cells as a number in base 3, without the centre.
    ternary: Vec<u32>,
    patterns: Vec<Pattern>,
}

impl Patterns {
    pub fn new(connect: usize) -> Self {
        static TABLES: [OnceLock<Table>; MAX_TABULATED + 1] = [const { OnceLock::new() }; _];
        let table = TABLES.get(connect).map(|table| table.get_or_init(|| Table::new(connect)));
        Self { connect, around: (1 << (2 * connect - 1)) - 1, table }
    }

    /// `blocked` has the other side's stones, and what lies beyond the edge.
    #[inline(always)]
    pub fn of(&self, own: u64, blocked: u64) -> Pattern {
        let (own, blocked) = (own & self.around, blocked & self.around);
        match self.table {
            Some(table) => table.patterns[table.place(own, blocked)],
            None => Pattern::new(self.connect, own, blocked),
        }
    }
}

impl Table {
    fn new(connect: usize) -> Self {
        let bits = || (0..2 * connect - 1).filter(|&bit| bit != connect - 1);
        let ternary = |cells: u32| bits().fold(0, |number, bit| 3 * number + (cells >> bit & 1));
        let patterns = vec![Pattern::default(); 3_usize.pow(bits().count() as u32)];
        let mut table = Self { ternary: (0..1 << (2 * connect - 1)).map(ternary).collect(), patterns };
        let subsets = |all: u64| std::iter::successors(Some(all), move |&set| Some(set.checked_sub(1)? & all));
        let all = bits().map(|bit| 1 << bit).sum();
        for own in subsets(all) {
            for blocked in subsets(all & !own) {
                let place = table.place(own, blocked);
                table.patterns[place] = Pattern::new(connect, own, blocked);
            }
        }
        table
    }

    #[inline(always)]
    fn place(&self, own: u64, blocked: u64) -> usize {
        (self.ternary[own as usize] + 2 * self.ternary[blocked as usize]) as usize
    }
}

impl Pattern {
    #[inline(never)]
    fn new(connect: usize, own: u64, blocked: u64) -> Self {
        let mut pattern = Self::default();
        for first in 0..connect {
            let line = ((1 << connect) - 1) << first;
            let others = line & !own & !(1 << (connect - 1));
            let count = others.count_ones() as usize;
            if line & blocked == 0 && count < pattern.lacking.len() {
                pattern.lacking[count] += 1;
                pattern.completions |= if count == 1 { others } else { 0 };
                pattern.next_fours |= if count == 2 { others } else { 0 };
                pattern.threes |= u32::from(count == 2) << first;
            }
        }
        let [fives, _, threes, twos, _] = pattern.lacking;
        pattern.shape = match (fives, pattern.completions.count_ones(), threes, twos) {
            (1.., ..) => Shape::Five,
            (_, 2.., ..) => Shape::OpenFour,
            (_, 1, ..) => Shape::Four,
            (.., 3.., _) => Shape::OpenThree,
            (.., 2, _) => Shape::SplitThree,
            (.., 1, _) => Shape::ClosedThree,
            (.., 4..) => Shape::WideTwo,
            (.., 3) => Shape::OpenTwo,
            (.., 2) => Shape::Two,
            (.., 1) => Shape::ClosedTwo,
            _ => Shape::Nothing,
        };
        pattern
    }
}
