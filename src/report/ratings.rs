//! Each bot's rating: against the second of two, or fitted among three or more.

use crate::record::Scoreboard;
use crate::stats::{Fit, HeadToHead, Rating, rate};

pub struct Ratings {
    pub of_bots: Vec<Rating>,
    /// The bots from the strongest down.
    pub order: Vec<usize>,
    /// For each of three or more bots, the likelihood that it is stronger than the next in `order`.
    pub over_next: Vec<Option<f64>>,
    pub caveat: Option<&'static str>,
}

impl Ratings {
    pub fn of(scoreboard: &Scoreboard, bot_count: usize) -> Self {
        let pairings: Vec<HeadToHead> =
            scoreboard.pairings.iter().map(|(&bots, totals)| HeadToHead { bots, results: totals.results() }).collect();
        let mut ratings = Self {
            of_bots: vec![Rating::default(); bot_count],
            order: (0..bot_count).collect(),
            over_next: vec![None; bot_count],
            caveat: None,
        };
        match pairings.first() {
            None => {}
            Some(only) if bot_count == 2 => ratings.compare(only),
            Some(_) => ratings.fit(&pairings),
        }
        ratings
    }

    fn compare(&mut self, pairing: &HeadToHead) {
        let Some((rating, superiority)) = rate(&pairing.results) else { return };
        self.of_bots = vec![rating, Rating { elo: Some(0.0), ..Rating::default() }];
        if superiority < 0.5 {
            self.order.reverse();
        }
    }

    fn fit(&mut self, pairings: &[HeadToHead]) {
        let Some(fit) = Fit::new(self.order.len(), pairings) else {
            self.caveat = Some("There are no ratings yet: no chain of games joins all the bots.");
            return;
        };
        self.of_bots = self.order.iter().map(|&bot| fit.rating(bot)).collect();
        // Rounded, so that equal bots keep the order of the arguments.
        self.order
            .sort_by_key(|&bot| std::cmp::Reverse(self.of_bots[bot].elo.map(|elo| (elo * 1000.0).round() as i64)));
        for neighbours in self.order.windows(2) {
            self.over_next[neighbours[0]] = fit.superiority(neighbours[0], neighbours[1]);
        }
        self.caveat = fit.is_padded.then_some(
            "Some bots took no point from those above them, so the true gaps may be far wider. \
             To rate them at all, each pairing counts one more game, as a draw.",
        );
    }
}
