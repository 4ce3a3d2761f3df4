//! Wins of any depth, with quiet moves anywhere, by a best-first search in the manner of proof-number search.
//!
//! A position's estimate stands for the effort of its proof. With the attacker to move it is the least of the moves'
//! estimates, each multiplied by a weight for how unlikely the move looks. With the defender to move it is their sum, and
//! the search follows the largest. It stays below a position until the estimate passes a threshold, as df-pn does.
//!
//! A quiet move is one that threatens no win by fours. It must threaten a win by threats, which a pass shows. Only the
//! replies in the relevance zone of that win need a search.

use super::board::CellSet;
use super::fours::Fours;
use super::nodes::{Branch, Node};
use super::replay::Zone;
use super::table::{Key, hash};
use super::threats::{Found, ThreatSearch, Win};
use crate::engine::game::Player;
use crate::engine::search::LimitReached;

const PASS: u16 = u16::MAX;
const OPENED: u64 = 6;
/// The attacker's best move is followed until its estimate is this many times the next best (the 1 + ε trick).
const THRESHOLD_FACTOR: f32 = 1.45;
/// A quiet move's estimate is this many times that of the pass.
const PASS_FACTOR: f32 = 12.0;
/// The first estimate of a pass.
const PASS_ESTIMATE: f32 = 3.0;
/// No line is followed further, which bounds the stack.
const MAX_PLIES: usize = 150;
/// The estimate of a position that is given up.
const NO_WIN: Estimate = Estimate::Open(f32::INFINITY);

#[derive(Clone, Copy)]
enum Estimate {
    /// With the defender to move, the cell means nothing.
    Won(Win),
    Open(f32),
}

/// What the attacker may play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moves {
    Threats,
    QuietToo,
    /// And the defender's pass may be answered by a quiet move too. That leaves every reply to be searched.
    AfterAnyMove,
}

type Searched = Result<Estimate, LimitReached>;

