//! Every move of a game, judged.

use std::time::Duration;

use serde::Serialize;

use super::cache::PositionCache;
use super::{Judge, LostPosition, MissedWin, Ply, Wdl};
use crate::game::{Game, Player, Rules};
use crate::search::SearchLimits;

/// Once a position cannot be proved, earlier ones get the time divided by this. They are usually
/// harder, so only a short forced line is worth looking for.
const QUICK_SEARCH_DIVISOR: u32 = 100;
/// The same in gomoku, where an earlier position may well have a forced win.
const GOMOKU_DIVISOR: u32 = 25;
/// The same for a re-search, before a move is said to miss a win, or to avoid a loss.
const RE_SEARCH_DIVISOR: u32 = 3;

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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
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
    /// Only for a game that was won on the board.
    pub lost_from: Option<LostPosition>,
    pub missed_wins: Vec<MissedWin>,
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
        let mut review = Review { wdls: vec![None; moves.len() + 1], ..Review::default() };
        let Ok(mut game) = Game::from_moves(self.rules, moves.iter().copied()) else { return review };
        let (ended_on_the_board, winner) = (game.turn().is_none(), game.status().winner());
        let mut limit = self.limit;
        let mut after: Option<Wdl> = None;
        for ply in (opening..=moves.len()).rev() {
            // A move that wins shows that the position was won.
            let before = after.filter(|&after| after == Wdl::Win).or_else(|| self.wdl(&game, limit));
            if let (Some(&number), Some(Wdl::Win)) = (moves.get(ply), before) {
                after = after.or_else(|| self.re_search(&game, number, &mut review));
                let line = || self.judge.forced_line(&game, game.side_to_move(), self.limit);
                let line = (after != before).then(line).filter(|line| !line.is_empty());
                review.missed_wins.extend(line.map(|line| MissedWin { ply: Ply(ply), number, line }));
            }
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
                limit = self.limit / if self.rules.is_gomoku() { GOMOKU_DIVISOR } else { QUICK_SEARCH_DIVISOR };
            }
            after = before.map(Wdl::reversed);
            review.wdls[ply] = if Player::after(ply) == Player::One { before } else { after };
            // This fails only on the empty board, where the loop ends.
            let _ = game.undo(1);
        }
        review.mistakes.reverse();
        review.chances.reverse();
        review.unknown.reverse();
        review.missed_wins.reverse();
        review.lost_from = winner.and_then(|winner| self.lost_position(moves, opening, winner, &review.wdls));
        let last = review.mistakes.last().map(|mistake| mistake.ply);
        review.deciding = last.filter(|&ply| ended_on_the_board && review.unknown.last() < Some(&ply));
        review
    }

    /// Whether the move `number` keeps the win after all. If so, the reply to it was made in a lost position.
    fn re_search(&self, game: &Game, number: usize, review: &mut Review) -> Option<Wdl> {
        let (limits, next) = (SearchLimits::of_time(self.limit / RE_SEARCH_DIVISOR), game.moves().len() + 1);
        let keeps =
            !self.rules.has_gravity() && Wdl::Win.is_kept_by(&mut self.judge.search_at(game, &limits), number)?;
        keeps.then(|| {
            review.wdls[next] = Some(won_by(game.side_to_move()));
            review.unknown.pop_if(|ply| ply.0 == next);
            Wdl::Win
        })
    }

    fn lost_position(
        &self,
        moves: &[usize],
        opening: usize,
        winner: Player,
        wdls: &[Option<Wdl>],
    ) -> Option<LostPosition> {
        let ply = (opening..=moves.len()).rev().take_while(|&ply| wdls[ply] == Some(won_by(winner))).last()?;
        let mut lost = LostPosition { ply: Ply(ply), line: Vec::new(), alternatives: Vec::new() };
        if !self.rules.has_gravity() && !self.rules.is_standard() {
            let mut game = Game::from_moves(self.rules, moves[..ply].iter().copied()).ok()?;
            lost.line = self.judge.forced_line(&game, winner, self.limit);
            if ply > opening && wdls[ply - 1].is_none() && game.undo(1).is_ok() {
                lost.alternatives = self.judge.unrefuted_moves(&game, self.limit / RE_SEARCH_DIVISOR);
                lost.alternatives.retain(|&number| number != moves[ply - 1]);
            }
        }
        Some(lost)
    }

    fn wdl(&self, game: &Game, limit: Duration) -> Option<Wdl> {
        self.wdls.get_or_find(game, || {
            let wdl = self.judge.wdl(game, &SearchLimits::of_time(limit));
            (wdl, wdl.is_some() || limit == self.limit)
        })
    }

    /// Whether some move is proved to worsen `wdl`. Quick searches come first, as most bad moves lose soon.
    fn can_spoil(&self, game: &Game, wdl: Wdl, limit: Duration) -> bool {
        if self.rules.is_gomoku() {
            return self.judge.faces_a_threat(game, limit);
        }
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
        if self.rules.is_gomoku() && wdl == Wdl::Win {
            let mut best = self.judge.forcing_moves(game);
            best.retain(|&number| keeps(number, &SearchLimits::of_time(self.limit / QUICK_SEARCH_DIVISOR)));
            best.sort_unstable();
            return best;
        }
        let quick = limit / (QUICK_SEARCH_DIVISOR * self.rules.move_count() as u32);
        let (mut best, rest): (Vec<usize>, Vec<usize>) =
            game.legal_moves().partition(|&number| keeps(number, &SearchLimits::of_time(quick)));
        let limits = SearchLimits::of_time(limit);
        best.extend(rest.into_iter().filter(|&number| keeps(number, &limits)));
        best.sort_unstable();
        best
    }
}

/// The outcome for bot 1.
fn won_by(winner: Player) -> Wdl {
    if winner == Player::One { Wdl::Win } else { Wdl::Loss }
}
