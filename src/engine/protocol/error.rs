use crate::engine::game::Refusal;

/// Why a command was refused. It displays as the reply's one line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CommandError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("Error: {}: no game has started; send `new tictactoe` or `new connect4` first", self.code())]
    NoGame,
    #[error("Error: {code}: {0}", code = self.code())]
    UnknownCommand(String),
    #[error("Error: {code}: {0}", code = self.code())]
    BadArgument(String),
    #[error("Error: {code}: {0}", code = self.code())]
    BadPosition(String),
    #[error("Error: {}: the command is longer than 64 KiB and was dropped; send one command a line", self.code())]
    LineTooLong,
    #[error("Error: {code}: {0}", code = self.code())]
    Unsolved(String),
}

impl CommandError {
    /// What was wrong with a bot's answer, worded to stand inside a longer message.
    pub fn cause(&self) -> String {
        match self {
            Self::Refused(refusal) => refusal.cause().to_owned(),
            Self::BadArgument(cause) => cause.clone(),
            other => other.to_string(),
        }
    }

    pub fn code(&self) -> &'static str {
        match self {
            Self::Refused(Refusal::OutOfBounds) => "out_of_bounds",
            Self::Refused(Refusal::Occupied) => "occupied",
            Self::Refused(Refusal::ColumnFull) => "column_full",
            Self::Refused(Refusal::Unreachable) => "unreachable",
            Self::Refused(Refusal::GameOver) => "game_over",
            Self::Refused(Refusal::NothingToUndo) => "nothing_to_undo",
            Self::NoGame => "no_game",
            Self::UnknownCommand(_) => "unknown_command",
            Self::BadArgument(_) => "bad_argument",
            Self::BadPosition(_) => "bad_position",
            Self::LineTooLong => "line_too_long",
            Self::Unsolved(_) => "unsolved",
        }
    }
}
