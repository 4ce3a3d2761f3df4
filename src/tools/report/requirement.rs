//! What a CI job may ask of a match.

use std::fmt;
use std::str::FromStr;

use super::figures::{percent, shown};
use super::summary::{Conclusion, Summary};
use crate::engine::text::{counted, percentage};
use crate::tools::stats::Decision;

#[derive(Clone, Copy, PartialEq)]
pub enum Requirement {
    H1,
    NoForfeits,
    /// The first bot's least score, in percent.
    Score(f64),
}

impl FromStr for Requirement {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match (text.to_ascii_lowercase().as_str(), text.strip_prefix("score=")) {
            ("h1", _) => Ok(Self::H1),
            ("no-forfeits", _) => Ok(Self::NoForfeits),
            (_, Some(least)) => percentage(least).map(Self::Score),
            _ => Err("write h1, no-forfeits or score=PERCENT"),
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::H1 => out.write_str("h1"),
            Self::NoForfeits => out.write_str("no-forfeits"),
            Self::Score(least) => write!(out, "score={least}"),
        }
    }
}

impl Requirement {
    /// Why it does not hold, if it does not. None holds unless the match `is_complete`.
    pub fn shortfall(self, summary: &Summary, is_complete: bool) -> Option<String> {
        let cause = if is_complete {
            self.violation(summary)?
        } else {
            format!("the match was stopped after {}", counted(summary.games, "game"))
        };
        Some(format!("{self} is required, but {cause}"))
    }

    fn violation(self, Summary { bots, sprt, .. }: &Summary) -> Option<String> {
        match self {
            Self::H1 => match sprt.as_ref().and_then(|sprt| sprt.verdict) {
                Some(Conclusion::Decided(Decision::H1)) => None,
                Some(Conclusion::Decided(Decision::H0)) => Some("H0 was accepted".to_owned()),
                _ => Some("the test has not decided".to_owned()),
            },
            Self::NoForfeits => bots.iter().find(|bot| bot.forfeits > 0 || bot.left_out.is_some()).map(|bot| {
                let what = match bot.forfeits {
                    0 => "was left out".to_owned(),
                    count => format!("forfeited {}", counted(count, "game")),
                };
                format!("{} {what}", shown(&bot.name))
            }),
            Self::Score(least) => {
                let (bot, tally) = (bots.first()?, bots.first()?.tally);
                // One division, so that a score of exactly `least` is not rounded below it.
                let score = (50 * (2 * tally.wins + tally.draws)) as f64 / tally.games() as f64;
                let what = bot.score.map_or("played no game".to_owned(), |_| format!("scored {}", percent(bot.score)));
                (bot.score.is_none() || score < least).then(|| format!("{} {what}", shown(&bot.name)))
            }
        }
    }
}
