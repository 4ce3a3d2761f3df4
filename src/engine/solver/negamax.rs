//! One thread's search: fail-soft negamax with a null window, so it only asks whether a score reaches a target.
//! Each answer comes with its proof.

use std::collections::VecDeque;

use super::assets::Assets;
use super::bitboard::Bitboard;
use super::moves::{Moves, Ranks};
use super::node::{Node, Outlook};
use super::ordering::{History, order_score, quick_order_score};
use super::shape::Shape;
use super::shared::SharedState;
use super::table::{Bound, Key};
use crate::engine::search::{Score, SearchLimits, win_at};

/// Threads share out the moves of positions with more free cells than this.
const SHARED: usize = 24;
const NODES_PER_CHECK: u64 = 512;
/// A proof that took more nodes than this is worth storing twice.
const COSTLY: u64 = 50;

/// A node this near its horizon is decided without a search.
const LEAF: i32 = 3;

/// Up to here, the moves are ordered cheaply.
const NEAR: i32 = 9;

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

    /// The body of the recursion, which `descend` continues. The board has at most `C` columns. The target
    /// must be one that the mover can miss by losing in four moves, and reach by winning in three. `is_odd` says whether
    /// an odd number of cells is free after a move; a caller that passes a constant gets faster code.
    ///
    /// # Safety
    ///
    /// It evaluates `L` moves at a time. If that is more than one, the processor must have AVX2.
    #[cfg_attr(optimized, inline(always))]
    pub unsafe fn negamax<const C: usize, const L: usize>(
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
        let horizon = horizon(cells, played, target);
        let mut moves = Moves::<B, N, C>::new();
        if horizon <= LEAF {
            // It is quicker to decide again than to find in memory.
            return Ok(self.leaf::<C, L>(node, &mut moves, target, shape));
        }
        let probed = node.safe_moves.only_if(horizon > LEAF + 1);
        for cell in probed.cells() {
            self.shared.table.prefetch::<B, N>(node.filled | cell);
        }
        if let Some(bound) = moves.evaluate::<L, true>(node, target, is_odd, lines, shape) {
            return Ok(self.store(node, target, bound));
        }

        // What the moves that miss the target have shown, together.
        let mut refuted = Bound { score: Score::MIN, proof: Assets::NONE };
        let mut open = (1_u64 << node.safe_moves.count()) - 1;
        for (index, cell) in probed.cells().enumerate() {
            let key = node.key_after(cell, lines);
            let known = match L {
                #[cfg(target_arch = "x86_64")]
                // SAFETY: the caller has made sure of AVX2.
                2.. if N == 2 => unsafe { self.shared.table.probe_with_avx2(&key, 1 - target) },
                _ => self.shared.table.probe(&key, 1 - target),
            };
            if let Some(reply) = known {
                if -reply.score >= target {
                    return Ok(self.cutoff(node, cell, target, reply));
                }
                refuted.include(reply);
                open ^= 1 << index;
            }
        }

        let mut ranks = Ranks::<C>::new();
        if open != open.lowest() {
            if horizon <= NEAR {
                for index in open.cells().map(u64::place) {
                    ranks.set(index, quick_order_score(node, &moves.outlook(index), target > 0, lines));
                }
            } else {
                for index in open.cells().map(u64::place) {
                    ranks.set(index, order_score(node, &moves.outlook(index), is_odd, &self.history, lines, shape));
                }
            }
        }
        let is_early =
            cells - played > SHARED && (self.has_company || self.mirrors || self.shared.has_more_sources(played));
        if is_early {
            let order = std::iter::from_fn(|| ranks.take_best(&mut open)).map(|index| moves.outlook(index));
            let children = order.map(|outlook| (outlook.cell, node.after(&outlook, lines)));
            return self.search_early(node, target, refuted, children.collect(), &descend);
        }
        let mut failed = B::EMPTY;
        while let Some(index) = ranks.take_best(&mut open) {
            let outlook = moves.outlook(index);
            let reply = descend(self, &node.after(&outlook, lines), 1 - target)?;
            if -reply.score >= target {
                self.history.record(is_odd, outlook.cell, failed);
                return Ok(self.cutoff(node, outlook.cell, target, reply));
            }
            refuted.include(reply);
            failed |= outlook.cell;
        }
        Ok(self.store(node, target, self.fail_low(node, refuted, shape)))
    }

    /// A node at which the attacker has only one more move before the one that must win.
    #[cfg_attr(optimized, inline(always))]
    fn leaf<const C: usize, const L: usize>(
        &self,
        node: &Node<B, N>,
        moves: &mut Moves<B, N, C>,
        target: Score,
        shape: &Shape<B>,
    ) -> Bound<B, N> {
        let (cells, lines) = (shape.cell_count(), &self.shared.lines);
        if target <= 0 {
            // Any safe move puts off the loss for long enough.
            return Bound {
                score: -win_at(cells, node.played + 4),
                proof: lines.imminent_after(node.filled, node.safe_moves.lowest(), shape),
            };
        }
        if let Some(win) = moves.evaluate::<L, false>(node, target, false, lines, shape) {
            return win;
        }
        // No move wins in three, and a later win is too late. Any safe reply shows that.
        let mut refuted = Bound { score: win_at(cells, node.played + 5), proof: Assets::NONE };
        for Outlook { cell, replies, .. } in (0..node.safe_moves.count() as usize).map(|index| moves.outlook(index)) {
            refuted.proof = refuted.proof | lines.imminent_after(node.filled | cell, replies.lowest(), shape);
        }
        self.fail_low(node, refuted, shape)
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
        if let Some(table) = &shared.by_position {
            children.iter().for_each(|(_, child)| table.prefetch::<B, N>(child.key().of_position().filled));
        }
        if shared.has_more_sources(node.played) {
            let is_cutoff = |(_, child): &(B, Node<B, N>)| {
                shared.probe(child, 1 - target).is_some_and(|reply| -reply.score >= target)
            };
            children.rotate_left(children.iter().position(is_cutoff).unwrap_or(0));
        }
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
            let reply = shared.probe(&child, 1 - target).map_or_else(|| descend(self, &child, 1 - target), Ok);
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
        let Some(bound) = found.ok().filter(|_| self.nodes - nodes_before > COSTLY) else { return found };
        if let Some(table) = &shared.by_position {
            table.store(node.key().of_position().filled, target, bound);
        }
        if self.mirrors {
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

/// The attacker is the side that has to win. This many moves are left in which a win is soon enough for it.
#[cfg_attr(optimized, inline(always))]
fn horizon(cells: usize, played: usize, target: Score) -> i32 {
    let moves = cells as i32 + 2 - 2 * target.max(1 - target) - played as i32;
    // The last of them is the attacker's own.
    moves - ((moves ^ i32::from(target > 0)) & 1)
}

impl<B, const N: usize> Drop for Search<'_, B, N> {
    fn drop(&mut self) {
        self.limits.count(self.nodes % NODES_PER_CHECK);
    }
}
