//! Each bot's rating: against the second of two, or fitted among three or more.

use crate::record::Scoreboard;
use crate::stats::{Anchor, Fit, HeadToHead, Rating, joined_to, rate};

pub struct Ratings {
    pub of_bots: Vec<Rating>,
    /// The bots from the strongest down.
    pub order: Vec<usize>,
    /// For each of three or more bots, the likelihood that it is stronger than the next in `order`.
    pub over_next: Vec<Option<f64>>,
    /// The bots that have played, but that no chain of games joins to the rated ones.
    pub unconnected: Vec<usize>,
    pub caveat: Option<&'static str>,
}

impl Ratings {
    /// Where the bots fall into groups that never met, those joined to an anchor are rated. Without an
    /// anchor, the largest group is if `is_pool`. A single match just has not got far enough.
    pub fn of(scoreboard: &Scoreboard, bot_count: usize, anchors: &[Anchor], is_pool: bool) -> Self {
        let mut pairings: Vec<HeadToHead> =
            scoreboard.pairings.iter().map(|(&bots, totals)| HeadToHead { bots, results: totals.results() }).collect();
        let mut ratings = Self {
            of_bots: vec![Rating::default(); bot_count],
            order: (0..bot_count).collect(),
            over_next: vec![None; bot_count],
            unconnected: Vec::new(),
            caveat: None,
        };
        if is_pool || !anchors.is_empty() {
            let rated = rated_group(bot_count, &pairings, anchors);
            let has_played = |&bot: &usize| pairings.iter().any(|pairing| pairing.bots.contains(&bot));
            ratings.unconnected = (0..bot_count).filter(|bot| !rated.contains(bot)).filter(has_played).collect();
            pairings.retain(|pairing| rated.contains(&pairing.bots[0]));
        }
        match pairings.first() {
            None => {}
            Some(only) if bot_count == 2 && anchors.len() < 2 => ratings.compare(only, anchors.first()),
            Some(_) => ratings.fit(&pairings, anchors),
        }
        // As they were given, without the rounding of the fit.
        anchors.iter().for_each(|anchor| ratings.of_bots[anchor.bot] = Rating::fixed(anchor.elo));
        ratings
    }

    fn compare(&mut self, pairing: &HeadToHead, anchor: Option<&Anchor>) {
        let Some((lead, superiority)) = rate(&pairing.results) else { return };
        self.of_bots = match anchor {
            None => vec![lead, Rating::fixed(0.0)],
            Some(&Anchor { bot: 0, elo }) => vec![Rating::fixed(elo), lead.reversed().plus(elo)],
            Some(&Anchor { elo, .. }) => vec![lead.plus(elo), Rating::fixed(elo)],
        };
        if superiority < 0.5 {
            self.order.reverse();
        }
    }

    fn fit(&mut self, pairings: &[HeadToHead], anchors: &[Anchor]) {
        let Some(fit) = Fit::new(self.order.len(), pairings, anchors) else {
            self.caveat = Some(match anchors {
                [] => "There are no ratings yet: no chain of games joins all the bots.",
                _ => "There are no ratings: the anchors are too far apart to fit these games.",
            });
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

fn rated_group(bot_count: usize, pairings: &[HeadToHead], anchors: &[Anchor]) -> Vec<usize> {
    if !anchors.is_empty() {
        return joined_to(&Vec::from_iter(anchors.iter().map(|anchor| anchor.bot)), pairings);
    }
    let (mut largest, mut is_seen) = (Vec::new(), vec![false; bot_count]);
    while let Some(bot) = is_seen.iter().position(|is_seen| !is_seen) {
        let group = joined_to(&[bot], pairings);
        group.iter().for_each(|&member| is_seen[member] = true);
        if group.len() > largest.len() {
            largest = group;
        }
    }
    largest
}
