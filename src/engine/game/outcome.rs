use std::fmt;

/// What a position is worth to the side to move, under perfect play.
///
/// The number counts both sides' moves from now to the end of the game. It displays as
/// `win 41`, `loss 2` or `draw`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// It wins, after this many moves at the most.
    Win(usize),
    /// Neither side can force a win.
    Draw,
    /// It loses, after this many moves at the most.
    Loss(usize),
}

impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Draw => "draw",
            Self::Loss(_) => "loss",
        }
    }

    pub(crate) fn plies(self) -> Option<usize> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())?;
        self.plies().map_or(Ok(()), |plies| write!(formatter, " {plies}"))
    }
}
