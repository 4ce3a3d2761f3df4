/// McNemar's exact test: the chance that so many changes, each as likely to go one way as the other, would be at least
/// this uneven in either direction.
pub fn paired_p_value(gains: usize, losses: usize) -> f64 {
    let changes = gains + losses;
    // The binomial coefficients are halved as they grow, so that they stay in range and small ones stay exact.
    let (mut ways, mut sum, mut halvings) = (1.0, 0.0, 0);
    for count in 0..=gains.min(losses) {
        sum += ways;
        ways = ways * (changes - count) as f64 / (count + 1) as f64;
        while ways > 1.0 {
            (ways, sum, halvings) = (ways / 2.0, sum / 2.0, halvings + 1);
        }
    }
    libm::ldexp(sum, halvings + 1 - changes as i32).min(1.0)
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
