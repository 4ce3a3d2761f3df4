//! Ratings for several bots at once: the maximum-likelihood fit of the Bradley–Terry model.
//! Anchors fix its scale; without any, the mean is zero.

use std::collections::{BTreeMap, BTreeSet};

use super::graph::{Graph, components};
use super::matrix::Matrix;
use super::{Rating, Results, Z_95, chance_above_zero};

const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;
/// A pairing's points are taken to vary by at least this much, or as the model predicts if that is
/// less, so that a few like results do not pass for certainty.
const LEAST_VARIANCE: f64 = 1.0;

/// The results of one bot against another.
#[derive(Clone, Copy)]
pub struct HeadToHead {
    pub bots: [usize; 2],
    pub results: Results,
}

impl HeadToHead {
    /// As `bots[side]` has them.
    pub(super) fn results_of(&self, side: usize) -> Results {
        if side == 0 { self.results } else { self.results.reversed() }
    }
}

/// A bot whose rating is given.
#[derive(Clone, Copy, Debug)]
pub struct Anchor {
    pub bot: usize,
    pub elo: f64,
}

pub struct Fit {
    /// For each bot, its row below, if it has played.
    rows: Vec<Option<usize>>,
    strengths: Vec<f64>,
    covariance: Matrix,
    /// For each row, whether the games put a limit on its rating from below, and from above.
    limits: Vec<[bool; 2]>,
    /// The bots whose group took no point from another group, so that no finite ratings fit best. The two groups
    /// were then counted with one more game, a draw.
    pub padded: Vec<usize>,
}

impl Fit {
    /// Nothing unless chains of games join all the bots that have played, to each other or to the anchors.
    pub fn new(bot_count: usize, pairings: &[HeadToHead], anchors: &[Anchor]) -> Option<Self> {
        let (mut rows, mut numbers) = (vec![None; bot_count], 0..);
        let mut row_of = |bot: usize| *rows[bot].get_or_insert_with(|| numbers.next().unwrap_or_default());
        let played = pairings.iter().filter(|pairing| pairing.results.games() > 0.0);
        let mut pairings: Vec<HeadToHead> =
            played.map(|pairing| HeadToHead { bots: pairing.bots.map(&mut row_of), ..*pairing }).collect();

        let size = numbers.start;
        let anchors =
            Vec::from_iter(anchors.iter().filter_map(|anchor| Some(Anchor { bot: rows[anchor.bot]?, ..*anchor })));
        let anchored = Vec::from_iter(anchors.iter().map(|anchor| anchor.bot));
        let starts = if anchors.is_empty() { &[0][..] } else { &anchored };
        if size == 0 || Graph::of_games(size, &pairings).reach(starts).contains(&false) {
            return None;
        }
        let [beaten, beating] = Graph::of_points(size, &pairings);
        let groups = components([&beaten, &beating], 0..size);
        // A bot has an upper limit if the bots that fix the scale took points from it, directly or through others.
        let scale = if anchors.is_empty() { &groups[0] } else { &anchored };
        let [has_low, has_high] = [&beating, &beaten].map(|graph| graph.reach(scale));
        let limits = Vec::from_iter(
            (0..size).map(|row| [has_low[row], has_high[row]].map(|has| has && !anchored.contains(&row))),
        );
        let outplayed = pad(&mut pairings, &groups, |row| has_low[row] && has_high[row]);
        let padded = (0..bot_count).filter(|&bot| rows[bot].is_some_and(|row| outplayed.contains(&row))).collect();

        let strengths = maximise_likelihood(size, &pairings, &anchors)?;
        // The sandwich estimator uses the variance that the games showed, not the one that the model predicts.
        let mut observed = laplacian(&pairings, &strengths, 0.0, variance);
        anchors.iter().for_each(|anchor| observed.decouple(anchor.bot, 0.0));
        let covariance = information(&pairings, &strengths, &anchors).cholesky()?.sandwich(&observed);
        Some(Self { rows, strengths, covariance, limits, padded })
    }

    pub fn rating(&self, bot: usize) -> Rating {
        let Some(row) = self.rows[bot] else { return Rating::default() };
        let elo = ELO_PER_LOGIT * self.strengths[row];
        let error = ELO_PER_LOGIT * Z_95 * self.covariance[(row, row)].max(0.0).sqrt();
        let [has_low, has_high] = self.limits[row];
        Rating { elo: Some(elo), low: has_low.then_some(elo - error), high: has_high.then_some(elo + error) }
    }

