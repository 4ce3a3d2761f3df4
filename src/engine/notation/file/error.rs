use std::io;

use super::super::{Notation, RulesWordsError, Setting, Symbol, rules_words};
use crate::engine::game::Rules;
use crate::engine::text::{counted, joined, quoted};

const COLUMNS_LISTED: usize = 60;

/// Why a whole file cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is compressed with gzip; pipe it through `zcat`")]
    Gzip,
    #[error("line {line}, {}, can be read {}", quoted(.text), joined(.readings, " and "))]
    Ambiguous { line: u64, text: String, readings: Vec<String>, setting: Option<Setting> },
    #[error("line {line} cannot be read {assumed} ({cause}), but it can {rival}")]
    Contradicted { line: u64, assumed: String, cause: String, rival: String, setting: Option<Setting> },
    #[error("line {line}: {cause}; say who began with first={side} or first={other}, in a comment `# rules: {} first={side}`", rules_words(*.rules), side = .sides[0], other = .sides[1])]
    WhoBegan { line: u64, cause: String, sides: [Symbol; 2], rules: Rules },
    #[error(
        "line {relied} relies on the side that is said to move, but on line {doubted} that does not fit the piece counts; if it means something else, such as who moved last, rename it or leave it out"
    )]
    Turns { relied: u64, doubted: u64 },
    #[error(
        "its header does not tell which columns are the {cells} cells: {}{}; number those, as in c0, c1 and so on, or name one column `board`",
        joined(.names.iter().take(COLUMNS_LISTED).map(|name| quoted(name)), ", "),
        if .names.len() > COLUMNS_LISTED { ", ..." } else { "" }
    )]
    Columns { names: Vec<String>, cells: usize },
    #[error("the names {} and {} do not tell whether the cells are listed in rows from the top (`board`) or in columns from the top (`columns-down`)", quoted(.0), quoted(.1))]
    CellOrder(String, String),
    #[error(
        "line {0} is a second header, with other columns than the first; a table has one header, so split the file"
    )]
    SecondHeader(u64),
    #[error("{} is no notation; the notations are {}", quoted(.0), joined(Notation::NAMED.map(|(name, _)| name), ", "))]
    UnknownNotation(String),
    #[error("a comment names the notation `{0}`, but the lines above it are in `{1}`; a file has one notation")]
    OtherNotation(Notation, Notation),
    #[error("its comment `# rules:` cannot be read: {0}")]
    Rules(RulesWordsError),
    #[error("its comment says that it is for {}, not {}", rules_words(*.0), rules_words(*.1))]
    OtherRules(Rules, Rules),
    #[error("the comment on line {0} names another symbol than the rest of the file is read with")]
    OtherSymbol(u64),
    #[error("the notation `{0}` has no moves, so it cannot hold a game")]
    NoMoves(Notation),
    #[error("the {} above assumed {assumed}, and may be wrong: {cause}", counted(.count, "answer"))]
    AfterAnswers { count: u64, assumed: String, cause: Box<Self> },
}

impl FileError {
    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::Ambiguous { setting, .. } | Self::Contradicted { setting, .. } => *setting,
            Self::WhoBegan { .. } => Some(Setting::First),
            Self::CellOrder(..) => Some(Setting::Notation),
            Self::Columns { .. } => Some(Setting::Rules),
            Self::AfterAnswers { cause, .. } => cause.setting(),
            _ => None,
        }
    }
}
