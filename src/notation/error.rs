use super::{Notation, NumberError};
use crate::game::{Refusal, SetupError};
use crate::search::Score;
use crate::text::{joined, quoted};

/// Why some text is no position. No advice here may lead to another position than the one that was meant.
#[derive(Debug, thiserror::Error)]
#[cfg_attr(not(feature = "cli"), expect(dead_code, reason = "some faults occur only in files"))]
pub enum NotationError {
    #[error("the line is longer than 64 KiB")]
    TooLong,
    #[error("this is binary data, not text")]
    Binary,
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("{} is not in the notation `{}`, which is {}", quoted(.0), .1, .1.description())]
    Syntax(String, Notation),
    #[error("{} has a 0, but the notation `digits` counts from 1; `digits0` counts from 0", quoted(.0))]
    Zero(String),
    #[error("move {} of the list, {}, cannot be played: {}{advice}", .index + 1, quoted(.text), .refusal.cause())]
    Refused { index: usize, text: String, refusal: Refusal, advice: String },
    #[error("the board has {found} cells, and this game has {expected}")]
    CellCount { found: usize, expected: usize },
    #[error("cell {}, {}, is none of 1, 2, -1, x, o and, for a free one, `.`, 0 and b", .0 + 1, quoted(.1))]
    Cell(usize, String),
    #[error("the board has both 2 and -1, and only one of them can be bot 2")]
    ThreePlayers,
    #[error("this is neither a list of cells nor a list of rows, so it is not one board")]
    List,
    #[error("the board has {} lists of {} cells, and this game has {} of {}", .found[0], .found[1], .expected[0], .expected[1])]
    Shape { found: [usize; 2], expected: [usize; 2] },
    #[error("the board has {found} rows, and this game has {expected}")]
    RowCount { found: usize, expected: usize },
    #[error("the row has {found} columns, and the header has {expected}")]
    FieldCount { found: usize, expected: usize },
    #[error("this is no JSON object with a list of cells as its `board`")]
    Json,
    #[error(transparent)]
    Board(#[from] SetupError),
    #[error("no order of moves was found that leads to this board")]
    Unreachable,
    #[error("{} is not a score from -{max} to {max}; a comment starts with #", quoted(.word))]
    Score { word: String, max: Score },
    #[error("{} may be a digit and its score, or two `moves`; name the notation", quoted(.0))]
    DigitAndScore(String),
    #[error("{} is written as pairs, not as a list of `moves`", quoted(.0))]
    Pairs(String),
    #[error("the row's first column does not seem to be a cell; add a header that names the columns")]
    Index,
    #[error("the game is over")]
    GameOver,
    #[error("{cause}; the line would fit the notation {}", joined(.others.iter().map(|other| format!("`{other}`")), " or "))]
    OtherNotation { cause: Box<Self>, others: Vec<Notation> },
}
