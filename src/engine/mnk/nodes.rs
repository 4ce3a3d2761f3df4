//! The positions that the best-first search has opened, in bounded memory. They are kept in two generations. When the
//! young one is full, the old one is dropped, and with it what has not been visited since.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use super::table::Key;

/// About what a position takes in the map, which is partly empty.
const ENTRY_BYTES: usize = 64;
/// A generation may be this many times as large as the table of wins.
const GROWTH: usize = 4;
/// With less room, a search would forget as quickly as it learns.
const LEAST_BYTES: usize = 2 << 20;

/// A move that is not settled yet.
#[derive(Clone, Copy)]
pub struct Branch {
    pub cell: u16,
    /// What the estimate of the position after it is multiplied by, in 64ths.
    pub weight: u16,
    pub is_visited: bool,
    /// With that weight.
    pub estimate: f32,
}

impl Branch {
    pub fn new(cell: usize, weight: f32, estimate: f32) -> Self {
        Self { cell: cell as u16, weight: (64.0 * weight) as u16, is_visited: false, estimate: weight * estimate }
    }

    pub fn weight(self) -> f32 {
        f32::from(self.weight) / 64.0
    }
}

#[derive(Clone, Copy, Default)]
pub struct Node {
    /// With the defender to move: the most moves that the game lasts after the replies that are refuted.
    pub longest: u16,
    /// The last of those replies.
    pub refuted: Option<u16>,
    /// Whether the defender is under no threat to win by fours.
    pub is_quiet: bool,
}

#[derive(Clone, Copy)]
struct Entry {
    node: Node,
    first: u32,
    count: u16,
}

#[derive(Default)]
struct Generation {
    entries: HashMap<Key, Entry, BuildHasherDefault<LowWord>>,
    branches: Vec<Branch>,
}

pub struct Nodes {
    young: Generation,
    old: Generation,
    generation_bytes: usize,
    /// The branches of each position on the way here.
    pub path: Vec<Branch>,
}

impl Nodes {
    pub fn new(table_bytes: usize) -> Self {
        let generation_bytes = table_bytes.saturating_mul(GROWTH).clamp(LEAST_BYTES, u32::MAX as usize);
        Self { young: Generation::default(), old: Generation::default(), generation_bytes, path: Vec::new() }
    }

    /// Adds the position's branches to `path`, if it has been opened.
    pub fn enter(&mut self, key: Key) -> Option<Node> {
        [&self.young, &self.old].into_iter().find_map(|generation| {
            let entry = generation.entries.get(&key)?;
            self.path.extend_from_slice(&generation.branches[entry.first as usize..][..entry.count.into()]);
            Some(entry.node)
        })
    }

    /// Keeps the position, with the branches of `path` from `start` on.
    pub fn keep(&mut self, key: Key, node: Node, start: usize) {
        if self.young.entries.len() * ENTRY_BYTES + size_of_val(&self.young.branches[..]) > self.generation_bytes {
            std::mem::swap(&mut self.young, &mut self.old);
            self.young.entries.clear();
            self.young.branches.clear();
        }
        let (Generation { entries, branches }, kept) = (&mut self.young, &self.path[start..]);
        let entry = entries.entry(key).or_insert(Entry { node, first: 0, count: 0 });
        if kept.len() > entry.count.into() {
            entry.first = branches.len() as u32;
            branches.extend_from_slice(kept);
        } else {
            branches[entry.first as usize..][..kept.len()].copy_from_slice(kept);
        }
        (entry.node, entry.count) = (node, kept.len() as u16);
    }
}

/// A key is a hash already.
#[derive(Default)]
struct LowWord(u64);

impl Hasher for LowWord {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.first_chunk().map_or(0, |&word| u64::from_ne_bytes(word));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}
