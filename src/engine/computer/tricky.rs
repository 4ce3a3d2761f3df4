//! The level `tricky`: of the moves that keep the outcome, one that the other side is likeliest to answer wrongly.

use super::oracle::Unproved;
use super::{Oracle, PositionSearch, Wdl, alphabeta, heuristics};
use crate::engine::game::Game;
use crate::engine::search::{Rng, Score, SearchLimits, Window, win_at};

/// An opponent is taken to find any win of up to this many moves, and to avoid any loss of up to the second.
const WINS_SEEN: usize = 9;
const LOSSES_SEEN: usize = 6;
/// A win that is further off than this may be put off by a move of each side, so that games differ.
const FAR_WIN: usize = 16;
/// Each move's worth gets a random bonus of up to this many hundredths.
const NOISE: usize = 8;

pub struct Tricky<'a> {
    pub oracle: &'a Oracle,
    pub threads: usize,
    pub limits: &'a SearchLimits,
    pub rng: &'a mut Rng,
    /// The best move so far that is proved to keep the outcome.
    pub best: Option<usize>,
}

impl<'a> Tricky<'a> {
    /// Improves on `best` until it is done or the limits are reached.
    pub fn choose(&mut self, game: &Game) -> Result<(), Unproved> {
        let mut search = self.search_at(game);
        let mut moves = heuristics::moves_from_centre(game);
        let wdl = Wdl::of_position(&mut search).ok_or(Unproved::LimitReached)?;
        let mut keeps = |number: usize| wdl.is_kept_by(&mut search, number).ok_or(Unproved::LimitReached);
        if wdl == Wdl::Win {
            self.rng.shuffle(&mut moves);
            return self.win_briskly(game, &moves);
        }
        let (mut most, mut chosen) = (f64::MIN, None);
        for number in moves {
            if wdl == Wdl::Loss || keeps(number)? {
                self.best = self.best.or((wdl == Wdl::Draw).then_some(number));
                let gain = self.expected_gain(&after(game, number), wdl.reversed())?;
                if gain > most {
                    (most, chosen) = (gain, Some(number));
                }
                // A move that loses soon is played only if all do.
                self.best = chosen.filter(|_| most >= 0.0).or(self.best);
            }
        }
        self.best = chosen;
        Ok(())
    }

    fn win_briskly(&mut self, game: &Game, moves: &[usize]) -> Result<(), Unproved> {
        let mut search = self.search_at(game);
        let mut first_reaching = |search: &mut PositionSearch<'_>, target: Score| {
            for &number in moves {
                if search.score_of(number, Window::null(target))? == target {
                    self.best = Some(number);
                    break;
                }
            }
            Ok(())
        };
        if let Some(win) = game.turn().and_then(|mover| heuristics::winning_move(game, mover)) {
            self.best = Some(win);
            return Ok(());
        }
        first_reaching(&mut search, 1)?;
        let fastest = search.score(Window { floor: 1, ..Window::FULL })?;
        first_reaching(&mut search, if fastest < win_within(game, FAR_WIN) { (fastest - 1).max(1) } else { fastest })
    }

    /// What `game` is worth as a problem for the side to move, which has `wdl` in it: the points that it
    /// is expected to give away, or less than none if it has a quick win.
    fn expected_gain(&mut self, game: &Game, wdl: Wdl) -> Result<f64, Unproved> {
        let Some(mover) = game.turn() else { return Ok(0.0) };
        let mut search = self.search_at(game);
        let quick_win = win_within(game, WINS_SEEN);
        let score = if wdl == Wdl::Win { search.score(Window { floor: quick_win - 1, ..Window::FULL })? } else { 0 };
        let noise = self.rng.below(NOISE) as f64 / 100.0;
        if score >= quick_win {
            // The later the loss, and the fewer the moves that win at once, the better.
            let wins = |&number: &usize| {
                game.board().target(number).is_ok_and(|cell| game.board().completes_line(mover, cell))
            };
            return Ok(noise - f64::from(100 * score) - game.legal_moves().filter(wins).count() as f64);
        }
        // Any reply that does not lose soon may be played, but those of a plain search are likelier.
        let likely = [&alphabeta::MEDIUM, &alphabeta::HARD]
            .map(|level| alphabeta::choose(game, level, self.rng, self.limits).number);
        let quick_loss = -win_within(game, LOSSES_SEEN);
        let (mut given_away, mut total) = (0.0, 0.0);
        for reply in game.legal_moves() {
            if search.score_of(reply, Window::null(quick_loss + 1))? > quick_loss {
                let weight = (1 + 2 * likely.iter().filter(|&&chosen| chosen == Some(reply)).count()) as f64;
                let left = Wdl::of_move(&mut search, reply, wdl).ok_or(Unproved::LimitReached)?;
                (given_away, total) = (given_away + weight * (wdl as u8 - left as u8) as f64 / 2.0, total + weight);
            }
        }
        self.limits.check()?;
        Ok(noise + given_away / f64::max(total, 1.0))
    }

    fn search_at<'b>(&self, game: &'b Game) -> PositionSearch<'b>
    where
        'a: 'b,
    {
        self.oracle.search_at(game, self.threads, self.limits)
    }
}

/// The least score of a win that takes at most about `plies` more moves.
fn win_within(game: &Game, plies: usize) -> Score {
    win_at(game.rules().cell_count(), game.board().piece_count() + plies).max(1)
}

fn after(game: &Game, number: usize) -> Game {
    let mut next = game.clone();
    next.play(number).expect("only legal moves are tried");
    next
}
