//! Proofs without search: what a side is sure of if it only ever answers on top of the other's move.
//! This is Allis's claimeven, with his odd threats.

use super::ordering::{LineSet, line_set};
use super::position::Position;
use super::shape::{Bitboard, Shape, line_starts};
use crate::search::Score;

/// The result of following up, for the side that has just moved.
pub struct FollowUp {
    /// Whether it does not lose. Only then does `score` hold.
    pub is_proof: bool,
    /// It scores at least this much.
    pub score: Score,
    /// The lines that the side to move could still complete.
    pub open_lines: LineSet,
}

/// `threats` are those of the follower, who has just moved in `position`.
#[inline(always)]
pub fn follow_up(position: &Position, threats: Bitboard, shape: &Shape) -> FollowUp {
    let free = shape.board & !position.filled();
    let playable = shape.playable(position.filled());
    let waiting = threats & !playable;

    // With an odd number of free cells the follower would run out of answers, unless one column
    // ends early, at a threat on the other rows. It then owns those rows in that column.
    let is_odd = (shape.cell_count() - position.played) % 2 == 1;
    let odd_threats = waiting & !shape.top_parity & shape.up_to(waiting & shape.top_parity);
    let odd_threat = if is_odd { odd_threats & odd_threats.wrapping_neg() } else { 0 };
    let owned_rows = shape.top_parity ^ shape.columns_of(odd_threat);

    // A column ends at the lowest threat that the follower will get to play.
    let reachable = free & shape.up_to(waiting & owned_rows);
    let column_ends = waiting & owned_rows & reachable;
    let claimed = reachable & owned_rows & !playable;
    let (follower, leader) = (position.theirs | claimed, position.mine | reachable & !claimed);

    let [across, rising, falling] = shape.sideways();
    let (own_across, own_rising, own_falling) =
        (line_starts(follower, across), line_starts(follower, rising), line_starts(follower, falling));
    // A line right above a parallel one of the follower's is never completed first.
    let open_lines = line_set(
        line_starts(leader, across) & !(own_across << 1),
        line_starts(leader, rising) & !(own_rising << 1),
        line_starts(leader, falling) & !(own_falling << 1),
    );

    // Each cell cut off is a move that the game cannot last, and so are the top two cells of
    // all but one of the columns that end in a threat.
    let spared = (free & !reachable).count_ones() + 2 * column_ends.count_ones().saturating_sub(1);
    let wins = own_across | own_rising | own_falling | column_ends != 0;
    FollowUp {
        is_proof: (open_lines | line_starts(leader, 1) == 0) & (!is_odd | (odd_threat != 0)),
        score: if wins { 1 + (spared / 2) as Score } else { 0 },
        open_lines,
    }
}
