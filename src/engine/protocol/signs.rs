use crate::engine::game::{Kind, Player};

/// How a side is drawn and named.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sign {
    pub letter: u8,
    pub name: &'static str,
}

/// The signs or colours of bot 1 and bot 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signs([Sign; 2]);

impl Signs {
    pub fn standard(kind: Kind) -> Self {
        Self(match kind {
            Kind::TicTacToe => [Sign { letter: b'X', name: "X" }, Sign { letter: b'O', name: "O" }],
            Kind::ConnectFour => [Sign { letter: b'Y', name: "YELLOW" }, Sign { letter: b'R', name: "RED" }],
        })
    }

    /// The signs that give bot 1 the one called `name`.
    pub fn with_first(kind: Kind, name: &str) -> Option<Self> {
        let Self([usual, other]) = Self::standard(kind);
        [[usual, other], [other, usual]].into_iter().find(|[first, _]| first.name.eq_ignore_ascii_case(name)).map(Self)
    }

    pub fn of(&self, player: Player) -> Sign {
        self.0[player.index()]
    }
}
