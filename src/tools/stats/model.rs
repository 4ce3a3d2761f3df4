//! Chooses the model for each bot's rating: against the second of two, or ranked among three or more.

use super::{Anchor, HeadToHead, Ranking, Rating, rate, rated_group};

pub struct Ratings {
    pub ranking: Ranking,
    /// The bots that have played, but that no chain of games joins to the rated ones.
    pub unconnected: Vec<usize>,
    /// Why there are none.
    pub obstacle: Option<&'static str>,
}

impl Ratings {
    /// Where the bots fall into groups that never met, those joined to an anchor are rated. Without an
    /// anchor, the largest group is if `is_pool`. A single match just has not got far enough.
    pub fn of(mut pairings: Vec<HeadToHead>, bot_count: usize, anchors: &[Anchor], is_pool: bool) -> Self {
        let mut played = Vec::from_iter(pairings.iter().flat_map(|pairing| pairing.bots));
        played.sort_unstable();
        played.dedup();
        let rated =
            rated_group(bot_count, &played, &pairings, &Vec::from_iter(anchors.iter().map(|anchor| anchor.bot)));
        pairings.retain(|pairing| rated.contains(&pairing.bots[0]));
        let ranked = match pairings.first() {
            None => Ok(unrated(bot_count)),
            Some(_) if rated != played && !is_pool && anchors.is_empty() => {
                Err("There are no ratings yet: no chain of games joins all the bots.")
            }
            Some(only) if bot_count == 2 && anchors.len() < 2 => Ok(compared(only, anchors.first())),
            Some(_) => Ranking::of(bot_count, &pairings, anchors)
                .ok_or("There are no ratings: the anchors are too far apart to fit these games."),
        };
        let (obstacle, mut ranking) = (ranked.as_ref().err().copied(), ranked.unwrap_or_else(|_| unrated(bot_count)));
        anchors.iter().for_each(|anchor| ranking.ratings[anchor.bot] = Rating::fixed(anchor.elo));
        played.retain(|&bot| obstacle.is_none() && ranking.ratings[bot] == Rating::default());
        Self { ranking, unconnected: played, obstacle }
    }
}

fn unrated(bot_count: usize) -> Ranking {
    let (ratings, over_next) = (vec![Rating::default(); bot_count], vec![None; bot_count]);
    Ranking { ratings, order: (0..bot_count).collect(), over_next, ..Ranking::default() }
}

fn compared(HeadToHead { results, .. }: &HeadToHead, anchor: Option<&Anchor>) -> Ranking {
    let Some((lead, _)) = rate(results) else { return unrated(2) };
    let ratings = match anchor {
        None => vec![lead, Rating::fixed(0.0)],
        Some(&Anchor { bot: 0, elo }) => vec![Rating::fixed(elo), lead.reversed().plus(elo)],
        Some(&Anchor { elo, .. }) => vec![lead.plus(elo), Rating::fixed(elo)],
    };
    let order = if 2.0 * results.points() < results.games() { vec![1, 0] } else { vec![0, 1] };
    Ranking { ratings, order, fitted: vec![1], ..unrated(2) }
}
