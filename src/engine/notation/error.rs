use super::{Notation, NumberError, Symbol};
use crate::engine::game::{Refusal, SetupError};
use crate::engine::search::Score;
use crate::engine::text::{joined, quoted};

/// What the user could say about a file, so that it can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Notation,
    Rules,
    First,
    Free,
}

/// Why some text is no position. No advice here may lead to another position than the one that was meant.
#[derive(Debug, thiserror::Error)]
pub enum NotationError {
    #[error("the line is longer than 64 KiB")]
    TooLong,
    #[error("this is binary data, not text")]
    Binary,
    #[error(transparent)]
    Number(#[from] NumberError),
    #[error("{} is not in the notation `{}`, which is {}", quoted(.0), .1, .1.description())]
    Syntax(String, Notation),
    #[error("{} is neither moves nor a board in any form that is known", quoted(.0))]
    Unknown(String),
    #[error("{} has a 0, but the notation `digits` counts from 1; `digits0` counts from 0", quoted(.0))]
    Zero(String),
    #[error("move {} of the list, {}, cannot be played: {}{advice}", .index + 1, quoted(.text), .refusal.cause())]
    Refused { index: usize, text: String, refusal: Refusal, advice: String },
    #[error("the board has {found} cells, and this game has {expected}")]
    CellCount { found: usize, expected: usize },
    #[error("the board has {} rows of {} cells, and this game has {} of {}", .found[0], .found[1], .expected[0], .expected[1])]
    Shape { found: [usize; 2], expected: [usize; 2] },
    #[error("cell {}, {}, is neither a piece of this board nor a free cell", .0 + 1, quoted(.1))]
    Cell(usize, String),
    #[error("the board has the symbols {}, and nothing tells which is a free cell; name that in a comment `# free: SYMBOL`", listed(.0))]
    Symbols(Vec<Symbol>),
    #[error("the board has the symbols {}, but a game has only two sides and one kind of free cell", listed(.0))]
    ThreePlayers(Vec<Symbol>),
    #[error("the piece counts are {} for `{}` and {} for `{}`, which taking turns cannot give", .counts[0], .sides[0], .counts[1], .sides[1])]
    Counts { sides: [Symbol; 2], counts: [usize; 2] },
    #[error("`{0}` has a line, but the piece counts show that `{1}` moved after it")]
    PlayedOn(Symbol, Symbol),
    #[error("{0}; to let `{1}` begin, give `new` the key first={1}")]
    OtherFirst(SetupError, Symbol),
    #[error("`{0}` is said to {1}, but the board's sides are `{2}` and `{3}`")]
    NoSuchSide(Symbol, &'static str, Symbol, Symbol),
    #[error("`{side}` is said to have begun, but {}", if *.is_stated { "that is not what the board's own text says" } else { "the pieces show that the other side did" })]
    First { side: Symbol, is_stated: bool },
    #[error("`{0}` is said to be the side to move, but that does not fit the piece counts and who began")]
    Turn(Symbol),
    #[error("`{}` and `{}` have equal piece counts, and nothing says for certain whose turn it is", .0[0], .0[1])]
    WhoBegan([Symbol; 2]),
    #[error("this text came after the board above it had been answered, so that answer did not use it")]
    LateCaption,
    #[error("{} is not a row of {} cells, nor a frame or labels around such rows", quoted(.0), .1)]
    Row(String, usize),
    #[error("this is neither a list of cells nor a list of rows, so it is not one board")]
    List,
    #[error("the row has {found} columns, and the header has {expected}")]
    FieldCount { found: usize, expected: usize },
    #[error("this is not a whole list or object, as JSON or Python writes one")]
    Json,
    #[error("the board is not laid out as the notation `{0}` says, which is {form}", form = .0.description())]
    Order(Notation),
    #[error("the object does not show which of its values is the board; name that one `board`")]
    NoBoard,
    #[error("the object says that `{0}` is {1}, and in this game it is {2}")]
    OtherGame(String, u64, usize),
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
    #[error("{0}")]
    GameOver(String),
    #[error("{cause}; the line would fit the notation {}", joined(.others.iter().map(|other| format!("`{other}`")), " or "))]
    OtherNotation { cause: Box<Self>, others: Vec<Notation> },
}

impl NotationError {
    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::CellCount { .. } | Self::Shape { .. } | Self::OtherGame(..) => Some(Setting::Rules),
            Self::Symbols(_) => Some(Setting::Free),
            _ => None,
        }
    }
}

fn listed(symbols: &[Symbol]) -> String {
    joined(symbols.iter().take(6).map(|symbol| format!("`{symbol}`")), ", ")
}
