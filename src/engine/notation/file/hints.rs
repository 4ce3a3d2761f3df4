//! What is known of a file before its data is read.

use super::super::{Notation, Symbol};
use crate::engine::game::{Kind, Rules};

/// What the lines are read for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Solving,
    /// Each line ends in its score.
    Checking,
    /// The positions are to be played from, so they get a history.
    Openings,
    Questions,
    Games,
}

impl Purpose {
    pub(super) fn is_solving(self) -> bool {
        matches!(self, Self::Solving | Self::Checking)
    }
}

/// What the user or a comment has said about a file.
#[derive(Clone, Copy, Default)]
pub struct Hints {
    pub rules: Option<Rules>,
    pub notation: Option<Notation>,
    /// The symbol of the side that began.
    pub first: Option<Symbol>,
    /// The symbol of the side that is to move on every board.
    pub turn: Option<Symbol>,
    /// The symbol of a free cell.
    pub free: Option<Symbol>,
}

impl Hints {
    pub fn new(rules: Rules, notation: Option<Notation>) -> Self {
        Self { rules: Some(rules), notation, ..Self::default() }
    }

    pub(super) fn game(&self) -> Rules {
        self.rules.unwrap_or(Rules::standard(Kind::ConnectFour))
    }
}
