//! What the threat search adds to a review: the line of a forced win, and the moves that avoid it.

use serde::Serialize;

use super::budget::Budget;
use super::{Judge, Ply, Wdl};
use crate::game::{Game, Player};
use crate::search::SearchLimits;

const MAX_ALTERNATIVES: usize = 2;
const MAX_TRIED: usize = 12;

/// From here to the end of the game, every position is proved lost for the side that lost.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct LostPosition {
    /// The moves played before it.
    pub ply: Ply,
    /// Both sides' moves of a forced win from there, if the threat search finds one.
    pub line: Vec<usize>,
    /// Other moves than the loser's last one before it, which are proved not to lose.
    pub alternatives: Vec<usize>,
}

/// A move in a position with a forced win, after which no win is proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MissedWin {
    pub ply: Ply,
    #[serde(rename = "move")]
    pub number: usize,
    pub line: Vec<usize>,
    /// Whether the move is proved not to win. Otherwise the full search has only failed to prove that it does.
    pub proved: bool,
}

impl Judge {
    /// Empty if none is found.
    pub(super) fn forced_line(&self, game: &Game, winner: Player, limit: Budget) -> Vec<usize> {
        let limits = limit.limits();
        let line =
            self.threats_at(game, &limits).and_then(|mut search| search.line(game.side_to_move(), winner).ok()?);
        line.unwrap_or_default()
    }

    /// Whether most moves are proved to lose at once to a threat.
    pub(super) fn faces_a_threat(&self, game: &Game, limit: Budget) -> bool {
        let limits = limit.limits();
        let replies =
            self.threats_at(game, &limits).and_then(|mut search| search.replies_to_threat(game.side_to_move()).ok()?);
        replies.is_some_and(|(replies, _)| replies.len() < game.board().free_count())
    }

    pub(super) fn forcing_moves(&self, game: &Game) -> Vec<usize> {
        let limits = SearchLimits::unlimited();
        self.threats_at(game, &limits).map(|search| search.forcing_moves(game.side_to_move())).unwrap_or_default()
    }

    /// Some moves that are proved not to lose.
    pub(super) fn saving_moves(&self, game: &Game, limit: Budget) -> Vec<usize> {
        let (mover, limits) = (game.side_to_move(), limit.limits());
        let Some(mut search) = self.threats_at(game, &limits) else { return Vec::new() };
        let moves =
            search.replies_to_threat(mover).ok().flatten().map_or_else(|| search.blocks(mover), |(replies, _)| replies);
        let saves = |&number: &usize| {
            Wdl::of_move(&mut self.search_at(game, &limit.limits()), number, Wdl::Draw) == Some(Wdl::Draw)
        };
        moves.into_iter().take(MAX_TRIED).filter(saves).take(MAX_ALTERNATIVES).collect()
    }
}
