//! What a review finds in one game.

use serde::Serialize;

use super::super::exam::{Value, describe_change};
use super::Ply;
use crate::engine::computer::Wdl;
use crate::engine::game::Board;
use crate::engine::notation::Notation;
use crate::engine::text::any_of;

/// Of a missed win that is not proved.
pub const UNPROVED: &str = "Whether the move played wins too is unproved";

/// A move that worsens the outcome for the side that plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mistake {
    pub ply: Ply,
    #[serde(rename = "move")]
    pub number: usize,
    /// The moves that are proved to keep the outcome or, in an open game, that meet the threat.
    pub best: Vec<usize>,
    pub before: Value,
    pub after: Value,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// For bot 1, after each number of moves from none to all. Those within the opening are not sought.
    pub wdls: Vec<Option<Wdl>>,
    /// For the same positions, if they were measured: the moves to the end of a game that is not drawn.
    pub lengths: Vec<Option<usize>>,
    pub mistakes: Vec<Mistake>,
    /// The plies that were judged, and at which some move would have been a mistake.
    pub chances: Vec<Ply>,
    /// The plies that could not be judged.
    pub unknown: Vec<Ply>,
    /// The ply of the mistake that gave the game its result: the last one, if the game ended on the
    /// board and every later move is known to be sound.
    pub deciding: Option<Ply>,
    /// Only for a game that was won on the board.
    pub lost_from: Option<LostPosition>,
    pub missed_wins: Vec<MissedWin>,
}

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

impl Mistake {
    /// `board` is the one that it was made on.
    pub fn describe(&self, board: &Board, notation: Notation) -> String {
        let (Self { number, best, before, after, .. }, name) =
            (self, |&number: &usize| notation.name_for_people(board, number));
        let (change, best) = (format!("from {before} to {after}"), any_of(best.iter().map(name)));
        format!("played {}, {}", name(number), describe_change([*before, *after], &change, &best))
    }

    /// Whether it has failed to meet a threat, in a position whose outcome is not proved.
    pub fn is_unproved(&self) -> bool {
        self.before == Value::Open
    }
}

impl MissedWin {
    pub fn describe(&self, board: &Board, notation: Notation) -> String {
        let played = notation.name_for_people(board, self.number);
        format!("played {played}, and missed the forced win {}", notation.line_for_people(board.rules(), &self.line))
    }

    /// A sentence to append, if it is not proved.
    pub fn doubt(&self) -> String {
        if self.proved { String::new() } else { format!(". {UNPROVED}") }
    }
}
