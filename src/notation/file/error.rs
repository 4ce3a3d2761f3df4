use std::io;

use super::super::rules::RulesWordsError;
use super::super::{Notation, rules_words};
use super::detection::Reading;
use crate::game::Rules;
use crate::text::{Remedy, joined, quoted};

const COLUMNS_LISTED: usize = 60;

/// Why a whole file cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is compressed with gzip; pipe it through `zcat`")]
    Gzip,
    #[error("line {line}, {}, can be read {}", quoted(.text), joined(.readings, " and "))]
    Ambiguous { line: u64, text: String, readings: Vec<Reading> },
    #[error(
        "its header does not tell which columns are the {cells} cells: {}{}; number those, as in c0, c1 and so on, or name one column `board`",
        joined(.names.iter().take(COLUMNS_LISTED).map(|name| quoted(name)), ", "),
        if .names.len() > COLUMNS_LISTED { ", ..." } else { "" }
    )]
    Columns { names: Vec<String>, cells: usize },
    #[error("{} is no notation; the notations are {}", quoted(.0), joined(Notation::NAMED.map(|(name, _)| name), ", "))]
    UnknownNotation(String),
    #[error("a comment names the notation `{0}`, but the lines above it are in `{1}`; a file has one notation")]
    OtherNotation(Notation, Notation),
    #[error("its comment `# rules:` cannot be read: {0}")]
    Rules(RulesWordsError),
    #[error("its comment says that it is for {}, not {}", rules_words(*.0), rules_words(*.1))]
    OtherRules(Rules, Rules),
    #[error("the notation `{0}` has no moves, so it cannot hold a game")]
    NoMoves(Notation),
}

impl FileError {
    pub fn remedy(&self) -> Option<Remedy> {
        matches!(self, Self::Ambiguous { .. }).then_some(Remedy::NameNotation)
    }
}
