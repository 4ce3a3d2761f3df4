use std::fmt;
use std::str::FromStr;

use super::elo::{MAX_ELO, Skill};
use crate::engine::game::Rules;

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
    /// `elo:N`: about this rating on the standard Connect Four board, where `Random` has 0. More than 1500 counts as 1500.
    Elo(u16),
}

/// A name that is none of the levels'.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the levels are random, easy, medium, hard, perfect, tricky, and elo:0 to elo:{MAX_ELO}")]
#[non_exhaustive]
pub struct UnknownLevel;

impl Level {
    const NAMED: [(&str, Self); 6] = [
        ("random", Self::Random),
        ("easy", Self::Easy),
        ("medium", Self::Medium),
        ("hard", Self::Hard),
        ("perfect", Self::Perfect),
        ("tricky", Self::Tricky),
    ];

    /// The best level that is sure to be quick.
    pub(crate) fn default_for(rules: Rules) -> Self {
        if rules.is_standard() { Self::Perfect } else { Self::Hard }
    }

    /// Whether it needs the solver.
    pub(crate) fn proves(self, rules: Rules) -> bool {
        match self {
            Self::Elo(elo) => Skill::best_at(elo) == Skill::Best && rules.is_standard(),
            named => named >= Self::Perfect,
        }
    }

    /// Whether a move may take it milliseconds.
    pub(crate) fn is_slow(self) -> bool {
        match self {
            Self::Elo(elo) => matches!(Skill::best_at(elo), Skill::Hard | Skill::Best),
            named => named >= Self::Hard,
        }
    }

    pub(crate) fn searches(self) -> bool {
        self >= Self::Medium
    }
}

impl fmt::Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Elo(elo) => formatter.pad(&format!("elo:{}", MAX_ELO.min(*elo))),
            _ => Self::NAMED.iter().filter(|(_, level)| level == self).try_for_each(|(name, _)| formatter.pad(name)),
        }
    }
}

impl FromStr for Level {
    type Err = UnknownLevel;

    fn from_str(text: &str) -> Result<Self, UnknownLevel> {
        match text.split_once(':') {
            Some((word, elo)) if word.eq_ignore_ascii_case("elo") => {
                elo.parse().ok().filter(|&elo| elo <= MAX_ELO).map(Self::Elo)
            }
            _ => Self::NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, level)| level),
        }
        .ok_or(UnknownLevel)
    }
}
