//! The Elo difference between two bots.

use serde::Serialize;

use super::{Results, Z_95, chance_above_zero};

/// An Elo figure with its 95% interval. What the games put no limit on is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rating {
    pub elo: Option<f64>,
    #[serde(rename = "elo_low")]
    pub low: Option<f64>,
    #[serde(rename = "elo_high")]
    pub high: Option<f64>,
}

impl Rating {
    pub fn fixed(elo: f64) -> Self {
        Self { elo: Some(elo), ..Self::default() }
    }

    /// The same difference, as the other bot has it.
    #[must_use]
    pub fn reversed(self) -> Self {
        let [elo, low, high] = [self.elo, self.high, self.low].map(|figure| figure.map(|elo| -elo));
        Self { elo, low, high }
    }

    #[must_use]
    pub fn plus(self, offset: f64) -> Self {
        let [elo, low, high] = [self.elo, self.low, self.high].map(|figure| figure.map(|elo| elo + offset));
        Self { elo, low, high }
    }

    pub fn error(&self) -> Option<f64> {
        Some((self.high? - self.low?) / 2.0)
    }
}

pub(super) fn elo_of(score: f64) -> Option<f64> {
    (score > 0.0 && score < 1.0).then(|| 400.0 * (score / (1.0 - score)).log10())
}

pub(super) fn score_of(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// How much stronger the bot with these results is, and the likelihood that it is stronger at all.
pub fn rate(results: &Results) -> Option<(Rating, f64)> {
    let (games, samples) = (Some(results.games()).filter(|&games| games > 0.0)?, results.samples());
    let score = results.points() / games;
    let error = results.variance_around(score).sqrt() / games;
    // If all samples are alike, that is no proof that the next would be. With 95% confidence, at
    // least this share of all samples is like them, and the rest may go either way.
    let alike = 0.05_f64.powf(1.0 / samples);
    let (low, high, superiority) = if error > 0.0 {
        // When one bot wins nearly every game, the normal interval would claim more than winning all does.
        let (low, high) = ((score - Z_95 * error).min(alike), (score + Z_95 * error).max(1.0 - alike));
        (low, high, chance_above_zero(score - 0.5, error))
    } else {
        let lean = if score == 0.5 { 0.0 } else { (score - 0.5).signum() };
        (score * alike, 1.0 - (1.0 - score) * alike, 0.5 + lean * (0.5 - 0.5_f64.powf(samples + 1.0)))
    };
    Some((Rating { elo: elo_of(score), low: elo_of(low), high: elo_of(high) }, superiority))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn figures(results: Results) -> String {
        let (rating, superiority) = rate(&results).unwrap();
        format!("{:.2} {:.2} {:.2}", rating.elo.unwrap(), rating.error().unwrap(), 100.0 * superiority)
    }

    /// The expected figures are those of fastchess's tests.
    #[test]
    fn reference_figures() {
        assert_eq!(figures(Results { singles: [96.0, 111.0, 136.0], ..Results::default() }), "40.70 30.43 99.60");
        assert_eq!(
            figures(Results { pairs: [332.0, 433.0, 498.0, 333.0, 334.0], ..Results::default() }),
            "-8.64 10.33 5.05"
        );
    }

    #[test]
    fn a_sweep_has_one_bound_and_all_draws_still_have_an_interval() {
        let sweep = Results { pairs: [0.0, 0.0, 0.0, 0.0, 50.0], ..Results::default() };
        let [won, lost] = [sweep, sweep.reversed()].map(|results| rate(&results).unwrap().0);
        assert_eq!((won.elo, won.low.map(f64::round), won.high), (None, Some(484.0), None));
        assert_eq!((lost.elo, lost.low, lost.high.map(f64::round)), (None, None, Some(-484.0)));
        assert_eq!(figures(Results { pairs: [0.0, 0.0, 50.0, 0.0, 0.0], ..Results::default() }), "0.00 20.23 50.00");
        assert!(rate(&Results { pairs: [0.0, 0.0, 1.0, 0.0, 49.0], ..sweep }).unwrap().0.low <= won.low);
        assert_eq!(rate(&Results::default()), None);
    }
}
