//! Every move of a game, judged.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::budget::{Budget, DEFAULT_NODES};
use super::cache::PositionCache;
use super::full_search;
use super::{Judge, LostPosition, MissedWin, Ply, Wdl};
use crate::computer::SearchError;
use crate::game::{Game, Player, Rules};
use crate::search::SearchLimits;

/// Once a position cannot be proved, earlier ones get the budget divided by this. They are usually
/// harder, so only a short forced line is worth looking for.
const QUICK_SEARCH_DIVISOR: u32 = 100;
/// The same in gomoku, where an earlier position may well have a forced win.
const GOMOKU_DIVISOR: u32 = 25;
/// The same for a re-search, before a move is said to miss a win, or to avoid a loss.
const RE_SEARCH_DIVISOR: u32 = 3;

/// For each game of gomoku.
const PRIVATE_MEGABYTES: usize = 16;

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
    limit: Budget,
    wdls: PositionCache<Option<Wdl>>,
    best_moves: PositionCache<Vec<usize>>,
    chances: PositionCache<bool>,
}

impl Reviewer {
    /// `time` is for each position.
    pub fn new(rules: Rules, megabytes: usize, time: Duration) -> Result<Self, SearchError> {
        Self::with_budget(rules, megabytes, Budget::of(rules, time))
    }

    fn with_budget(rules: Rules, megabytes: usize, limit: Budget) -> Result<Self, SearchError> {
        let (wdls, best_moves, chances) = (PositionCache::new(), PositionCache::new(), PositionCache::new());
        Ok(Self { judge: Judge::new(rules, megabytes)?, rules, limit, wdls, best_moves, chances })
    }

    /// Judges the legal `moves` after the first `opening` of them.
    pub fn review(&self, moves: &[usize], opening: usize) -> Result<Review, SearchError> {
        Ok(match self.limit {
            // What a number of nodes can prove must not depend on what other games have left in a table.
            Budget::Nodes(_) => {
                Self::with_budget(self.rules, PRIVATE_MEGABYTES, self.limit)?.judge_moves(moves, opening)
            }
            Budget::Time(_) => self.judge_moves(moves, opening),
        })
    }

    /// It goes from the end to the start, so that each proof finds the later ones in the table.
    fn judge_moves(&self, moves: &[usize], opening: usize) -> Review {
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
                review.missed_wins.extend(line.map(|line| MissedWin {
                    ply: Ply(ply),
                    number,
                    line,
                    proved: after.is_some(),
                }));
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
        let (limits, next) = ((self.limit / RE_SEARCH_DIVISOR).limits(), game.moves().len() + 1);
        let keeps = match self.limit {
            Budget::Nodes(nodes) => {
                let nodes = full_search::NODES.saturating_mul(nodes) / DEFAULT_NODES;
                full_search::wins_after(game, number, game.side_to_move(), nodes, &Arc::default())
            }
            Budget::Time(_) => {
                !self.rules.has_gravity() && Wdl::Win.is_kept_by(&mut self.judge.search_at(game, &limits), number)?
            }
        };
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
            // On an open board, no move can be proved not to lose.
            if !self.rules.is_gomoku() && ply > opening && wdls[ply - 1].is_none() && game.undo(1).is_ok() {
                lost.alternatives = self.judge.saving_moves(&game, self.limit / RE_SEARCH_DIVISOR);
            }
        }
        Some(lost)
    }

    fn wdl(&self, game: &Game, limit: Budget) -> Option<Wdl> {
        self.wdls.get_or_find(game, || {
            let wdl = self.judge.wdl(game, &limit.limits());
            (wdl, wdl.is_some() || limit == self.limit)
        })
    }

    /// Whether some move is proved to worsen `wdl`. Quick searches come first, as most bad moves lose soon.
    fn can_spoil(&self, game: &Game, wdl: Wdl, limit: Budget) -> bool {
        if self.rules.is_gomoku() {
            return self.judge.faces_a_threat(game, limit);
        }
        let spoils = |number: usize, limits: &SearchLimits| {
            wdl.is_kept_by(&mut self.judge.search_at(game, limits), number) == Some(false)
        };
        let limits = limit.limits();
        let quick = limit / (QUICK_SEARCH_DIVISOR * self.rules.move_count() as u32);
        game.legal_moves().any(|number| spoils(number, &quick.limits()))
            || game.legal_moves().any(|number| spoils(number, &limits))
    }

    /// The moves that keep `wdl`. Each gets a quick search first, so that a hard one cannot use up
    /// the time before an easy one is seen.
    fn keeping(&self, game: &Game, wdl: Wdl, limit: Budget) -> Vec<usize> {
        let keeps = |number: usize, limits: &SearchLimits| {
            wdl.is_kept_by(&mut self.judge.search_at(game, limits), number) == Some(true)
        };
        if self.rules.is_gomoku() && wdl == Wdl::Win {
            let mut best = self.judge.forcing_moves(game);
            best.retain(|&number| keeps(number, &(self.limit / QUICK_SEARCH_DIVISOR).limits()));
            best.sort_unstable();
            return best;
        }
        let quick = limit / (QUICK_SEARCH_DIVISOR * self.rules.move_count() as u32);
        let (mut best, rest): (Vec<usize>, Vec<usize>) =
            game.legal_moves().partition(|&number| keeps(number, &quick.limits()));
        let limits = limit.limits();
        best.extend(rest.into_iter().filter(|&number| keeps(number, &limits)));
        best.sort_unstable();
        best
    }
}

/// The outcome for bot 1.
fn won_by(winner: Player) -> Wdl {
    if winner == Player::One { Wdl::Win } else { Wdl::Loss }
}
