//! One thread's search: fail-soft negamax with a null window, so it only asks whether a score reaches a target.
//! Each answer comes with its proof.

use std::collections::VecDeque;

use super::assets::Assets;
use super::bitboard::Bitboard;
use super::moves::{Moves, Ranks};
use super::node::Node;
use super::ordering::{History, order_score};
use super::position::Position;
use super::shape::Shape;
use super::shared::SharedState;
use super::table::{Bound, Key};
use crate::search::{Score, SearchLimits, win_at};

/// Threads share out the moves of positions with more free cells than this.
const SHARED: usize = 24;
const NODES_PER_CHECK: u64 = 512;
/// A proof that took more nodes than this is worth mirroring.
const WORTH_MIRRORING: u64 = 50;

/// Why a search returns early.
#[derive(Clone, Copy, Debug)]
pub enum Abort {
    LimitReached,
    /// Another thread has answered the node that this one was searching after `played` moves.
    Answered {
        played: u8,
    },
}

pub type SearchResult<B, const N: usize> = Result<Bound<B, N>, Abort>;

pub struct Search<'a, B, const N: usize> {
    shared: &'a SharedState<B, N>,
    limits: &'a SearchLimits,
    history: History,
    nodes: u64,
    /// The search gives up at this many nodes, so that other threads can be called in.
    pub max_nodes: u64,
    /// Whether other threads search the same root.
    pub has_company: bool,
    /// Whether the mirror images of its positions can come up too.
    pub mirrors: bool,
    /// The shared nodes from the root to here, with their targets.
    path: Vec<(Key<B, N>, Score)>,
    /// What the last `Abort::Answered` has found.
    answer: Option<Bound<B, N>>,
}

impl<'a, B: Bitboard, const N: usize> Search<'a, B, N> {
    pub fn new(shared: &'a SharedState<B, N>, limits: &'a SearchLimits) -> Self {
        let (history, path) = (History::EMPTY, Vec::new());
        Self {
            shared,
            limits,
            history,
            nodes: 0,
            max_nodes: u64::MAX,
            has_company: false,
            mirrors: false,
            path,
            answer: None,
        }
    }