    /// The likelihood that `bot` is stronger than `other`.
    pub fn superiority(&self, bot: usize, other: usize) -> Option<f64> {
        let (first, second) = (self.rows[bot]?, self.rows[other]?);
        let at = |row: usize, column: usize| self.covariance[(row, column)];
        let variance = at(first, first) + at(second, second) - 2.0 * at(first, second);
        (variance > 0.0).then(|| chance_above_zero(self.strengths[first] - self.strengths[second], variance.sqrt()))
    }
}

/// Spreads one drawn game over the pairings between each two `groups`, unless the ratings of both are limited anyway.
/// Returns the members of the groups that lost there.
fn pad(pairings: &mut [HeadToHead], groups: &[Vec<usize>], is_limited: impl Fn(usize) -> bool) -> BTreeSet<usize> {
    let group_of = BTreeMap::from_iter(
        groups.iter().enumerate().flat_map(|(group, rows)| rows.iter().map(move |&row| (row, group))),
    );
    let mut links = BTreeMap::<[usize; 2], Vec<&mut HeadToHead>>::new();
    for pairing in pairings.iter_mut().filter(|pairing| !pairing.bots.into_iter().all(&is_limited)) {
        let loser = usize::from(pairing.results.points() > 0.0);
        let link = [loser, 1 - loser].map(|side| group_of[&pairing.bots[side]]);
        if link[0] != link[1] {
            links.entry(link).or_default().push(pairing);
        }
    }
    for pairings in links.values_mut() {
        let games: f64 = pairings.iter().map(|pairing| pairing.results.games()).sum();
        pairings.iter_mut().for_each(|pairing| pairing.results.singles[1] += pairing.results.games() / games);
    }
    links.keys().flat_map(|[loser, _]| &groups[*loser]).copied().collect()
}

/// Newton's method, with steps kept short enough not to overshoot.
fn maximise_likelihood(size: usize, pairings: &[HeadToHead], anchors: &[Anchor]) -> Option<Vec<f64>> {
    let centre = anchors.iter().map(|anchor| anchor.elo).sum::<f64>() / anchors.len().max(1) as f64;
    let mut strengths = vec![centre / ELO_PER_LOGIT; size];
    anchors.iter().for_each(|anchor| strengths[anchor.bot] = anchor.elo / ELO_PER_LOGIT);
    for _ in 0..500 {
        let mut surplus = vec![0.0; size];
        for pairing in pairings {
            let points = pairing.results.points() - pairing.results.games() * expected_score(pairing, &strengths);
            surplus[pairing.bots[0]] += points;
            surplus[pairing.bots[1]] -= points;
        }
        anchors.iter().for_each(|anchor| surplus[anchor.bot] = 0.0);
        let step = information(pairings, &strengths, anchors).cholesky()?.solve(&surplus);
        let widest = pairings.iter().map(|pairing| (step[pairing.bots[0]] - step[pairing.bots[1]]).abs());
        let damping = widest.fold(1.0, f64::max);
        strengths.iter_mut().zip(&step).for_each(|(strength, step)| *strength += step / damping);
        if step.iter().all(|step| step.abs() < 1e-9) {
            break;
        }
    }
    strengths.iter().all(|strength| strength.is_finite()).then_some(strengths)
}

fn expected_score(pairing: &HeadToHead, strengths: &[f64]) -> f64 {
    1.0 / (1.0 + (strengths[pairing.bots[1]] - strengths[pairing.bots[0]]).exp())
}

/// The Fisher information. Only differences count in it, so without anchors an added constant fixes the mean.
fn information(pairings: &[HeadToHead], strengths: &[f64], anchors: &[Anchor]) -> Matrix {
    let mut matrix = laplacian(pairings, strengths, f64::from(anchors.is_empty()), predicted_variance);
    anchors.iter().for_each(|anchor| matrix.decouple(anchor.bot, 1.0));
    matrix
}

fn predicted_variance(pairing: &HeadToHead, score: f64) -> f64 {
    pairing.results.games() * score * (1.0 - score)
}

/// Of a pairing's points.
fn variance(pairing: &HeadToHead, score: f64) -> f64 {
    pairing.results.variance_around(score).max(predicted_variance(pairing, score).min(LEAST_VARIANCE))
}

