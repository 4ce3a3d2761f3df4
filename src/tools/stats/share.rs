use serde::Serialize;

use super::Z_95;

/// A proportion from 0 to 1, with Wilson's 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Share {
    pub share: f64,
    pub low: f64,
    pub high: f64,
}

impl Share {
    pub fn of(part: usize, whole: usize) -> Option<Self> {
        let trials = (whole > 0).then_some(whole as f64)?;
        let (share, pull) = (part as f64 / trials, Z_95 * Z_95 / trials);
        let centre = (share + pull / 2.0) / (1.0 + pull);
        let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Some(Self { share, low: (centre - reach).clamp(0.0, share), high: (centre + reach).clamp(share, 1.0) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checked against `scipy.stats.binomtest(81, 263).proportion_ci(method="wilson")`.
    #[test]
    fn reference_figure() {
        let Share { low, high, .. } = Share::of(81, 263).unwrap();
        assert_eq!(format!("{low:.4} {high:.4}"), "0.2553 0.3662");
    }
}
