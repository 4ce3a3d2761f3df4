use std::fmt;
use std::str::FromStr;

use crate::game::Rules;

/// How well the computer plays. It displays as, and parses from, its name in the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any legal move, each as likely as the next.
    Random,
    /// Takes a win in one, and otherwise plays loosely.
    Easy,
    /// Looks a few moves ahead, so it never misses a win in one or a needed block.
    Medium,
    /// A deep search of a fixed number of nodes.
    Hard,
    /// The fastest win, else a draw, else the slowest loss; among equals, the nearest the centre.
    Perfect,
    /// Never worsens the outcome, wins briskly, and otherwise sets the hardest problems. It varies with the seed.
    Tricky,
}

/// A name that is none of the levels'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are random, easy, medium, hard, perfect and tricky")]
#[non_exhaustive]
pub struct UnknownLevel;

impl Level {
    pub(crate) const ALL: [Self; 6] = [Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Perfect, Self::Tricky];

    /// The best level that is sure to be quick.
    pub(crate) fn default_for(rules: Rules) -> Self {
        if rules.is_standard() { Self::Perfect } else { Self::Hard }
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Perfect => "perfect",
            Self::Tricky => "tricky",
        }
    }

    /// Whether it needs the solver.
    pub(crate) fn proves(self) -> bool {
        self >= Self::Perfect
    }

    pub(crate) fn searches(self) -> bool {
        self >= Self::Medium
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(name: &str) -> Result<Self, UnknownLevel> {
        Self::ALL.into_iter().find(|level| level.name().eq_ignore_ascii_case(name)).ok_or(UnknownLevel)
    }
}
