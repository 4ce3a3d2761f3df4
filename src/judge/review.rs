//! Every move of a game, judged.

use std::time::Duration;

use serde::Serialize;

use super::cache::PositionCache;
use super::{Judge, Ply, Wdl};
use crate::game::{Game, Player, Rules};
use crate::search::SearchLimits;

/// Once a position cannot be proved, earlier ones get the time divided by this. They are usually
/// harder, so only a short forced line is worth looking for.
const QUICK_SEARCH_DIVISOR: u32 = 100;

/// A move that worsens the outcome for the side that plays it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Mistake {
    pub ply: Ply,
    #[serde(rename = "move")]
    pub number: usize,
    /// The moves that are proved to keep the outcome.
    pub best: Vec<usize>,
    pub before: Wdl,
    pub after: Wdl,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Review {
    /// For bot 1, after each number of moves from none to all. Those within the opening are not sought.
    pub wdls: Vec<Option<Wdl>>,
    pub mistakes: Vec<Mistake>,
    /// The plies that were judged, and at which some move would have been a mistake.
    pub chances: Vec<Ply>,
    /// The plies that could not be judged.
    pub unknown: Vec<Ply>,
    /// The ply of the mistake that gave the game its result: the last one, if the game ended on the
    /// board and every later move is known to be sound.
    pub deciding: Option<Ply>,
}

pub struct Reviewer {
    judge: Judge,
    rules: Rules,
    /// For each position.
    limit: Duration,
    wdls: PositionCache<Option<Wdl>>,
    best_moves: PositionCache<Vec<usize>>,
    chances: PositionCache<bool>,
}

impl Reviewer {
    pub fn new(judge: Judge, rules: Rules, limit: Duration) -> Self {
        Self {
            judge,
            rules,
            limit,
            wdls: PositionCache::new(),
            best_moves: PositionCache::new(),
            chances: PositionCache::new(),
        }
    }

    /// Judges the legal `moves` after the first `opening` of them. It goes from the end to the
    /// start, so that each proof finds the later ones in the table.
    pub fn review(&self, moves: &[usize], opening: usize) -> Review {
        let mut review = Review {
            wdls: vec![None; moves.len() + 1],
            mistakes: Vec::new(),
            chances: Vec::new(),
            unknown: Vec::new(),
            deciding: None,
        };
        let Ok(mut game) = Game::from_moves(self.rules, moves.iter().copied()) else { return review };
        let ended_on_the_board = game.turn().is_none();
        let mut limit = self.limit;
        let mut after: Option<Wdl> = None;
        for ply in (opening..=moves.len()).rev() {
            // A move that wins shows that the position was won.
            let before = after.filter(|&after| after == Wdl::Win).or_else(|| self.wdl(&game, limit));
            match (moves.get(ply), before, after) {
                (None, ..) | (_, Some(Wdl::Loss), _) => {}
                (Some(&number), Some(before), Some(after)) if after < before => {
                    let best = self
                        .best_moves
                        .get_or_find(&game, || (self.keeping(&game, before, limit), limit == self.limit));
                    review.mistakes.push(Mistake { ply: Ply(ply), number, best, before, after });
                    review.chances.push(Ply(ply));
                }
                (_, Some(before), Some(_)) => {
                    let is_chance =
                        self.chances.get_or_find(&game, || (self.can_spoil(&game, before, limit), limit == self.limit));
                    review.chances.extend(is_chance.then_some(Ply(ply)));
                }
                _ => review.unknown.push(Ply(ply)),
            }
            if before.is_none() {
                limit = self.limit / QUICK_SEARCH_DIVISOR;
            }
            after = before.map(Wdl::reversed);
            review.wdls[ply] = if Player::after(ply) == Player::One { before } else { after };
            // This fails only on the empty board, where the loop ends.
            let _ = game.undo(1);
        }
        review.mistakes.reverse();
        review.chances.reverse();
        review.unknown.reverse();
        let last = review.mistakes.last().map(|mistake| mistake.ply);
        review.deciding = last.filter(|&ply| ended_on_the_board && review.unknown.last() < Some(&ply));
        review
    }

    fn wdl(&self, game: &Game, limit: Duration) -> Option<Wdl> {
        self.wdls.get_or_find(game, || {
            let wdl = self.judge.wdl(game, &SearchLimits::of_time(limit));
            (wdl, wdl.is_some() || limit == self.limit)
        })
    }

    /// Whether some move is proved to worsen `wdl`. Quick searches come first, as most bad moves lose soon.
    fn can_spoil(&self, game: &Game, wdl: Wdl, limit: Duration) -> bool {
        let spoils = |number: usize, limits: &SearchLimits| {
            wdl.is_kept_by(&mut self.judge.search_at(game, limits), number) == Some(false)
        };
        let limits = SearchLimits::of_time(limit);
        let quick = limit / (QUICK_SEARCH_DIVISOR * self.rules.move_count() as u32);
        game.legal_moves().any(|number| spoils(number, &SearchLimits::of_time(quick)))
            || game.legal_moves().any(|number| spoils(number, &limits))
    }

    /// The moves that keep `wdl`. Each gets a quick search first, so that a hard one cannot use up
    /// the time before an easy one is seen.
    fn keeping(&self, game: &Game, wdl: Wdl, limit: Duration) -> Vec<usize> {
        let keeps = |number: usize, limits: &SearchLimits| {
            wdl.is_kept_by(&mut self.judge.search_at(game, limits), number) == Some(true)
        };
        let quick = limit / (QUICK_SEARCH_DIVISOR * self.rules.move_count() as u32);
        let (mut best, rest): (Vec<usize>, Vec<usize>) =
            game.legal_moves().partition(|&number| keeps(number, &SearchLimits::of_time(quick)));
        let limits = SearchLimits::of_time(limit);
        best.extend(rest.into_iter().filter(|&number| keeps(number, &limits)));
        best.sort_unstable();
        best
    }
}
