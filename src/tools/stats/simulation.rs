//! Seeded simulations of matches whose true score is known, to measure how often the figures mislead.

use super::elo::{elo_of, score_of};
use super::{Anchor, Decision, Evidence, HeadToHead, Observation, Ranking, Results, Sprt, rate};
use crate::engine::search::Rng;
use crate::sample::sized;

/// Each kind of bots, and how often in 100 they play an opening's usual pair and not a fresh one.
const BOTS: [(&str, usize); 5] = [("deterministic", 100), ("mixed", 90), ("mixed", 60), ("mixed", 30), ("random", 0)];

struct Match {
    rng: Rng,
    score: f64,
    usual_in_100: usize,
    usual: Vec<Observation>,
    evidence: Evidence,
}

impl Match {
    fn new(seed: u64, elo: f64, usual_in_100: usize, openings: u64) -> Self {
        let mut this = Self {
            rng: Rng::new(seed),
            score: score_of(elo),
            usual_in_100,
            usual: Vec::new(),
            evidence: Evidence::default(),
        };
        this.usual = (0..openings).map(|opening| this.fresh_pair(opening)).collect();
        this
    }

    /// One game in ten is a draw.
    fn fresh_pair(&mut self, opening: u64) -> Observation {
        let mut game = || match f64::from(self.rng.draw()) / f64::from(u32::MAX) - self.score {
            ..-0.05 => 2,
            ..0.05 => 1,
            _ => 0,
        };
        let half_points = game() + game();
        Observation { opening, half_points, moves: u64::from(self.rng.draw()) << 32 | u64::from(self.rng.draw()) }
    }

    fn play_pair(&mut self) {
        let usual = self.usual[self.evidence.count() as usize % self.usual.len()];
        let pair = if self.rng.below(100) < self.usual_in_100 { usual } else { self.fresh_pair(usual.opening) };
        self.evidence.add(pair);
    }
}

#[test]
fn intervals_cover_the_true_elo_at_least_93_times_in_100() {
    const RUNS: u64 = 2000;
    for (kind, usual_in_100) in BOTS {
        for (openings, pairs) in
            [(2, 2), (5, 5), (2, 20), (7, 70), (49, 49), (49, 98), (49, 490), (238, 500)].into_iter().take(sized(5, 8))
        {
            let covers = |&seed: &u64| {
                let mut simulated = Match::new(seed, 60.0, usual_in_100, openings);
                (0..pairs).for_each(|_| simulated.play_pair());
                let (rating, _) =
                    rate(&Results { pairs: simulated.evidence.effective_pairs(), ..Results::default() }).unwrap();
                let elo = elo_of(simulated.score);
                rating.low <= elo && (rating.high.is_none() || elo <= rating.high)
            };
            let coverage = (0..RUNS).filter(covers).count() as f64 / RUNS as f64;
            println!("{kind} ({usual_in_100}), {pairs} pairs of {openings} openings: {coverage:.3}");
            assert!(coverage >= 0.93 && (openings < 49 || coverage < 0.99));
        }
    }
}

#[test]
fn intervals_among_four_bots_cover_the_true_elo_at_least_93_times_in_100() {
    const RUNS: u64 = 1000;
    for (spread, pairs) in
        [0.0, 60.0, 150.0].into_iter().flat_map(|spread| [2, 3, 5, 10, 30].map(|pairs| (spread, pairs)))
    {
        let truth = [0.0, 1.0, 2.0, 3.0].map(|place| place * spread);
        let covered = |seed: u64| {
            let pairings = [[0, 1], [0, 2], [0, 3], [1, 2], [1, 3], [2, 3]].map(|bots: [usize; 2]| {
                let seed = 16 * seed + (4 * bots[0] + bots[1]) as u64;
                let mut simulated = Match::new(seed, truth[bots[0]] - truth[bots[1]], 0, pairs);
                (0..pairs).for_each(|_| simulated.play_pair());
                HeadToHead {
                    bots,
                    results: Results { pairs: simulated.evidence.effective_pairs(), ..Results::default() },
                }
            });
            let ratings = Ranking::of(4, &pairings, &[Anchor { bot: 0, elo: 0.0 }]).unwrap().ratings;
            let covers = |&bot: &usize| {
                ratings[bot].low <= Some(truth[bot]) && ratings[bot].high.is_none_or(|high| truth[bot] <= high)
            };
            (1..4).filter(covers).count()
        };
        let coverage = (0..RUNS).map(covered).sum::<usize>() as f64 / (3 * RUNS) as f64;
        println!("four bots {spread} Elo apart, {pairs} pairs: {coverage:.3}");
        assert!(coverage >= 0.93);
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn the_sprt_errs_at_most_6_times_in_100() {
    const RUNS: u64 = 1000;
    let test = Sprt { elo0: 0.0, elo1: 80.0 };
    for (kind, usual_in_100) in BOTS {
        for openings in [49, 1120] {
            let errs = |&seed: &u64| {
                let (elo, wrong) = if seed % 2 == 0 { (test.elo0, Decision::H1) } else { (test.elo1, Decision::H0) };
                let mut simulated = Match::new(seed, elo, usual_in_100, openings);
                let mut decision = None;
                while decision.is_none() && !simulated.evidence.is_exhausted() && simulated.evidence.count() < 500 {
                    simulated.play_pair();
                    decision = Sprt::decide(test.llr(simulated.evidence.effective_pairs()));
                }
                decision == Some(wrong)
            };
            let errors = (0..RUNS).filter(errs).count() as f64 / RUNS as f64;
            println!("{kind} ({usual_in_100}), {openings} openings: {errors:.3}");
            assert!((0.001..=0.06).contains(&errors));
        }
    }
}
