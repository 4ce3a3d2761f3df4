//! Which moves the best-first search tries, and how hard each looks. The numbers were tuned for the fewest nodes on
//! positions of gomoku. They decide only what is found first, never what counts as a proof.

use std::cmp::Reverse;

use super::board::CellSet;
use super::fours::Fours;
use super::nodes::Branch;
use super::pattern::ShapeScores;
use super::threats::ThreatSearch;
use crate::engine::game::Player;
use crate::engine::search::LimitReached;

/// What a shape promises the attacker, and the defender who makes it. A move scores the sum of its four directions.
const ATTACK: ShapeScores = [0, 3, 5, 13, 19, 8, 24, 35, 36, 90, 200];
const COUNTER: ShapeScores = [0, 3, 5, 7, 10, 14, 19, 37, 16, 60, 100];
const FORCING: ShapeScores = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1];
/// The attacker tries at most this many moves, of at least this score.
const WIDTH: usize = 14;
const LEAST_SCORE: i32 = 12;
/// A move's weight is `LEAST_WEIGHT`, plus 1 at this score and twice as much for each 16 points less.
const GOOD_SCORE: i32 = 52;
const LEAST_WEIGHT: f32 = 0.42;
/// The first estimates: of a threat and a quiet move of weight 1, and of a reply of score 0 to a threat and to a quiet move.
const THREAT_ESTIMATE: f32 = 3.2;
const QUIET_ESTIMATE: f32 = 7.0;
const REPLY_ESTIMATE: f32 = 0.65;
const QUIET_REPLY_ESTIMATE: f32 = 0.1;
/// Rating this many cells takes about as long as a node.
const RATINGS_PER_NODE: u32 = 8;

/// About 2 to the power of `sixteenths` / 16. Unlike `exp2`, it is the same on every machine.
fn power(sixteenths: i32) -> f32 {
    f32::from_bits(((127 * 16 + sixteenths.clamp(-160, 160)) as u32) << 19)
}

impl ThreatSearch<'_> {
    /// Adds a branch for each promising move of `side`. Under a threat, those are the moves that may meet it.
    pub(super) fn add_attacks(&mut self, side: Player, may_be_quiet: bool) -> Result<(), LimitReached> {
        let (mut cells, start) = (CellSet::NONE, self.open.path.len());
        let is_threatened = self.fours(side.opponent(), Fours::Connected)?.is_some();
        match is_threatened {
            true => self.add_zone_of_fours(side.opponent(), 1, &mut cells),
            false => self.board.add_cells_lacking(side, if may_be_quiet { 4 } else { 3 }, &mut cells),
        }
        for cell in cells.iter() {
            let score = self.board.score(side, cell, &ATTACK);
            if score >= LEAST_SCORE || is_threatened {
                let is_quiet = self.board.score(side, cell, &FORCING) == 0;
                let estimate = if is_quiet { QUIET_ESTIMATE } else { THREAT_ESTIMATE };
                self.open.path.push(Branch::new(cell, LEAST_WEIGHT + power(GOOD_SCORE - score), estimate));
            }
        }
        if !is_threatened {
            // No two keys are equal, so the order cannot depend on the sorting algorithm.
            self.open.path[start..].sort_unstable_by_key(|branch| (branch.weight, Reverse(branch.cell)));
            self.open.path.truncate(start + WIDTH);
        }
        self.count((1 + cells.count() / RATINGS_PER_NODE).into())
    }

    /// Adds a branch for each of the defender's `replies` to a move of `side`.
    pub(super) fn add_defences(&mut self, side: Player, replies: CellSet, is_quiet: bool) {
        for cell in replies.iter() {
            let score = self.board.score(side, cell, &ATTACK) + self.board.score(side.opponent(), cell, &COUNTER);
            let estimate = match is_quiet {
                true => QUIET_REPLY_ESTIMATE * power(score * 7 / 8),
                false => REPLY_ESTIMATE * power(score / 4),
            };
            self.open.path.push(Branch::new(cell, 1.0, estimate));
        }
    }
}
