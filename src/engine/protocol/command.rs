use std::time::Duration;

use super::Format;
use super::signs::Signs;
use super::verb::CommandSpec;
use crate::engine::computer::{Level, Strength};
use crate::engine::game::{Cell, Game, Refusal, Rules};
use crate::engine::notation::Notation;
use crate::engine::notation::grammar::Integer;

/// A well-formed command. Whether the game allows it is for the engine to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    New(Rules, Signs),
    Play(Move),
    Query(Query),
    Undo(usize),
    Replay(Vec<Integer<'a>>),
    SetUp(&'a str),
    /// Moves in another notation than the protocol's numbers.
    Translate(Notation, &'a str),
    Search(SearchTask, Duration),
    /// Its work is done before it is read: it ends the search of the command before it.
    Stop,
    Seed(u64),
    Format(Format),
    Help(Option<&'static CommandSpec>),
    Version,
    Quit,
}

/// A move, in either of its two spellings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Number(usize),
    Place(Cell),
}

impl Move {
    pub fn play(self, game: &mut Game) -> Result<(), Refusal> {
        match self {
            Self::Number(number) => game.play(number).map(drop),
            Self::Place(cell) => game.place(cell),
        }
    }
}

/// Something to print about the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Query {
    Drawing,
    Status,
    Turn,
    Legal,
    History,
    Word,
}

/// Something to ask of the computer. With no level, the rules decide it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SearchTask {
    Best(Option<Level>),
    Go(Option<Level>),
    Autoplay([Option<Level>; 2]),
    Solve(Strength),
    Analyze(Strength),
    /// What is proved when the time ends.
    AnalyzePartly(Strength),
    PrincipalVariation,
    /// A move, or else the position.
    Explain(Option<usize>),
}
