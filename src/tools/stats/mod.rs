//! Ratings and tests of significance, as pure functions. No result is ever NaN or infinite.

mod elo;
mod evidence;
mod fit;
mod graph;
mod matrix;
mod model;
mod paired;
mod ranking;
mod results;
mod share;
#[cfg(test)]
mod simulation;
mod sprt;
mod unpaired;

pub use elo::{Rating, rate};
pub use evidence::{Evidence, Observation};
use fit::Fit;
pub use fit::{Anchor, HeadToHead};
pub use model::Ratings;
pub use paired::paired_p_value;
pub use ranking::{Ranking, rated_group};
pub use results::Results;
pub use share::Share;
pub use sprt::{Decision, Sprt};
pub use unpaired::UnpairedEvidence;

/// The half-width of a 95% interval, in standard errors.
const Z_95: f64 = 1.959_963_984_540_054;

/// The probability that a normal variable with this mean and standard error is above zero.
fn chance_above_zero(mean: f64, error: f64) -> f64 {
    0.5 * libm::erfc(-mean / error / std::f64::consts::SQRT_2)
}

/// The point between `low` and `high` up to which `holds` is true. It is never `high` itself.
fn bisect(mut low: f64, mut high: f64, steps: u32, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..steps {
        let middle = f64::midpoint(low, high);
        if holds(middle) { low = middle } else { high = middle }
    }
    f64::midpoint(low, high)
}
