//! Who has met whom, and who took points from whom.

use super::HeadToHead;

/// For each bot, the bots that an edge leads to.
pub struct Graph(Vec<Vec<usize>>);

impl Graph {
    /// Both ways between bots that have met.
    pub fn of_games<'a>(size: usize, pairings: impl IntoIterator<Item = &'a HeadToHead>) -> Self {
        Self::new(size, pairings, |pairing, _| pairing.results.games() > 0.0)
    }

    /// To the bots that each took a point from, and to those that took a point from it.
    pub fn of_points(size: usize, pairings: &[HeadToHead]) -> [Self; 2] {
        [0, 1].map(|way| Self::new(size, pairings, |pairing, side| pairing.results_of(side ^ way).points() > 0.0))
    }

    fn new<'a>(
        size: usize,
        pairings: impl IntoIterator<Item = &'a HeadToHead>,
        leads: impl Fn(&HeadToHead, usize) -> bool,
    ) -> Self {
        let mut edges = vec![Vec::new(); size];
        for (pairing, side) in pairings.into_iter().flat_map(|pairing| [(pairing, 0), (pairing, 1)]) {
            edges[pairing.bots[side]].extend(leads(pairing, side).then_some(pairing.bots[1 - side]));
        }
        Self(edges)
    }

    /// For each bot, whether a path leads to it from one of `starts`.
    pub fn reach(&self, starts: &[usize]) -> Vec<bool> {
        let (mut is_reached, mut open) = (vec![false; self.0.len()], starts.to_vec());
        while let Some(bot) = open.pop() {
            if !std::mem::replace(&mut is_reached[bot], true) {
                open.extend(&self.0[bot]);
            }
        }
        is_reached
    }
}

/// The strongly connected components of `bots`, the largest first. `back` has the edges of `forth` reversed.
pub fn components([forth, back]: [&Graph; 2], bots: impl IntoIterator<Item = usize>) -> Vec<Vec<usize>> {
    let (mut groups, mut is_placed) = (Vec::new(), vec![false; forth.0.len()]);
    for bot in bots {
        if !is_placed[bot] {
            let (ahead, behind) = (forth.reach(&[bot]), back.reach(&[bot]));
            let group = Vec::from_iter((0..ahead.len()).filter(|&other| ahead[other] && behind[other]));
            group.iter().for_each(|&member| is_placed[member] = true);
            groups.push(group);
        }
    }
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    groups
}
