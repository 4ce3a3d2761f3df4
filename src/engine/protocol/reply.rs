use std::fmt;
use std::ops::ControlFlow;

use super::command::Query;
use super::signs::Signs;
use super::verb::CommandSpec;
use crate::engine::computer::{Choice, Proved};
use crate::engine::explain::{Explanation, Names, side_names};
use crate::engine::game::Game;
use crate::engine::notation::Notation;

/// A game with the signs that it is drawn in.
#[derive(Clone, Debug)]
pub struct CurrentGame {
    pub game: Game,
    pub signs: Signs,
}

impl CurrentGame {
    /// Whether bot 1 is O or red.
    pub fn is_swapped(&self) -> bool {
        self.signs != Signs::standard(self.game.rules().kind())
    }

    /// Cells are named as `place` takes them.
    pub fn names(&self) -> Names {
        let rules = self.game.rules();
        let mut sides = side_names(rules);
        if self.is_swapped() {
            sides.reverse();
        }
        Names::new(rules, sides, if rules.has_gravity() { Notation::Moves } else { Notation::Xy })
    }
}

/// An outcome, with its number of moves if that was asked for and it is no draw.
#[derive(Clone, Copy, Debug)]
pub struct Worth {
    pub outcome: &'static str,
    pub plies: Option<usize>,
}

impl From<Proved> for Worth {
    fn from(proved: Proved) -> Self {
        Self { outcome: proved.wdl().name(), plies: proved.plies() }
    }
}

impl From<Option<Proved>> for Worth {
    fn from(proved: Option<Proved>) -> Self {
        proved.map_or(Self { outcome: "unknown", plies: None }, Self::from)
    }
}

impl fmt::Display for Worth {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(self.outcome)?;
        self.plies.map_or(Ok(()), |plies| write!(out, " {plies}"))
    }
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
    Solved(Worth),
    Analyzed(&'a [(usize, Worth)]),
    Variation(&'a [usize]),
    Explained(&'a CurrentGame, &'a Explanation),
    Help(Option<&'static CommandSpec>),
    Version,
}

/// Where the engine sends a reply, in one part or, for a whole game, in several.
pub trait Sink {
    fn send(&mut self, reply: &Reply<'_>);

    /// Delivers what was sent so far, before a wait. Breaks if nobody can be answered any more.
    fn flush(&mut self) -> ControlFlow<()>;
}