fn laplacian(
    pairings: &[HeadToHead],
    strengths: &[f64],
    offset: f64,
    weigh: impl Fn(&HeadToHead, f64) -> f64,
) -> Matrix {
    let mut matrix = Matrix::filled(strengths.len(), offset);
    for pairing in pairings {
        let ([first, second], weight) = (pairing.bots, weigh(pairing, expected_score(pairing, strengths)));
        for (row, other) in [(first, second), (second, first)] {
            matrix[(row, row)] += weight;
            matrix[(row, other)] -= weight;
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::super::elo::score_of;
    use super::super::rate;
    use super::*;

    fn pairing(bots: [usize; 2], lost: u64, won: u64) -> HeadToHead {
        HeadToHead { bots, results: Results { singles: [lost as f64, 0.0, won as f64], ..Results::default() } }
    }

    #[test]
    fn it_finds_the_ratings_that_the_results_were_made_from() {
        let truth = [300.0, 50.0, -100.0, -250.0];
        let meet = |bots: [usize; 2]| {
            let won = (1e7 * score_of(truth[bots[0]] - truth[bots[1]])).round() as u64;
            pairing(bots, 10_000_000 - won, won)
        };
        let fit = Fit::new(5, &[[2, 3], [0, 1], [0, 2], [1, 3]].map(meet), &[]).unwrap();
        assert!((0..4).all(|bot| (fit.rating(bot).elo.unwrap() - truth[bot]).abs() < 0.01));
        assert_eq!((fit.rating(4), fit.padded), (Rating::default(), vec![]));
    }

    #[test]
    fn for_two_bots_it_agrees_with_the_direct_figures() {
        let results = Results { pairs: [332.0, 433.0, 498.0, 333.0, 334.0], ..Results::default() };
        let (fit, (direct, superiority)) =
            (Fit::new(2, &[HeadToHead { bots: [0, 1], results }], &[]).unwrap(), rate(&results).unwrap());
        assert!((2.0 * fit.rating(0).elo.unwrap() - direct.elo.unwrap()).abs() < 1e-6);
        assert!((2.0 * fit.rating(0).error().unwrap() - direct.error().unwrap()).abs() < 0.01);
        assert!((fit.superiority(0, 1).unwrap() - superiority).abs() < 1e-4);
    }

    #[test]
    fn a_group_that_took_no_point_is_bounded_on_one_side_and_strangers_are_not_rated() {
        let fit = Fit::new(4, &[pairing([0, 1], 5, 5), pairing([1, 2], 0, 100), pairing([2, 3], 5, 5)], &[]).unwrap();
        let bounds =
            [0, 2].map(|bot| [fit.rating(bot).low, fit.rating(bot).high].map(|end| end.is_some_and(f64::is_finite)));
        assert_eq!((bounds, fit.padded), ([[true, true], [false, true]], vec![2, 3]));
        assert!(Fit::new(4, &[pairing([0, 1], 1, 1), pairing([2, 3], 1, 1)], &[]).is_none());
    }

    #[test]
    fn an_anchor_shifts_the_scale_and_takes_no_share_of_the_error() {
        let pairings = [pairing([0, 1], 300, 700)];
        let (direct, _) = rate(&pairings[0].results).unwrap();
        let fit = Fit::new(2, &pairings, &[Anchor { bot: 1, elo: 1000.0 }]).unwrap();
        assert!((fit.rating(0).elo.unwrap() - 1000.0 - direct.elo.unwrap()).abs() < 1e-6);
        assert!((fit.rating(0).error().unwrap() - direct.error().unwrap()).abs() < 0.1);
        assert_eq!(fit.rating(1).error(), None);
    }

    #[test]
    fn an_anchor_that_lost_every_game_puts_no_upper_limit_on_the_others() {
        let pairings = [pairing([0, 1], 20, 0), pairing([0, 2], 20, 0), pairing([1, 2], 10, 10)];
        let rating = Fit::new(3, &pairings, &[Anchor { bot: 0, elo: 0.0 }]).unwrap().rating(1);
        assert!(rating.low > Some(0.0) && rating.high.is_none());
    }

    #[test]
    fn several_anchors_all_count() {
        let anchors = [Anchor { bot: 1, elo: 0.0 }, Anchor { bot: 2, elo: 200.0 }];
        let fit = Fit::new(3, &[pairing([0, 1], 50, 50), pairing([0, 2], 50, 50)], &anchors).unwrap();
        assert_eq!([0, 1, 2].map(|bot| fit.rating(bot).elo.unwrap().round()), [100.0, 0.0, 200.0]);
    }
}
