/// One of the two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Bot 1, who always starts.
    One,
    /// Bot 2.
    Two,
}

impl Player {
    pub(crate) const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 1 or 2, as the protocol counts.
    pub fn number(self) -> u8 {
        self as u8 + 1
    }

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    /// Whose turn it is once `pieces` are on the board.
    pub(crate) fn after(pieces: usize) -> Self {
        Self::BOTH[pieces % 2]
    }
}
