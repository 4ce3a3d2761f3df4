use std::fmt;

use super::Player;

/// Whether a game goes on, and how it ended. It displays as the protocol's status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// `IN_PROGRESS`: there is no line and a cell is free.
    InProgress,
    /// `BOT 1 WON` or `BOT 2 WON`.
    Won(Player),
    /// `DRAW`: the board is full and has no line.
    Draw,
}

impl Status {
    pub(crate) fn winner(self) -> Option<Player> {
        if let Self::Won(side) = self { Some(side) } else { None }
    }

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::InProgress => "IN_PROGRESS",
            Self::Won(Player::One) => "BOT 1 WON",
            Self::Won(Player::Two) => "BOT 2 WON",
            Self::Draw => "DRAW",
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.as_str())
    }
}
