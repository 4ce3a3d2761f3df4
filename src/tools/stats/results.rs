use std::array::from_fn;

/// One bot's results against another.
///
/// The two games of a pair share an opening, so they count as one sample. A game whose other half was not
/// played is a sample of its own. Counts are fractions where repeats have been discounted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Results {
    /// The pentanomial counts: how many pairs gave 0, ½, 1, 1½ and 2 points.
    pub pairs: [f64; 5],
    /// How many lone games gave 0, ½ and 1 point.
    pub singles: [f64; 3],
}

impl Results {
    /// The same results, as the other bot has them.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.pairs.reverse();
        self.singles.reverse();
        self
    }

    #[must_use]
    pub fn plus(self, other: Self) -> Self {
        Self {
            pairs: from_fn(|kind| self.pairs[kind] + other.pairs[kind]),
            singles: from_fn(|kind| self.singles[kind] + other.singles[kind]),
        }
    }

    pub fn games(&self) -> f64 {
        self.kinds().map(|(count, games, _)| count * games).sum()
    }

    pub fn points(&self) -> f64 {
        self.kinds().map(|(count, _, points)| count * points).sum()
    }

    pub fn samples(&self) -> f64 {
        self.kinds().map(|(count, ..)| count).sum()
    }

    /// The variance of the total points, were the true score for a game `score`.
    pub(super) fn variance_around(&self, score: f64) -> f64 {
        self.kinds().map(|(count, games, points)| count * (points - score * games).powi(2)).sum()
    }

    /// For each kind of sample: how many there are, and the games and points in one.
    pub(super) fn kinds(&self) -> impl Iterator<Item = (f64, f64, f64)> {
        let kind = |games: f64| move |(halves, count): (usize, f64)| (count, games, halves as f64 / 2.0);
        self.pairs.into_iter().enumerate().map(kind(2.0)).chain(self.singles.into_iter().enumerate().map(kind(1.0)))
    }
}
