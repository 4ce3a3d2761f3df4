//! What the threat search adds to a review: the line of a forced win, and the moves that may have avoided it.

use std::time::Duration;

use serde::Serialize;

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
    /// Other moves than the loser's last one before it, after which no forced win was found. That is no proof.
    pub alternatives: Vec<usize>,
}

/// A move in a position with a forced win, after which no win is proved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MissedWin {
    pub ply: Ply,
    #[serde(rename = "move")]
    pub number: usize,
    pub line: Vec<usize>,
}

impl Judge {
    /// Empty if none is found.
    pub(super) fn forced_line(&self, game: &Game, winner: Player, limit: Duration) -> Vec<usize> {
        let limits = SearchLimits::of_time(limit);
        let line =
            self.threats_at(game, &limits).and_then(|mut search| search.line(game.side_to_move(), winner).ok()?);
        line.unwrap_or_default()
    }

    /// Whether most moves are proved to lose at once to a threat.
    pub(super) fn faces_a_threat(&self, game: &Game, limit: Duration) -> bool {
        let limits = SearchLimits::of_time(limit);
        let replies =
            self.threats_at(game, &limits).and_then(|mut search| search.replies_to_threat(game.side_to_move()).ok()?);
        replies.is_some_and(|(replies, _)| replies.len() < game.board().free_count())
    }

    pub(super) fn forcing_moves(&self, game: &Game) -> Vec<usize> {
        let limits = SearchLimits::unlimited();
        self.threats_at(game, &limits).map(|search| search.forcing_moves(game.side_to_move())).unwrap_or_default()
    }

    /// Some moves after which the other side has no win that `limit` is enough to prove. Fours are left out, as they
    /// may only hide a loss.
    pub(super) fn unrefuted_moves(&self, game: &Game, limit: Duration) -> Vec<usize> {
        let (mover, limits) = (game.side_to_move(), SearchLimits::of_time(limit));
        let Some(mut search) = self.threats_at(game, &limits) else { return Vec::new() };
        let mut moves =
            search.replies_to_threat(mover).ok().flatten().map_or_else(|| search.blocks(mover), |(replies, _)| replies);
        moves.retain(|&number| !search.makes_four(mover, number));
        let is_unrefuted = |&number: &usize| {
            Wdl::of_move(&mut self.search_at(game, &SearchLimits::of_time(limit)), number, Wdl::Draw) != Some(Wdl::Loss)
        };
        moves.into_iter().take(MAX_TRIED).filter(is_unrefuted).take(MAX_ALTERNATIVES).collect()
    }
}
