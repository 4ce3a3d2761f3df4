//! A way to read every record of a file.

use std::fmt;

use super::super::{Notation, Setting, Symbol};
use super::grid::ANY_ORDER;
use super::hints::Hints;
use super::moves;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Reading {
    pub notation: Notation,
    /// A symbol for the free cells other than the usual one.
    pub free: Option<Symbol>,
    /// Whether the cells come after an index. Only a header can show that.
    pub has_index: bool,
}

impl Reading {
    /// Those that `hints` leave possible, the likeliest first.
    pub fn all(hints: &Hints) -> Vec<Self> {
        let rules = hints.game();
        // Without gravity, nothing tells one order of the cells from another.
        let orders = &ANY_ORDER[..if rules.has_gravity() { ANY_ORDER.len() } else { 1 }];
        let notations = hints
            .notation
            .map_or_else(|| moves::notations(rules).chain(orders.iter().copied()).collect(), |named| vec![named]);
        let mut readings = Vec::from_iter(notations.into_iter().map(Self::of));
        for plain in readings.clone().into_iter().filter(|reading| !reading.notation.has_moves()) {
            let others = ["-1", "2"].into_iter().filter(|_| hints.free.is_none());
            readings.extend(others.map(|free| Self { free: Some(Symbol::named(free)), ..plain }));
            let is_usual = [Notation::Board, Notation::Columns].contains(&plain.notation);
            readings.extend((hints.notation.is_none() && is_usual).then_some(Self { has_index: true, ..plain }));
        }
        readings
    }

    pub fn of(notation: Notation) -> Self {
        Self { notation, free: None, has_index: false }
    }

    /// The notation that it looks just like, and that is assumed in its place.
    pub fn usual(self) -> Notation {
        match self.notation {
            Notation::Digits0 => Notation::Digits,
            Notation::Moves1 => Notation::Moves,
            Notation::Xy1 => Notation::Xy,
            notation => notation,
        }
    }

    /// Whether it may be chosen without being named.
    pub fn is_evident(self) -> bool {
        self == Self::of(self.usual())
    }

    pub fn setting(self) -> Option<Setting> {
        (!self.has_index).then_some(if self.free.is_some() { Setting::Free } else { Setting::Notation })
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.free {
            _ if self.has_index => {
                out.write_str("as an index or a label and then the cells; add a header that names the columns")
            }
            Some(free) => write!(out, "with `{free}` as a free cell; say so in a comment `# free: {free}`"),
            None => write!(out, "as `{}`", self.notation),
        }
    }
}
