use serde::{Deserialize, Serialize};

use super::Usage;
use crate::game::{Player, Status};

/// A finished game of a match. Who won is kept apart from how the game ended.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayedGame {
    pub index: u64,
    /// Bot 1 and bot 2, by their places in the header.
    pub bots: [usize; 2],
    /// How many of the moves were given.
    pub opening: usize,
    pub moves: Vec<usize>,
    /// The microseconds of each move after the opening.
    pub micros: Vec<u64>,
    pub winner: Option<Player>,
    pub reason: Reason,
    /// For a forfeit: the cause, then the bot's last output on the lines below.
    pub detail: Option<String>,
    /// For bot 1 and bot 2. Records of the first release lack it.
    pub usage: Option<[Usage; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Line,
    Full,
    Timeout,
    Crash,
    Illegal,
    Memory,
}

/// A bot's failure to make a legal move in time.
#[derive(Clone, Debug)]
pub struct Forfeit {
    pub reason: Reason,
    /// The cause, then the bot's last output on the lines below.
    pub detail: String,
}

impl Reason {
    /// Why a game that was played to its end has ended.
    pub fn on_the_board(status: Status) -> Self {
        if status.winner().is_some() { Self::Line } else { Self::Full }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Full => "full",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::Illegal => "illegal",
            Self::Memory => "memory",
        }
    }

    pub fn is_forfeit(self) -> bool {
        !matches!(self, Self::Line | Self::Full)
    }
}

impl PlayedGame {
    pub fn status(&self) -> Status {
        self.winner.map_or(Status::Draw, Status::Won)
    }

    pub fn bot(&self, side: Player) -> usize {
        self.bots[side.index()]
    }

    /// The bot that lost by forfeit, if one did.
    pub fn forfeiter(&self) -> Option<usize> {
        self.winner.filter(|_| self.reason.is_forfeit()).map(|winner| self.bot(winner.opponent()))
    }

    /// How often `side` was to move, a turn that it forfeited included.
    pub fn turns(&self, side: Player) -> u64 {
        let moves = (self.opening..self.moves.len()).filter(|&ply| Player::after(ply) == side).count();
        moves as u64 + u64::from(self.forfeiter() == Some(self.bot(side)))
    }

    /// 2 for a win, 1 for a draw and 0 for a loss.
    pub fn half_points(&self, side: Player) -> usize {
        self.winner.map_or(1, |winner| 2 * usize::from(winner == side))
    }
}
