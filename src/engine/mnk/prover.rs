//! Whether one side, the attacker, can force a win: a depth-first search of the live lines, with relevance zones.
//!
//! An extra stone never harms its owner, and every shortcut rests on that.
//!
//! - A line that holds a smaller one is dropped: the smaller one is complete first.
//! - Two cells in exactly the same lines of the attacker are a pair, and those lines are dropped: the defender answers
//!   one with the other.
//! - The Erdős–Selfridge bound: give each line the weight 2^−(its free cells). If they sum to less than 1 with the
//!   defender to move, it can keep that so, and a complete line weighs 1.
//! - A pairing, found by bipartite matching: every line holds a pair of cells, and no cell is in two pairs.
//! - A cell is not tried if another lies in all of its lines: the other cell does all that it does.
//! - Relevance zones: each proof names the cells that it needs, and holds even if the loser is given all others. So it
//!   also refutes every move outside them.
//! - Symmetry, in the first moves: the mirror image of a proof is a proof.
//! - The defender first only blocks (a Maker-Breaker game): a draw without its own lines is a draw with them.
//!
//! Threads share the table, and try last what another is searching (ABDADA).

use super::bounds::Bounds;
use super::cells::Cells;
use super::lines::{Incidence, Position};
use super::shared_work::SharedWork;
use super::symmetry::Symmetries;
use super::table::{Key, ProofTable};
use crate::engine::search::{LimitReached, SearchLimits};

/// So many of the heaviest blocks are ordered by how near to a bound they come.
const BLOCKS_COMPARED: usize = 8;
/// Later positions are seldom symmetric.
const SYMMETRIC_PLIES: usize = 5;
const NODES_PER_CHECK: u64 = 32;
/// Later nodes are too small to share among threads.
const SHARED_PLIES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Attacker,
    /// It succeeds by a draw too.
    Defender,
}

impl Role {
    fn other(self) -> Self {
        if self == Self::Attacker { Self::Defender } else { Self::Attacker }
    }
}

/// `winner` succeeds, even if the other side is given every free cell outside `zone`.
#[derive(Clone, Copy)]
pub struct Proof<const N: usize> {
    pub winner: Role,
    zone: Cells<N>,
}

#[derive(Default)]
struct Frame<const N: usize> {
    position: Position<N>,
    /// Each with its score, the best last.
    moves: Vec<(u64, usize)>,
    /// Each with a move that is at least as good.
    dominated: Vec<(usize, usize)>,
}

pub struct Prover<'a, const N: usize> {
    table: &'a ProofTable,
    shared: &'a SharedWork,
    symmetries: &'a Symmetries,
    limits: &'a SearchLimits,
    nodes: u64,
    /// Frames that are not in use, so that a node allocates nothing.
    spare: Vec<Frame<N>>,
    incidence: Incidence<N>,
    bounds: Bounds<N>,
}

impl<'a, const N: usize> Prover<'a, N> {
    pub fn new(
        table: &'a ProofTable,
        shared: &'a SharedWork,
        symmetries: &'a Symmetries,
        limits: &'a SearchLimits,
    ) -> Self {
        let (incidence, bounds) = (Incidence::new(), Bounds::new());
        Self { table, shared, symmetries, limits, nodes: 0, spare: Vec::new(), incidence, bounds }
    }

    pub fn winner(&mut self, position: &Position<N>, mover: Role) -> Result<Role, LimitReached> {
        if !position[mover as usize].winning_cells().is_empty() {
            return Ok(mover);
        }
        Ok(self.search(&mut Frame { position: position.clone(), ..Frame::default() }, mover, 0)?.winner)
    }

    /// The mover cannot complete a line at once.
    fn search(&mut self, frame: &mut Frame<N>, mover: Role, ply: usize) -> Result<Proof<N>, LimitReached> {
        self.nodes += 1;
        // A node on a large board costs as much as hundreds on a small one.
        if N > 1 || self.nodes.is_multiple_of(NODES_PER_CHECK) {
            self.limits.count(if N > 1 {
                N as u64 * frame.position[0].count() as u64 / 8 + 1
            } else {
                NODES_PER_CHECK
            });
            self.limits.check().and_then(|()| self.shared.check())?;
        }
        let threats = frame.position[mover.other() as usize].winning_cells();
        if !threats.is_empty() {
            return self.meet(threats, &frame.position, mover, ply);
        }
        let [attacker, defender] = &mut frame.position;
        // Where the defender has no other use for a pair, dropping it changes no outcome.
        let paired = self.bounds.drop_pairs(attacker, defender.cells());
        let mut proof = match self.bounds.draw_zone(attacker, mover == Role::Defender) {
            Some(zone) => Proof { winner: Role::Defender, zone },
            None => self.probe_or_expand(frame, mover, ply)?,
        };
        if proof.winner == Role::Defender {
            proof.zone |= paired;
        }
        Ok(proof)
    }

