//! The sequential probability ratio test, on pairs of games.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::bisect;
use super::elo::score_of;

/// The chance of each kind of wrong decision.
const RISK: f64 = 0.05;
/// Stands for a result that has not come up, which must not be taken as impossible.
const UNSEEN: f64 = 0.001;
const MAX_ELO: f64 = 2000.0;

/// Whether the first bot is ahead by at most `elo0`, or by at least `elo1`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "[f64; 2]", into = "[f64; 2]")]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Decision {
    H0,
    H1,
}

#[derive(Debug, thiserror::Error)]
pub enum BoundsError {
    #[error("write two numbers with a comma between, as in 0,20")]
    Syntax,
    #[error("ELO0 must be below ELO1, and both from -{MAX_ELO} to {MAX_ELO}")]
    Range,
}

impl Sprt {
    /// The test ends when the log-likelihood ratio is this far from zero.
    pub fn bound() -> f64 {
        ((1.0 - RISK) / RISK).ln()
    }

    pub fn decide(llr: f64) -> Option<Decision> {
        (llr.abs() >= Self::bound()).then_some(if llr > 0.0 { Decision::H1 } else { Decision::H0 })
    }

    /// The generalised log-likelihood ratio, for the pentanomial counts of pairs with 0 to 2 points.
    pub fn llr(self, pairs: [f64; 5]) -> f64 {
        if pairs == [0.0; 5] {
            return 0.0;
        }
        let counts = pairs.map(|count| count.max(UNSEEN));
        log_likelihood(counts, score_of(self.elo1)) - log_likelihood(counts, score_of(self.elo0))
    }
}

/// Of the likeliest distribution with this mean score, less a term that is the same for every score.
///
/// That distribution divides each observed share by 1 + λ·(its score − the mean), for the one λ
/// that makes the mean come out.
fn log_likelihood(counts: [f64; 5], mean: f64) -> f64 {
    let sum = |term: &dyn Fn(f64) -> f64| (0..5).map(|i| counts[i] * term(i as f64 / 4.0 - mean)).sum::<f64>();
    let is_too_low = |lambda: f64| sum(&|offset| offset / (1.0 + lambda * offset)) > 0.0;
    let lambda = bisect(-1.0 / (1.0 - mean), 1.0 / mean, f64::MANTISSA_DIGITS - 5, is_too_low);
    -sum(&|offset| (lambda * offset).ln_1p())
}

impl TryFrom<[f64; 2]> for Sprt {
    type Error = BoundsError;

    fn try_from([elo0, elo1]: [f64; 2]) -> Result<Self, BoundsError> {
        if -MAX_ELO <= elo0 && elo0 < elo1 && elo1 <= MAX_ELO {
            return Ok(Self { elo0, elo1 });
        }
        Err(BoundsError::Range)
    }
}

impl From<Sprt> for [f64; 2] {
    fn from(test: Sprt) -> Self {
        [test.elo0, test.elo1]
    }
}

impl FromStr for Sprt {
    type Err = BoundsError;

    fn from_str(text: &str) -> Result<Self, BoundsError> {
        match text.split_once(',').map(|(first, second)| (first.trim().parse(), second.trim().parse())) {
            Some((Ok(elo0), Ok(elo1))) => Self::try_from([elo0, elo1]),
            _ => Err(BoundsError::Syntax),
        }
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{},{}", self.elo0, self.elo1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn llr(bounds: &str, pairs: [u64; 5]) -> f64 {
        bounds.parse::<Sprt>().unwrap().llr(pairs.map(|count| count as f64))
    }

    /// The expected figure is that of fastchess's tests.
    #[test]
    fn reference_figure() {
        assert_eq!(format!("{:.2}", llr("0.5,2.5", [223, 9863, 21279, 10037, 246])), "-3.07");
    }

    #[test]
    fn one_sided_results_are_finite_and_decided() {
        for (bounds, pairs, decision) in [
            ("0,5", [0, 0, 0, 0, 1], None),
            ("0,5", [0, 0, 0, 0, 300], Some(Decision::H1)),
            ("0,5", [0, 0, 300, 0, 0], Some(Decision::H0)),
            ("-1500,-500", [144, 3, 1, 0, 0], Some(Decision::H1)),
            ("-1500,-500", [148, 0, 0, 0, 0], Some(Decision::H0)),
            ("-2000,2000", [0, 0, 0, 0, 1_000_000_000], Some(Decision::H1)),
        ] {
            assert!(llr(bounds, pairs).is_finite());
            assert_eq!(Sprt::decide(llr(bounds, pairs)), decision, "{bounds} {pairs:?}");
        }
    }
}
