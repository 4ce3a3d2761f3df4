//! Proofs without search: what a side is sure of if it only ever answers on top of the other's move.
//! This is Allis's claimeven, with his odd threats. The side that has just moved is the follower.
//!
//! The other side is the leader. The top row, and every second one below it, are the even rows, for any height.
//!
//! 1. With an even number of free cells, the follower can always answer. If the leader plays on an odd row, it plays on
//!    top. If the leader takes a playable cell on an even row, there is another such cell, as they come in even
//!    numbers, and it takes that. So it gets every even-row cell that is not playable now. Give the leader all the
//!    rest. If the leader has no line even then, it cannot win; and if the follower also has a line, the follower wins.
//! 2. A column ends at the follower's lowest threat on a row that it gets: whoever fills the cell below is the leader,
//!    and loses. The cells above count for nobody, and they are even in number, so rule 1 still has its answers.
//! 3. With an odd number of free cells, the follower needs a threat on an odd row, not playable now and with no even-
//!    row threat of its own below it. It takes the odd rows of that column, up to the threat. That cuts off an odd
//!    number of cells, which leaves an even number, and rule 1 applies to the rest.
//! 4. A leader's line directly above a parallel line of the follower's does not count. Each of its cells can be played
//!    only after the one below, so the follower's line is complete first.
//! 5. A win by these rules comes before any cut-off cell is played, and it needs only one of the columns that end in a
//!    threat: the others keep their last two cells. That bounds the length of the game, and so the score.

use super::assets::Assets;
use super::bitboard::Bitboard;
use super::lines::LinesByCell;
use super::position::Position;
use super::shape::{Shape, line_starts};
use crate::engine::search::Score;

#[derive(Clone, Copy)]
pub struct FollowUp<B, const N: usize> {
    /// The sideways lines that the leader could still complete.
    pub open_lines: Assets<B, N>,
    /// The free cells that may be played, and those of them that the follower gets.
    pub reachable: B,
    claimed: B,
    /// The follower's threats at which columns end.
    pub column_ends: B,
    /// Empty if the follower does not lose.
    flaws: B,
    /// The first cells of its own sideways lines, all directions together.
    line_starts: B,
}

impl<B: Bitboard, const N: usize> FollowUp<B, N> {
    /// `threats` are the follower's, and `is_odd` says whether an odd number of cells is free.
    #[cfg_attr(optimized, inline(always))]
    pub fn new(position: &Position<B>, threats: B, is_odd: bool, shape: &Shape<B>) -> Self {
        let free = shape.board & !position.filled();
        let playable = shape.playable(position.filled());
        let waiting = threats & !playable;

        // With an odd number of free cells the follower would run out of answers, unless one column
        // ends early, at a threat on the other rows. It then owns those rows in that column.
        let odd_threat =
            (waiting & !shape.top_parity & shape.up_to(waiting & shape.top_parity)).lowest().only_if(is_odd);
        let owned_rows = shape.top_parity ^ shape.columns_of(odd_threat);

        // A column ends at the lowest threat that the follower will get to play.
        let reachable = free & shape.up_to(waiting & owned_rows);
        let claimed = reachable & owned_rows & !playable;
        let (follower, leader) = (position.theirs | claimed, position.mine | reachable & !claimed);

        // A line right above a parallel one of the follower's is never completed first.
        let open_lines = Assets::new(
            B::EMPTY,
            shape,
            #[cfg_attr(optimized, inline(always))]
            |step| line_starts(leader, step) & !line_starts(follower, step).up(1),
        );
        let no_odd_threat = (!B::EMPTY).only_if(is_odd & odd_threat.is_empty());
        let flaws = open_lines.0.into_iter().fold(line_starts(leader, 1) | no_odd_threat, B::bitor);
        let [across, rising, falling] = shape.sideways();
        let line_starts =
            line_starts(follower, across) | line_starts(follower, rising) | line_starts(follower, falling);
        Self { open_lines, reachable, claimed, column_ends: waiting & claimed, flaws, line_starts }
    }

    /// Whether this is a proof whose `score` could reach `target`. Only a threat ends the game early.
    #[cfg_attr(optimized, inline(always))]
    pub fn may_reach(&self, target: Score) -> bool {
        let [draw_will_do, late_win_will_do] = [(!B::EMPTY).only_if(target <= 0), (!B::EMPTY).only_if(target <= 1)];
        let gains = self.column_ends | self.line_starts & late_win_will_do | draw_will_do;
        !gains.only_if(self.flaws.is_empty()).is_empty()
    }

    /// The least that the follower scores if it wins, from the fields of these names.
    #[cfg_attr(optimized, inline(always))]
    pub fn winning_score(reachable: B, column_ends: B, position: &Position<B>, shape: &Shape<B>) -> Score {
        // Each cell cut off is a move that the game cannot last, and so are the top two cells of
        // all but one of the columns that end in a threat.
        let cut_off = shape.board & !position.filled() & !reachable;
        1 + (cut_off.count() + 2 * (column_ends.count() - 1).max(0)) / 2
    }

    /// A score of at least `target`, which it must reach, and the proof of it.
    #[cfg_attr(optimized, inline(always))]
    pub fn prove(
        &self,
        position: &Position<B>,
        target: Score,
        lines: &LinesByCell<B, N>,
        shape: &Shape<B>,
    ) -> (Score, Assets<B, N>) {
        let (filled, leaders) = (position.filled(), self.reachable & !self.claimed);
        let mut used = lines.pieces_behind(self.column_ends, position.theirs, shape);
        let excused = Assets::<B, N>::sideways_within(position.mine | leaders, shape);
        lines.for_each(Assets::from_words(|word| excused.0[word].down(1)), |below| used |= below & filled);
        let needs_line = self.column_ends.is_empty() && target > 0;
        if needs_line {
            let mut fewest = !B::EMPTY;
            lines.for_each(self.own_lines(position, shape), |line| {
                let more = line & filled & !used;
                fewest = if more.count() < fewest.count() { more } else { fewest };
            });
            used |= fewest;
        }
        let score = if needs_line || !self.column_ends.is_empty() {
            Self::winning_score(self.reachable, self.column_ends, position, shape)
        } else {
            0
        };
        (score, Assets::lines_within(filled | leaders, filled, shape) & !excused | Assets::of_cells(used))
    }

    #[cfg_attr(optimized, inline(always))]
    fn own_lines(&self, position: &Position<B>, shape: &Shape<B>) -> Assets<B, N> {
        Assets::sideways_within(position.theirs | self.claimed, shape)
    }
}
