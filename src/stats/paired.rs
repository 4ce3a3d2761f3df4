/// McNemar's exact test: the chance that so many changes, each as likely to go one way as the other, would be at least
/// this uneven in either direction.
pub fn paired_p_value(gains: usize, losses: usize) -> f64 {
    let changes = (gains + losses) as f64;
    let log_factorial = |count: f64| libm::lgamma(count + 1.0);
    let chance = |count: f64| {
        (log_factorial(changes)
            - log_factorial(count)
            - log_factorial(changes - count)
            - changes * std::f64::consts::LN_2)
            .exp()
    };
    if gains.abs_diff(losses) <= 1 {
        1.0
    } else {
        2.0 * (0..=gains.min(losses)).map(|count| chance(count as f64)).sum::<f64>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checked against sums of binomial coefficients in whole numbers.
    #[test]
    fn reference_figures() {
        let figures = [(14, 0), (27, 14), (14, 27), (0, 0), (3, 4), (5100, 4900)]
            .map(|(gains, losses)| format!("{:.6}", paired_p_value(gains, losses)));
        assert_eq!(figures, ["0.000122", "0.059584", "0.059584", "1.000000", "1.000000", "0.046586"]);
    }
}
