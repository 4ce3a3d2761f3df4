//! How much independent evidence the pairs of one pairing hold, when openings are used more than once.
//! The sums do not depend on the order in which the pairs come.
//!
//! The pairs from one opening count as follows.
//!
//! - If they are always the same, move for move: once.
//! - If they are mostly copies of one pair: as that pair once, and each other pair.
//! - If they are alike in their results: over a tenth are copies, or the results depend on the opening (significant at
//!   1%): by the variance between the openings (a cluster-robust estimate).
//! - If they are none of these: fully.

use foldhash::HashMap;

/// Replays are taken as chance while they are at most one in this many of the repeats.
pub(super) const CHANCE_REPLAYS: u64 = 10;
/// The 99% quantile of the normal distribution.
const Z_99: f64 = 2.326;
/// This many repeats must have been seen before more are judged useless.
const LEAST_REPEATS: u64 = 20;
/// More pairs are useless once this many weigh as much as one.
const USELESS_EFFECT: f64 = 20.0;

/// A game or two, by digests of their moves.
#[derive(Clone, Copy)]
pub struct Observation {
    pub opening: u64,
    pub moves: u64,
    pub half_points: usize,
}

/// The pairs from one opening.
#[derive(Clone, Copy, Default)]
struct Cluster {
    size: u32,
    half_points: u32,
    /// How often its most common pair was played.
    most_common: u32,
}

#[derive(Clone, Default)]
pub struct Evidence {
    /// The pentanomial counts of all pairs, and of the first from each opening.
    pub pairs: [u64; 5],
    firsts: [u64; 5],
    /// Copies of each opening's most common pair, without the original.
    replays: u64,
    clusters: HashMap<u64, Cluster>,
    copies: HashMap<u64, u32>,
    /// The sums over the clusters of half points squared, half points times size, and size squared.
    moments: [u64; 3],
}

impl Cluster {
    fn moments(self) -> [u64; 3] {
        let (points, size) = (u64::from(self.half_points), u64::from(self.size));
        [points * points, points * size, size * size]
    }
}

impl Evidence {
    pub fn add(&mut self, pair: Observation) {
        let (cluster, copies) =
            (self.clusters.entry(pair.opening).or_default(), self.copies.entry(pair.moves).or_default());
        let before = *cluster;
        *copies += 1;
        cluster.size += 1;
        cluster.half_points += pair.half_points as u32;
        cluster.most_common = cluster.most_common.max(*copies);
        self.pairs[pair.half_points] += 1;
        self.firsts[pair.half_points] += u64::from(before.size == 0);
        self.replays += u64::from(before.size > 0 && cluster.most_common > before.most_common);
        (0..3).for_each(|place| self.moments[place] += cluster.moments()[place] - before.moments()[place]);
    }

    pub fn count(&self) -> u64 {
        self.pairs.iter().sum()
    }

    pub fn has_opening(&self, opening: u64) -> bool {
        self.clusters.contains_key(&opening)
    }

    /// Whether openings were used again, and always gave the same pair.
    pub fn is_deterministic(&self) -> bool {
        self.replays > 0 && self.replays == self.repeats()
    }

    /// The pentanomial counts of independent pairs that would hold as much evidence.
    pub fn effective_pairs(&self) -> [f64; 5] {
        let (counts, effect) =
            if self.is_deterministic() { (self.firsts, 1.0) } else { (self.pairs, self.design_effect()) };
        counts.map(|count| count as f64 / effect)
    }

    /// Whether more pairs from the same openings would add next to nothing.
    pub fn is_exhausted(&self) -> bool {
        self.repeats() >= LEAST_REPEATS && (self.is_deterministic() || self.design_effect() >= USELESS_EFFECT)
    }

    /// The pairs whose opening an earlier pair had too.
    pub(super) fn repeats(&self) -> u64 {
        self.count() - self.clusters.len() as u64
    }

    /// Kish's design effect: how many of these pairs weigh as much as one independent pair.
    fn design_effect(&self) -> f64 {
        let (count, repeats, freedom) = (self.count() as f64, self.repeats(), self.clusters.len() as f64 - 1.0);
        let of_replays = if 2 * self.replays > repeats { count / (count - self.replays as f64) } else { 1.0 };
        if repeats == 0 || freedom == 0.0 {
            return of_replays;
        }
        let sum = |term: &dyn Fn(f64) -> f64| {
            (0..5).map(|points| self.pairs[points] as f64 * term(points as f64)).sum::<f64>()
        };
        let mean = sum(&|points| points) / count;
        let [squares, products, sizes] = self.moments.map(|moment| moment as f64);
        // The cluster-robust variance of the total, over the variance that independent pairs would give.
        let clustered = (squares - 2.0 * mean * products + mean * mean * sizes) * (freedom + 1.0) / freedom;
        let independent = sum(&|points| (points - mean).powi(2));
        let of_openings = if independent > 0.0 { clustered / independent } else { 1.0 };
        // Without openings that matter, it is a chi-squared over its freedom. This is Wilson and Hilferty's quantile.
        let spread = 2.0 / (9.0 * freedom);
        let is_real =
            CHANCE_REPLAYS * self.replays > repeats || of_openings > (1.0 - spread + Z_99 * spread.sqrt()).powi(3);
        if is_real { of_replays.max(of_openings) } else { of_replays }
    }
}
