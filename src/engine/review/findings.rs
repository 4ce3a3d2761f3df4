//! What a review finds in one game.

use serde::Serialize;

use super::{Ply, Valuation, Value, Verdict};
use crate::engine::computer::Wdl;
use crate::engine::explain::Explanation;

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
    /// The reasons for those findings that were explained.
    pub explanations: Vec<(Ply, Explanation)>,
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
    pub fn verdict(&self) -> Verdict {
        Verdict::Mistake { before: self.before.into(), after: self.after.into(), better: self.best.clone() }
    }

    /// Whether it has failed to meet a threat, in a position whose outcome is not proved.
    pub fn is_unproved(&self) -> bool {
        self.before == Value::Open
    }
}

impl MissedWin {
    pub fn verdict(&self) -> Verdict {
        Verdict::MissedWin { line: self.line.clone(), is_proved: self.proved }
    }
}

impl Review {
    pub fn explanation(&self, ply: Ply) -> Option<&Explanation> {
        self.explanations.iter().find(|(own, _)| *own == ply).map(|(_, explanation)| explanation)
    }

    /// Whether a finding has the forced win that the move at `ply` has missed or allowed.
    pub(super) fn has_line_for(&self, ply: Ply) -> bool {
        self.missed_wins.iter().any(|missed| missed.ply == ply)
            || self.lost_from.as_ref().is_some_and(|lost| lost.ply.0 == ply.0 + 1 && !lost.line.is_empty())
    }

    /// Nothing for a move that another finding speaks of: a missed win, or the start of a proved loss.
    pub fn verdict(&self, ply: Ply, opening: usize) -> Option<Verdict> {
        let length = |moves: usize| self.lengths.get(moves).copied().flatten();
        let starts_loss =
            |lost: &LostPosition| lost.ply.0 == ply.0 + 1 && (self.deciding.is_none() || !lost.line.is_empty());
        match self.mistakes.iter().find(|mistake| mistake.ply == ply) {
            Some(Mistake { best, before, after, .. }) => Some(Verdict::Mistake {
                before: Valuation { value: *before, plies: length(ply.0) },
                after: Valuation { value: *after, plies: length(ply.0 + 1).map(|plies| plies + 1) },
                better: best.clone(),
            }),
            None if ply.0 < opening => Some(Verdict::Given),
            None if self.missed_wins.iter().any(|missed| missed.ply == ply) => None,
            None if self.unknown.contains(&ply) => {
                (!self.lost_from.as_ref().is_some_and(starts_loss)).then_some(Verdict::Unknown)
            }
            None => Some(if self.wdls.get(ply.0)?.is_some() { Verdict::Sound } else { Verdict::Defends }),
        }
    }

    /// The move after which a loss is proved, if nothing is proved before it. Or else the last mistake, or missed win.
    pub fn turning_point(&self, opening: usize) -> Option<(Ply, Verdict)> {
        let loss = self.lost_from.clone().filter(|lost| lost.ply.0 > opening && self.deciding.is_none());
        let loss = loss.map(|LostPosition { ply, line, alternatives }| {
            (Ply(ply.0 - 1), Verdict::Loses { better: alternatives, line })
        });
        let mistake = self.mistakes.last().map(|mistake| (mistake.ply, mistake.verdict()));
        loss.or(mistake).or(self.missed_wins.last().map(|missed| (missed.ply, missed.verdict())))
    }
}