    pub fn shape(&self) -> &'a Shape<B> {
        &self.shared.shape
    }

    /// What the book or a table says about `target` at the position after `played` moves.
    #[cfg_attr(optimized, inline(always))]
    pub fn probe(&self, key: &Key<B, N>, played: usize, target: Score) -> Option<Bound<B, N>> {
        if N == 2 && self.shared.book.may_hold(played) {
            let [mine, theirs] = key.assets.map(|assets| assets.cells() & key.filled);
            let position = Position { mine: mine.widened() as u64, theirs: theirs.widened() as u64, played };
            if let Some(score) = self.shared.book.score(&position) {
                return Some(Bound { score, proof: Assets::of_cells(if score >= target { mine } else { theirs }) });
            }
        }
        self.shared.table.probe(key, target)
    }

    /// The body of the recursion, which `descend` continues. The board has at most `C` columns. The target
    /// must be one that the mover can miss by losing in four moves, and reach by winning in three. `is_odd` says whether
    /// an odd number of cells is free after a move; a caller that passes a constant gets faster code.
    #[cfg_attr(optimized, inline(always))]
    pub fn negamax<const C: usize, const IS_VECTOR: bool>(
        &mut self,
        node: &Node<B, N>,
        target: Score,
        shape: &Shape<B>,
        is_odd: bool,
        descend: impl Fn(&mut Self, &Node<B, N>, Score) -> SearchResult<B, N>,
    ) -> SearchResult<B, N> {
        let (cells, played, lines) = (shape.cell_count(), node.played, &self.shared.lines);
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.check()?;
        }
        // A node that is decided without a search is quicker to decide again than to find in memory.
        let is_leaf =
            |played: usize, target: Score| win_at(cells, played + 5) < target || -win_at(cells, played + 4) >= target;
        let probed = node.safe_moves.only_if(!is_leaf(played, target) && !is_leaf(played + 1, 1 - target));
        for cell in probed.cells() {
            self.shared.table.prefetch::<B, N>(node.filled | cell);
        }
        let mut moves = Moves::<B, N, C>::new();
        if let Some(bound) = moves.evaluate::<IS_VECTOR>(node, target, is_odd, lines, shape) {
            return Ok(if is_leaf(played, target) { bound } else { self.store(node, target, bound) });
        }

        // What the moves that miss the target have shown, together.
        let mut refuted = Bound { score: Score::MIN, proof: Assets::NONE };
        let mut open = node.safe_moves & !probed;
        if win_at(cells, played + 5) < target {
            // No move wins in three, and a later win is too late. Any safe reply shows that.
            refuted.score = win_at(cells, played + 5);
            for cell in node.safe_moves.cells() {
                let reply = moves.outlook(cell, lines, shape).replies.lowest();
                refuted.proof =
                    refuted.proof | Assets::imminent(node.filled | cell | reply, shape) & !lines.through(reply);
            }
            return Ok(self.fail_low(node, refuted, shape));
        }
        for cell in probed.cells() {
            match self.probe(&node.key_after(cell, lines), played + 1, 1 - target) {
                Some(reply) if -reply.score >= target => return Ok(self.cutoff(node, cell, target, reply)),
                Some(reply) => refuted.include(reply),
                None => open |= cell,
            }
        }

        let mut ranks = Ranks::<C>::new();
        if open != open.lowest() {
            for cell in open.cells() {
                let outlook = moves.outlook(cell, lines, shape);
                ranks.set(cell, order_score(node, cell, &outlook, is_odd, &self.history, lines, shape), lines, shape);
            }
        }
        let is_early = cells - played > SHARED && (self.has_company || self.mirrors);
        if is_early {
            let order = Vec::from_iter(std::iter::from_fn(|| ranks.take_best(&mut open, shape)));
            let children =
                order.into_iter().map(|cell| (cell, node.after(cell, &moves.outlook(cell, lines, shape), lines)));
            return self.search_early(node, target, refuted, children.collect(), &descend);
        }
        let mut failed = B::EMPTY;
        while let Some(cell) = ranks.take_best(&mut open, shape) {
            let reply = descend(self, &node.after(cell, &moves.outlook(cell, lines, shape), lines), 1 - target)?;
            if -reply.score >= target {
                self.history.record(is_odd, cell, failed);
                return Ok(self.cutoff(node, cell, target, reply));
            }
            refuted.include(reply);
            failed |= cell;
        }
        Ok(self.store(node, target, self.fail_low(node, refuted, shape)))
    }

    /// The same loop for the few early nodes, where a mirror image or another thread may answer a move meanwhile.
    ///
    /// Threads that reach the same node take different moves (ABDADA). All take the first, which usually
    /// decides; a later one that another thread has claimed is put last.
    #[inline(never)]
    fn search_early(
        &mut self,
        node: &Node<B, N>,
        target: Score,
        mut refuted: Bound<B, N>,
        mut children: VecDeque<(B, Node<B, N>)>,
        descend: &impl Fn(&mut Self, &Node<B, N>, Score) -> SearchResult<B, N>,
    ) -> SearchResult<B, N> {
        let (shared, shape, nodes_before) = (self.shared, self.shape(), self.nodes);
        let (mut failed, mut postponed) = (B::EMPTY, B::EMPTY);
        self.path.push((node.key(), target));
        let found = loop {
            let Some((cell, child)) = children.pop_front() else {
                break Ok(self.store(node, target, self.fail_low(node, refuted, shape)));
            };
            if !failed.is_empty() && (postponed & cell).is_empty() && shared.is_in_progress(&child) {
                postponed |= cell;
                children.push_back((cell, child));
                continue;
            }
            shared.set_in_progress(&child, true);
            let reply =
                shared.table.probe(&child.key(), 1 - target).map_or_else(|| descend(self, &child, 1 - target), Ok);
            shared.set_in_progress(&child, false);
            match reply {
                Ok(reply) if -reply.score >= target => {
                    self.history.record((shape.cell_count() - node.played).is_multiple_of(2), cell, failed);
                    break Ok(self.cutoff(node, cell, target, reply));
                }
                Ok(reply) => refuted.include(reply),
                Err(abort @ Abort::Answered { played }) if usize::from(played) == node.played => {
                    break self.answer.ok_or(abort);
                }
                Err(abort) => break Err(abort),
            }
            failed |= cell;
        };
        self.path.pop();
        if let (Ok(bound), true) = (found, self.mirrors && self.nodes - nodes_before > WORTH_MIRRORING) {
            shared.table.store(
                shape.mirrored(node.filled),
                target,
                Bound { proof: shared.lines.mirrored(bound.proof, shape), ..bound },
            );
        }
        found
    }

    /// The mover is the prover, and its move on `cell` kills the lines through it in any position.
    #[cfg_attr(optimized, inline(always))]
    fn cutoff(&self, node: &Node<B, N>, cell: B, target: Score, reply: Bound<B, N>) -> Bound<B, N> {
        self.store(node, target, Bound { score: -reply.score, proof: reply.proof & !self.shared.lines.through(cell) })
    }

    /// The other side is the prover. Besides refuting each safe move, it needs that the mover cannot win at
    /// once, and that the other moves are unsafe.
    #[cfg_attr(optimized, inline(always))]
    fn fail_low(&self, node: &Node<B, N>, refuted: Bound<B, N>, shape: &Shape<B>) -> Bound<B, N> {
        let forcing = self.shared.lines.pieces_forcing(node.other.threats, node.position().theirs, node.filled, shape);
        let proof = refuted.proof | Assets::imminent(node.filled, shape) | Assets::of_cells(forcing);
        Bound { proof, ..refuted }
    }

    #[cfg_attr(optimized, inline(always))]
    fn store(&self, node: &Node<B, N>, target: Score, bound: Bound<B, N>) -> Bound<B, N> {
        debug_assert!((bound.proof & node.key().assets[usize::from(bound.score >= target)]).is_empty());
        self.shared.table.store(node.filled, target, bound);
        bound
    }

    #[cold]
    fn check(&mut self) -> Result<(), Abort> {
        self.limits.count(NODES_PER_CHECK);
        if self.nodes >= self.max_nodes || self.limits.check().is_err() {
            return Err(Abort::LimitReached);
        }
        for (key, target) in self.path.iter().filter(|_| self.has_company) {
            self.answer = self.shared.table.probe(key, *target);
            if self.answer.is_some() {
                return Err(Abort::Answered { played: key.filled.count() as u8 });
            }
        }
        Ok(())
    }
}

impl<B, const N: usize> Drop for Search<'_, B, N> {
    fn drop(&mut self) {
        self.limits.count(self.nodes % NODES_PER_CHECK);
    }
}