    fn meet(
        &mut self,
        threats: Cells<N>,
        position: &Position<N>,
        mover: Role,
        ply: usize,
    ) -> Result<Proof<N>, LimitReached> {
        let (block, second) = (threats.lowest(), threats.without_lowest().lowest());
        let mut proof = match second.is_empty() {
            true => self.play(block, position, mover, ply)?,
            false => Proof { winner: mover.other(), zone: second },
        };
        proof.zone |= block;
        if proof.winner != mover {
            // The block is forced only as long as the mover has no win of its own.
            proof.zone = position[mover as usize].covered(proof.zone, 2);
        }
        Ok(proof)
    }

    fn play(
        &mut self,
        cell: Cells<N>,
        position: &Position<N>,
        mover: Role,
        ply: usize,
    ) -> Result<Proof<N>, LimitReached> {
        let (mut child, own, other) = (self.spare.pop().unwrap_or_default(), mover as usize, mover.other() as usize);
        child.position[own].set_advanced(&position[own], cell);
        child.position[other].set_blocked(&position[other], cell);
        let proof = self.search(&mut child, mover.other(), ply + 1);
        self.spare.push(child);
        proof
    }

    fn probe_or_expand(&mut self, frame: &mut Frame<N>, mover: Role, ply: usize) -> Result<Proof<N>, LimitReached> {
        let [attacker, defender] = &frame.position;
        let key = attacker.hash(1 + mover as u64).wrapping_add(defender.hash(3));
        // The winner is told by which of two keys is there, as a zone needs the whole value.
        for winner in [Role::Defender, Role::Attacker] {
            if let Some(word) = self.table.probe(key ^ winner as Key) {
                let zone = if N == 1 { Cells([word; N]) } else { attacker.cells() | defender.cells() };
                return Ok(Proof { winner, zone });
            }
        }
        let before = self.nodes;
        let proof = self.expand(frame, key, mover, ply)?;
        self.table.store(key ^ proof.winner as Key, proof.zone.0[0], self.nodes - before);
        Ok(proof)
    }

    fn expand(&mut self, frame: &mut Frame<N>, key: Key, mover: Role, ply: usize) -> Result<Proof<N>, LimitReached> {
        self.list_moves(frame, mover);
        let Frame { position, moves, dominated } = frame;
        let symmetries = if ply < SYMMETRIC_PLIES && N == 1 { self.symmetries.of(position) } else { Vec::new() };
        let (mut open, mut zone) = (position[0].cells() | position[1].cells(), Cells::NONE);
        let mut may_defer = if ply < SHARED_PLIES && mover == Role::Attacker { moves.len() } else { 0 };
        while let Some((score, cell)) = moves.pop() {
            let is_new = may_defer > 0;
            may_defer = may_defer.saturating_sub(1);
            if !open.has(cell) {
                continue;
            }
            let claim = self.shared.claim(key, cell, is_new);
            if claim.is_err() {
                moves.insert(0, (score, cell));
                continue;
            }
            let proof = self.play(Cells::only(cell), position, mover, ply)?;
            if proof.winner == mover {
                return Ok(Proof { winner: mover, zone: proof.zone | Cells::only(cell) });
            }
            for refuted in symmetries.iter().map(|symmetry| symmetry.image(proof.zone)).chain([proof.zone]) {
                open &= refuted;
                zone |= refuted;
            }
        }
        zone |= dominated.iter().filter(|&&(cell, _)| open.has(cell)).map(|&(_, better)| better).collect();
        Ok(Proof { winner: mover.other(), zone })
    }

    fn list_moves(&mut self, Frame { position: [attacker, defender], moves, dominated }: &mut Frame<N>, mover: Role) {
        self.incidence.clear();
        self.incidence.add(attacker, 2);
        self.incidence.add(defender, 1);
        let Incidence { weights, dominators } = &self.incidence;
        let cells = attacker.cells() | defender.cells();
        let is_dominated =
            |cell: usize| dominators[cell].iter().any(|other| other < cell || !dominators[other].has(cell));
        let best: Cells<N> = cells.iter().filter(|&cell| !is_dominated(cell)).collect();
        dominated.clear();
        dominated.extend((cells - best).iter().filter_map(|cell| Some((cell, (dominators[cell] & best).first()?))));
        moves.clear();
        moves.extend(best.iter().map(|cell| (weights[cell], cell)));
        moves.sort_unstable();
        if mover == Role::Defender && defender.is_empty() {
            for (score, cell) in moves.iter_mut().rev().take(BLOCKS_COMPARED) {
                *score = u64::MAX - self.bounds.danger_after(attacker, *cell);
            }
            moves.sort_unstable();
        }
    }
}
