use std::str::FromStr;

/// Which of the two games is played.
///
/// It parses from every spelling that the protocol accepts:
///
/// ```
/// use inarow::game::Kind;
///
/// assert_eq!("Connect Four".parse(), Ok(Kind::ConnectFour));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// A piece stays where it is placed.
    TicTacToe,
    /// A piece falls to the lowest free cell of its column.
    ConnectFour,
}

/// A name that is no spelling of either game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the games are tictactoe and connect4")]
#[non_exhaustive]
pub struct UnknownGame;

impl Kind {
    pub(crate) const BOTH: [Self; 2] = [Self::TicTacToe, Self::ConnectFour];

    /// The name in commands and records: `tictactoe` or `connect4`.
    pub fn name(self) -> &'static str {
        self.spellings()[0]
    }

    /// The name for people.
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::TicTacToe => "Tic-Tac-Toe",
            Self::ConnectFour => "Connect Four",
        }
    }

    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::TicTacToe => &["tictactoe", "tic-tac-toe", "tic tac toe", "ttt", "tic_tac_toe"],
            Self::ConnectFour => &[
                "connect4",
                "connect-4",
                "connect 4",
                "connect-four",
                "connect four",
                "connectfour",
                "c4",
                "connect_four",
            ],
        }
    }
}

impl FromStr for Kind {
    type Err = UnknownGame;

    fn from_str(name: &str) -> Result<Self, UnknownGame> {
        let is_name = |spelling: &&str| spelling.eq_ignore_ascii_case(name);
        Self::BOTH.into_iter().find(|kind| kind.spellings().iter().any(is_name)).ok_or(UnknownGame)
    }
}
