use std::ops::ControlFlow;

use super::command::Query;
use super::signs::Signs;
use super::verb::CommandSpec;
use crate::computer::Choice;
use crate::game::{Game, Outcome};

/// A game with the signs that it is drawn in.
#[derive(Clone, Debug)]
pub struct CurrentGame {
    pub game: Game,
    pub signs: Signs,
}

/// What a command answers, before any format has made text of it.
#[derive(Debug)]
pub enum Reply<'a> {
    Nothing,
    Started(&'a CurrentGame),
    Moved(&'a CurrentGame),
    Queried(&'a CurrentGame, Query),
    Chosen(Choice),
    Played(&'a CurrentGame, Choice),
    Solved(Outcome),
    Analyzed(&'a [(usize, Outcome)]),
    Help(Option<&'static CommandSpec>),
    Version,
}

/// Where the engine sends a reply, in one part or, for a whole game, in several.
pub trait Sink {
    fn send(&mut self, reply: &Reply<'_>);

    /// Delivers what was sent so far, before a wait. Breaks if nobody can be answered any more.
    fn flush(&mut self) -> ControlFlow<()>;
}
