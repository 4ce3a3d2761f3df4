//! The pictures and the colours.

use anstyle::AnsiColor;

use crate::engine::game::{Kind, Player};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Plain,
    Strong,
    Faint,
    Grid,
    Piece(Kind, Player),
}

impl Style {
    pub fn ansi(self) -> anstyle::Style {
        match self {
            Self::Plain => anstyle::Style::new(),
            Self::Strong => anstyle::Style::new().bold(),
            Self::Faint => anstyle::Style::new().dimmed(),
            Self::Grid => AnsiColor::BrightBlue.on_default(),
            Self::Piece(Kind::TicTacToe, Player::One) => AnsiColor::Magenta.on_default().bold(),
            Self::Piece(Kind::TicTacToe, Player::Two) => AnsiColor::Green.on_default().bold(),
            Self::Piece(Kind::ConnectFour, Player::One) => AnsiColor::Yellow.on_default().bold(),
            Self::Piece(Kind::ConnectFour, Player::Two) => AnsiColor::Red.on_default().bold(),
        }
    }
}

pub type ScreenLine = Vec<(Style, String)>;
pub type Screen = Vec<ScreenLine>;

pub(super) fn span(style: Style, text: impl Into<String>) -> (Style, String) {
    (style, text.into())
}

/// Lines of equal width.
pub type Picture = &'static [&'static str];

#[rustfmt::skip]
pub const TITLE: Picture = &[
    r"+---+---+   +---+   +---+---+---+",
    r"| I | N |   | A |   | R | O | W |",
    r"+---+---+   +---+   +---+---+---+",
];

#[rustfmt::skip]
pub fn piece(kind: Kind, side: Player, has_won: bool) -> Picture {
    match (kind, side, has_won) {
        (Kind::TicTacToe, Player::One, false) => &[
            r"  \\   //  ",
            r"   \\ //   ",
            r"    >X<    ",
            r"   // \\   ",
            r"  //   \\  ",
        ],
        (Kind::TicTacToe, Player::Two, false) => &[
            r"   .---.   ",
            r"  /     \  ",
            r" |       | ",
            r"  \     /  ",
            r"   `---'   ",
        ],
        (Kind::TicTacToe, Player::One, true) => &[
            r"****   ****",
            r"  *** ***  ",
            r"    ***    ",
            r"  *** ***  ",
            r"****   ****",
        ],
        (Kind::TicTacToe, Player::Two, true) => &[
            r"  *******  ",
            r" ***   *** ",
            r"***  *  ***",
            r" ***   *** ",
            r"  *******  ",
        ],
        (Kind::ConnectFour, Player::One, false) => &[
            r#"/""\"#,
            r"\__/",
        ],
        (Kind::ConnectFour, Player::Two, false) => &[
            r"[##]",
            r"[##]",
        ],
        (Kind::ConnectFour, _, true) => &[
            r"\**/",
            r"/**\",
        ],
    }
}

pub fn side_name(kind: Kind, side: Player) -> &'static str {
    let names = match kind {
        Kind::TicTacToe => ["X", "O"],
        Kind::ConnectFour => ["Yellow", "Red"],
    };
    names[side.index()]
}
