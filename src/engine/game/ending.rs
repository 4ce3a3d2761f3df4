//! How a game between two programs has ended, on the board or off it.

use serde::{Deserialize, Serialize};

use super::Status;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Line,
    Full,
    Timeout,
    Crash,
    Illegal,
    Memory,
    /// No record holds this or the ones below, but other files may.
    #[serde(skip_deserializing)]
    Unfinished,
    /// A timeout or a crash, where the file does not say which.
    #[serde(skip_deserializing, rename = "no answer")]
    NoAnswer,
    /// A draw or a win that the organiser declared while cells were free.
    #[serde(skip_deserializing)]
    Adjudicated,
    #[serde(skip_deserializing)]
    Resigned,
}

/// A bot's failure to make a legal move in time.
#[derive(Clone, Debug)]
pub struct Forfeit {
    pub reason: Reason,
    /// The cause, then the bot's last output on the lines below.
    pub detail: String,
    /// Whether it is a timeout because other work held the bot's core.
    pub is_starvation: bool,
    /// Where the cause ends in `detail`, and any advice begins.
    cause_length: usize,
}

impl Forfeit {
    pub fn new(reason: Reason, detail: impl Into<String>) -> Self {
        let detail = detail.into();
        Self { reason, cause_length: detail.len(), detail, is_starvation: false }
    }

    /// Puts `advice` after the cause, in place of any other.
    pub fn advise(&mut self, advice: &str) {
        self.detail.truncate(self.cause_length);
        self.detail.extend(["; ", advice]);
    }
}

impl Reason {
    /// Why a game without a forfeit has ended.
    pub fn on_the_board(status: Status) -> Self {
        match status {
            Status::Won(_) => Self::Line,
            Status::Draw => Self::Full,
            Status::InProgress => Self::Unfinished,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::Full => "full",
            Self::Timeout => "timeout",
            Self::Crash => "crash",
            Self::Illegal => "illegal",
            Self::Memory => "memory",
            Self::Unfinished => "unfinished",
            Self::NoAnswer => "no answer",
            Self::Adjudicated => "adjudicated",
            Self::Resigned => "resigned",
        }
    }

    pub fn is_forfeit(self) -> bool {
        !matches!(self, Self::Line | Self::Full | Self::Unfinished | Self::Adjudicated | Self::Resigned)
    }
}
