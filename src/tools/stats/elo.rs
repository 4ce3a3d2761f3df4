//! The Elo difference between two bots.

use serde::Serialize;

use super::{Results, Z_95, bisect, chance_above_zero};

/// A claim of strength must survive this many more lost samples. Without them, a few games cover the truth too seldom.
const IMAGINED_LOSSES: f64 = 0.6;
/// How many standard deviations the normal approximation may be off, from this many samples on.
const TOLERANCE: f64 = 0.07;
const MANY_SAMPLES: f64 = 300.0;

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

/// How much stronger the bot with these results is, and the likelihood that it is stronger at all. Both come from
/// one test, so the interval leaves out 0 exactly when the likelihood is beyond 2.5% or 97.5%.
pub fn rate(results: &Results) -> Option<(Rating, f64)> {
    let score = results.points() / Some(results.games()).filter(|&games| games > 0.0)?;
    let [ours, theirs] = [*results, results.reversed()];
    let superiority = chance_above_zero(sigmas_above(&ours, 0.5) - sigmas_above(&theirs, 0.5), 1.0);
    let (low, high) = (least_score(&ours), 1.0 - least_score(&theirs));
    Some((Rating { elo: elo_of(score), low: elo_of(low), high: elo_of(high) }, superiority))
}

/// The lower end of the 95% interval of the true score.
pub(super) fn least_score(results: &Results) -> f64 {
    if results.points() == 0.0 {
        return 0.0;
    }
    bisect(0.0, 1.0, 36, |score| sigmas_above(results, score) > Z_95)
}

/// How firmly `results` show that the true score is above `score`, in standard deviations. It is the normal
/// approximation, which other arenas print too, as far as that agrees with the likelihood ratio.
fn sigmas_above(results: &Results, score: f64) -> f64 {
    let surplus = results.points() - score * results.games();
    if surplus <= 0.0 {
        return 0.0;
    }
    let normal = surplus / results.variance_around(results.points() / results.games()).sqrt();
    let tolerance = TOLERANCE * (results.samples() / MANY_SAMPLES).min(1.0).powi(2);
    let ratio = root_of_likelihood_ratio(results, score);
    normal.clamp(ratio - tolerance, ratio + tolerance)
}

/// By empirical likelihood (Owen). It rises with every result, which a mean over its standard error does not.
fn root_of_likelihood_ratio(results: &Results, score: f64) -> f64 {
    let games_lost = if results.pairs == [0.0; 5] { 1.0 } else { 2.0 };
    let kinds = results.kinds().chain([(IMAGINED_LOSSES, games_lost, 0.0)]).filter(|&(count, ..)| count > 0.0);
    let surpluses = Vec::from_iter(kinds.map(|(count, games, points)| (count, points - score * games)));
    let sum = |term: &dyn Fn(f64) -> f64| surpluses.iter().map(|&(count, surplus)| count * term(surplus)).sum::<f64>();
    if sum(&|surplus| surplus) <= 0.0 {
        return 0.0;
    }
    // The ratio is flat at its maximum, so a rough place is enough.
    let lambda =
        bisect(0.0, 1.0 / (score * games_lost), 30, |lambda| sum(&|surplus| surplus / (1.0 + lambda * surplus)) > 0.0);
    (2.0 * sum(&|surplus| (lambda * surplus).ln_1p())).max(0.0).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::search::Rng;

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
        assert_eq!((won.elo, won.low.map(f64::round), won.high), (None, Some(452.0), None));
        assert_eq!((lost.elo, lost.low, lost.high.map(f64::round)), (None, None, Some(-452.0)));
        assert_eq!(figures(Results { pairs: [0.0, 0.0, 50.0, 0.0, 0.0], ..Results::default() }), "0.00 23.97 50.00");
        assert_eq!(rate(&Results::default()), None);
    }

    /// Every result of `count` pairs.
    fn all_results(count: usize) -> impl Iterator<Item = [usize; 5]> {
        let digit = move |number: usize, place: u32| number / (count + 1).pow(place) % (count + 1);
        let all = (0..(count + 1).pow(5)).map(move |number| [0, 1, 2, 3, 4].map(|place| digit(number, place)));
        all.filter(move |pairs| pairs.iter().sum::<usize>() == count)
    }

    fn rated(pairs: [usize; 5]) -> (Rating, f64) {
        rate(&Results { pairs: pairs.map(|count| count as f64), ..Results::default() }).unwrap()
    }

    #[test]
    fn the_likelihood_agrees_with_the_interval_and_rises_with_every_result() {
        let mut rng = Rng::new(0);
        let large = std::iter::repeat_with(|| {
            [(); 5].map(|()| {
                let most = [1, 4, 15, 80, 900][rng.below(5)];
                rng.below(most)
            })
        });
        for pairs in (1..=9).flat_map(all_results).chain(large.filter(|pairs| *pairs != [0; 5]).take(2000)) {
            let (rating, superiority) = rated(pairs);
            assert_eq!(rating.low.is_some_and(|low| low > 0.0), superiority > 0.975, "{pairs:?}");
            assert_eq!(rating.high.is_some_and(|high| high < 0.0), superiority < 0.025, "{pairs:?}");
            for worse in (0..4).filter(|&worse| pairs[worse] > 0) {
                let mut better = pairs;
                (better[worse], better[worse + 1]) = (pairs[worse] - 1, pairs[worse + 1] + 1);
                assert!(rated(better).1 >= superiority, "{pairs:?} {better:?}");
            }
        }
    }

    /// By summing over every result, for independent games and for pairs that are won or lost whole.
    #[test]
    fn a_few_pairs_cover_any_true_score_at_least_93_times_in_100() {
        let factorial = |number: usize| (1..=number).product::<usize>() as f64;
        for count in 2..=10 {
            let results = Vec::from_iter(all_results(count).map(|pairs| (pairs, rated(pairs).0)));
            let mut least = 1.0_f64;
            for score in (50..100).map(|percent| f64::from(percent) / 100.0) {
                let of_games = [0.0, 0.1, 0.5, 0.9].map(|draw| {
                    let (win, loss) = (score - draw / 2.0, 1.0 - score - draw / 2.0);
                    [loss * loss, 2.0 * loss * draw, draw * draw + 2.0 * win * loss, 2.0 * win * draw, win * win]
                });
                let all = of_games.into_iter().chain([[1.0 - score, 0.0, 0.0, 0.0, score]]);
                for chances in all.filter(|chances| chances.iter().all(|&chance| chance >= 0.0)) {
                    let elo = elo_of(score).unwrap();
                    let covering = results.iter().filter(|(_, rating)| {
                        rating.low.is_none_or(|low| low <= elo) && rating.high.is_none_or(|high| elo <= high)
                    });
                    let chance = |pairs: &[usize; 5]| {
                        let of_kind = |kind: usize| chances[kind].powi(pairs[kind] as i32) / factorial(pairs[kind]);
                        factorial(count) * (0..5).map(of_kind).product::<f64>()
                    };
                    least = least.min(covering.map(|(pairs, _)| chance(pairs)).sum());
                }
            }
            println!("{count} pairs: at least {least:.3}");
            assert!(least >= 0.93);
        }
    }
}
