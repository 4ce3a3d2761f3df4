//! One thread's search: fail-soft negamax with a null window, so it only asks whether a score reaches a target.

use std::num::NonZero;

use super::children::{Children, LANES};
use super::node::Node;
use super::ordering::centrality;
use super::position::Position;
use super::shape::Shape;
use super::shared::SharedState;
use super::table::{Bounds, TranspositionTable};
use crate::search::{Score, SearchLimits, win_at};

/// Positions with no more free cells than this go to the thread's own small table. They are
/// most of the search, are soon forgotten, and cost less to prove again than a cache miss.
const LATE: usize = 16;
/// Threads share out the moves of positions with more free cells than this.
const SHARED: usize = 20;
const NODES_PER_CHECK: u64 = 1024;
/// A move still to be tried has a rank: `RANKED` plus its order_score, with its column in the low bits.
const RANKED: u32 = 1 << 31;
const COLUMN_BITS: u32 = 5;

/// Why a search returns early.
#[derive(Clone, Copy, Debug)]
pub enum Abort {
    LimitReached,
    /// Another thread has answered the node that this one was searching after `played` moves.
    Answered {
        played: u8,
        score: i8,
    },
}

/// A lower bound on the score if it reaches the target, and otherwise an upper bound.
pub type SearchResult = Result<Score, Abort>;

pub struct Search<'a> {
    shared: &'a SharedState,
    late_table: &'a TranspositionTable,
    limits: &'a SearchLimits,
    nodes: u64,
    /// The search gives up at this many nodes, so that other threads can be called in.
    max_nodes: u64,
    /// The shared nodes from the root to here: moves played, hash and target.
    path: Vec<(u8, u64, Score)>,
}

impl<'a> Search<'a> {
    pub fn new(
        shared: &'a SharedState,
        late_table: &'a TranspositionTable,
        limits: &'a SearchLimits,
        max_nodes: u64,
    ) -> Self {
        Self { shared, late_table, limits, nodes: 0, max_nodes, path: Vec::new() }
    }

    pub fn shape(&self) -> &'a Shape {
        &self.shared.shape
    }

    /// What the book and the tables know.
    #[inline(always)]
    pub fn bounds(&self, position: &Position, hash: u64, shape: &Shape) -> Bounds {
        match self.shared.book.score(position) {
            Some(score) => Bounds { lower: score, upper: score },
            None => self.table(position.played, shape).bounds(hash),
        }
    }

    /// The body of the recursion, which `descend` continues. Columns come in `GROUPS` of `LANES`.
    #[inline(always)]
    pub fn negamax<const GROUPS: usize>(
        &mut self,
        node: &Node,
        target: Score,
        shape: &Shape,
        descend: impl Fn(&mut Self, &Node, Score) -> SearchResult,
    ) -> SearchResult {
        let (cells, played) = (shape.cell_count(), node.position.played);
        if played + 2 >= cells {
            return Ok(0);
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.check()?;
        }

        let mut groups = [Children::default(); GROUPS];
        let mut lower = -win_at(cells, played + 4);
        for (index, group) in groups[..shape.columns.div_ceil(LANES)].iter_mut().enumerate() {
            group.list(node, index * LANES, shape);
            let table = self.table(played + 1, shape);
            group.hashes.iter().take(shape.columns).for_each(|&hash| table.prefetch(hash));
            lower = group.evaluate(node, lower, shape);
        }
        // Had a move won in three, `lower` would say so.
        let upper = win_at(cells, played + 5).max(lower);
        if let Some(score) = (Bounds { lower, upper }).answer(target) {
            return Ok(score);
        }

        let mut best = Score::MIN;
        let mut ranks = [[0_u32; LANES]; GROUPS];
        let ranks = &mut ranks.as_flattened_mut()[..shape.columns];
        for (column, rank) in ranks.iter_mut().enumerate() {
            let (group, lane) = (&groups[column / LANES], column % LANES);
            if group.cells[lane] == 0 {
                continue;
            }
            match self.bounds(&node.position.after(group.cells[lane]), group.hashes[lane], shape).answer(1 - target) {
                Some(reply) if -reply >= target => return Ok(self.store_result(node, -reply, target, 1, shape)),
                Some(reply) => best = best.max(-reply),
                None => {
                    let order_score = group.order_scores[lane] + centrality(column, shape);
                    *rank = RANKED.wrapping_add_signed(order_score << COLUMN_BITS) | column as u32;
                }
            }
        }

        let nodes_before = self.nodes;
        let children = std::iter::from_fn(|| {
            let column = NonZero::new(ranks.iter().copied().fold(0, u32::max))?.get() as usize % (LANES * GROUPS);
            ranks[column] = 0;
            Some(groups[column / LANES].node(node, column % LANES))
        });
        if cells - played > SHARED {
            best = self.try_shared(node, target, best, children, &descend)?;
        } else {
            for child in children {
                best = best.max(-descend(self, &child, 1 - target)?);
                if best >= target {
                    break;
                }
            }
        }
        Ok(self.store_result(node, best, target, self.nodes - nodes_before, shape))
    }

    /// ABDADA: threads that reach the same node take different children. All take
    /// the first, which usually decides; a later one that another thread has claimed is put last.
    #[inline(always)]
    fn try_shared(
        &mut self,
        node: &Node,
        target: Score,
        mut best: Score,
        mut children: impl Iterator<Item = Node>,
        descend: &impl Fn(&mut Self, &Node, Score) -> SearchResult,
    ) -> SearchResult {
        let here = node.position.played as u8;
        self.path.push((here, node.hash, target));
        let mut postponed = Vec::new();
        let mut is_first = true;
        let found = loop {
            let child = match children.next() {
                Some(child) if !is_first && self.shared.is_in_progress(child.hash) => {
                    postponed.push(child);
                    continue;
                }
                Some(child) => child,
                None if postponed.is_empty() => break Ok(best),
                None => postponed.remove(0),
            };
            is_first = false;
            let known = self.shared.table.bounds(child.hash).answer(1 - target);
            self.shared.enter(child.hash);
            let reply = known.map_or_else(|| descend(self, &child, 1 - target), Ok);
            self.shared.leave(child.hash);
            match reply {
                Ok(reply) if -reply >= target => break Ok(-reply),
                Ok(reply) => best = best.max(-reply),
                Err(Abort::Answered { played, score }) if played == here => break Ok(score.into()),
                Err(abort) => break Err(abort),
            }
        };
        self.path.pop();
        found
    }

    #[inline(always)]
    fn store_result(&self, node: &Node, score: Score, target: Score, work: u64, shape: &Shape) -> Score {
        self.table(node.position.played, shape).store(node.hash, Bounds::shown_by(score, target), work);
        score
    }

    #[inline(always)]
    fn table(&self, played: usize, shape: &Shape) -> &'a TranspositionTable {
        if shape.cell_count() - played <= LATE { self.late_table } else { &self.shared.table }
    }

    #[cold]
    fn check(&self) -> Result<(), Abort> {
        self.limits.count(NODES_PER_CHECK);
        if self.nodes >= self.max_nodes || self.limits.check().is_err() {
            return Err(Abort::LimitReached);
        }
        let answered = |&(played, hash, target): &(u8, u64, Score)| {
            let score = self.shared.table.bounds(hash).answer(target)?;
            Some(Abort::Answered { played, score: score as i8 })
        };
        self.path.iter().find_map(answered).map_or(Ok(()), Err)
    }
}

impl Drop for Search<'_> {
    fn drop(&mut self) {
        self.limits.count(self.nodes % NODES_PER_CHECK);
    }
}