impl ThreatSearch<'_> {
    /// A forced win for `side`, if it is to move. On an open board, only the limits end the search.
    pub fn win(&mut self, side: Player) -> Found<Win> {
        Ok(self.attack(side, Moves::QuietToo, f32::MAX)?.won())
    }

    /// The most moves that `side` can last, if it is to move and every move loses to a forced win.
    pub fn loss(&mut self, side: Player) -> Found<usize> {
        Ok(self.defend(side.opponent(), Moves::AfterAnyMove, f32::MAX)?.won().map(|win| win.plies))
    }

    /// If `win` finds one: the cells where one more stone of the other side might spoil it.
    pub fn zone_of_win(&mut self, side: Player) -> Found<CellSet> {
        if self.win(side)?.is_none() {
            return Ok(None);
        }
        Ok(Some(self.replay_for_zone(side, self.proof_key(side))?.map_or(CellSet::ALL, |(_, zone)| zone)))
    }

    /// `side` is to move.
    fn attack(&mut self, side: Player, moves: Moves, threshold: f32) -> Searched {
        let nodes = self.nodes;
        let estimate = match (self.board.winning_cells(side), self.board.winning_cells(side.opponent())) {
            ([Some(cell), _], _) => return Ok(Estimate::Won(Win::by(cell, 0))),
            (_, [_, Some(_)]) => return Ok(NO_WIN),
            (_, [Some(block), None]) => {
                self.after(side, block, |search| search.defend(side, moves, threshold))?.by(block)
            }
            _ => self.visit(
                self.node_key(side, side, moves),
                |search| search.open_attack(side, moves),
                |search, _, start| search.follow_attacks(side, moves, threshold, start),
            )?,
        };
        estimate.won().inspect(|win| self.table.store(self.proof_key(side), win.packed(), self.nodes - nodes));
        Ok(estimate)
    }

    /// The other side is to move.
    fn defend(&mut self, side: Player, moves: Moves, threshold: f32) -> Searched {
        match (self.board.winning_cells(side.opponent()), self.board.winning_cells(side)) {
            ([Some(_), _], _) => Ok(NO_WIN),
            (_, [_, Some(_)]) => Ok(Estimate::lasting(2)),
            (_, [Some(block), None]) => Ok(self
                .after(side.opponent(), block, |search| search.attack(side, moves.later(), threshold))?
                .by(block)),
            _ => self.visit(
                self.node_key(side, side.opponent(), moves),
                |search| search.open_defence(side, moves),
                |search, node, start| search.follow_defences(side, moves, threshold, node, start),
            ),
        }
    }

    fn node_key(&self, attacker: Player, mover: Player, moves: Moves) -> Key {
        self.board.key ^ hash((4 * moves as usize + 2 * attacker.index() + mover.index()) as u64, OPENED)
    }

    /// Finds the position's branches, or has `open` make them or settle it. What `follow` learns is kept, even if the
    /// limits end it.
    #[inline(always)]
    fn visit(
        &mut self,
        key: Key,
        open: impl FnOnce(&mut Self) -> Result<Result<Node, Win>, LimitReached>,
        follow: impl FnOnce(&mut Self, &mut Node, usize) -> Searched,
    ) -> Searched {
        let start = self.open.path.len();
        let estimate =
            self.open.enter(key).map_or_else(|| open(self), |node| Ok(Ok(node))).and_then(|opened| match opened {
                Ok(mut node) => {
                    let estimate = follow(self, &mut node, start);
                    self.open.keep(key, node, start);
                    estimate
                }
                Err(win) => Ok(Estimate::Won(win)),
            });
        self.open.path.truncate(start);
        estimate
    }

    fn open_attack(&mut self, side: Player, moves: Moves) -> Result<Result<Node, Win>, LimitReached> {
        if let Some(win) = self.fours(side, Fours::Connected)?.or_else(|| self.stored_win(self.proof_key(side))) {
            return Ok(Err(win));
        }
        if self.board.depth() < MAX_PLIES {
            self.add_attacks(side, moves != Moves::Threats)?;
        }
        Ok(Ok(Node::default()))
    }

    fn follow_attacks(&mut self, side: Player, moves: Moves, threshold: f32, start: usize) -> Searched {
        loop {
            let (mut best, mut least, mut second) = (start, f32::INFINITY, f32::INFINITY);
            for (place, &Branch { estimate, .. }) in self.open.path.iter().enumerate().skip(start) {
                second = second.min(estimate.max(least));
                (best, least) = if estimate < least { (place, estimate) } else { (best, least) };
            }
            if least > threshold {
                return Ok(Estimate::Open(least));
            }
            let (cell, weight) = (usize::from(self.open.path[best].cell), self.open.path[best].weight());
            let most = threshold.min(second * THRESHOLD_FACTOR);
            match self.after(side, cell, |search| search.defend(side, moves, (most / weight).min(f32::MAX)))?.by(cell) {
                Estimate::Open(estimate) => self.open.path[best].estimate = (estimate * weight).max(most.next_up()),
                won => {
                    self.open.path[best].estimate = 0.0;
                    return Ok(won);
                }
            }
        }
    }

    fn open_defence(&mut self, side: Player, moves: Moves) -> Result<Result<Node, Win>, LimitReached> {
        let defences = self.real_defences(side, None)?;
        let given_up = Branch::new(PASS.into(), 1.0, f32::INFINITY);
        match defences {
            None if moves == Moves::Threats => self.open.path.push(given_up),
            _ if self.fours(side.opponent(), Fours::Connected)?.is_some() => self.open.path.push(given_up),
            None => self.open.path.push(Branch { estimate: PASS_FACTOR * PASS_ESTIMATE, ..given_up }),
            Some((replies, _)) => self.add_defences(side, replies, false),
        }
        let longest = defences.map_or(0, |(_, longest)| longest as u16);
        Ok(Ok(Node { longest, refuted: None, is_quiet: defences.is_none() }))
    }

    fn follow_defences(
        &mut self,
        side: Player,
        moves: Moves,
        threshold: f32,
        node: &mut Node,
        start: usize,
    ) -> Searched {
        loop {
            let (mut hardest, mut sum) = (start, 0.0);
            for (place, branch) in self.open.path.iter().enumerate().skip(start) {
                sum += branch.estimate;
                hardest = if branch.estimate > self.open.path[hardest].estimate { place } else { hardest };
            }
            let Some(&branch) = self.open.path.get(hardest) else { return Ok(Estimate::lasting(node.longest.into())) };
            if sum > threshold {
                return Ok(Estimate::Open(sum));
            }
            let most = (threshold - (sum - branch.estimate)).max(branch.estimate);
            let mut zone = None;
            let estimate = match branch.cell {
                PASS => self.pass(side, moves, most, &mut zone)?,
                _ => self.reply(side, moves, most, *node, branch, &mut zone)?,
            };
            match estimate {
                Estimate::Open(estimate) => {
                    self.open.path[hardest] =
                        Branch { estimate: estimate.max(most.next_up()), is_visited: true, ..branch }
                }
                Estimate::Won(win) => {
                    node.longest = node.longest.max(win.plies as u16 + 1);
                    self.open.path.swap_remove(hardest);
                    if branch.cell == PASS {
                        let free = self.board.free_cells().collect();
                        self.add_defences(side, zone.map_or(free, |zone| zone & free), true);
                    } else {
                        node.refuted = Some(branch.cell);
                        self.keep_replies(zone.unwrap_or(CellSet::ALL), start);
                    }
                }
            }
        }
    }

    /// No move is worse than a pass, so the pass must lose first.
    fn pass(&mut self, side: Player, moves: Moves, threshold: f32, zone: &mut Option<CellSet>) -> Searched {
        let moves = if moves == Moves::AfterAnyMove { Moves::QuietToo } else { Moves::Threats };
        Ok(match self.attack(side, moves, threshold / PASS_FACTOR)? {
            Estimate::Open(estimate) => Estimate::Open(PASS_FACTOR * estimate),
            won => {
                *zone = self.replay_for_zone(side, self.proof_key(side))?.map(|(_, zone)| zone);
                won
            }
        })
    }

    /// At the first visit, the proofs of the pass and of the last reply are tried.
    fn reply(
        &mut self,
        side: Player,
        moves: Moves,
        threshold: f32,
        node: Node,
        branch: Branch,
        zone: &mut Option<CellSet>,
    ) -> Searched {
        let (defender, cell, here) = (side.opponent(), usize::from(branch.cell), self.proof_key(side));
        let is_four = self.makes_four(defender, cell);
        let sibling =
            node.refuted.filter(|_| !is_four).map(|refuted| here ^ self.board.key_of(defender, refuted.into()));
        let models =
            [(node.is_quiet || is_four).then_some(here), sibling].into_iter().flatten().filter(|_| !branch.is_visited);
        self.after(defender, cell, |search| {
            for model in models {
                let win = match node.is_quiet {
                    true => search.replay_for_zone(side, model)?.map(|(win, cells)| {
                        *zone = Some(cells);
                        win
                    }),
                    false => search.replay(side, model, None)?,
                };
                if let Some(win) = win {
                    return Ok(Estimate::Won(win));
                }
            }
            let estimate = search.attack(side, moves.later(), threshold)?;
            if node.is_quiet && estimate.won().is_some() {
                *zone = search.replay_for_zone(side, search.proof_key(side))?.map(|(_, zone)| zone);
            }
            Ok(estimate)
        })
    }

    fn replay_for_zone(&mut self, side: Player, model: Key) -> Found<(Win, CellSet)> {
        let mut zone = Zone::default();
        Ok(self.replay(side, model, Some(&mut zone))?.map(|win| (win, zone.cells)))
    }

    /// What wins against one reply also wins against any other outside its zone.
    fn keep_replies(&mut self, zone: CellSet, start: usize) {
        self.open.path.extract_if(start.., |branch| !zone.has(branch.cell.into())).for_each(drop);
    }
}

impl Moves {
    fn later(self) -> Self {
        if self == Self::AfterAnyMove { Self::QuietToo } else { self }
    }
}

impl Estimate {
    fn lasting(plies: usize) -> Self {
        Self::Won(Win { cell: 0, plies })
    }

    fn won(self) -> Option<Win> {
        match self {
            Self::Won(win) => Some(win),
            Self::Open(_) => None,
        }
    }

    /// The same, seen from before the move `cell`.
    fn by(self, cell: usize) -> Self {
        self.won().map_or(self, |rest| Self::Won(Win::by(cell, rest.plies)))
    }
}
