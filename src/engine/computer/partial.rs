//! An analysis that proves the cheap moves first, so that it is of use whenever it is stopped.

use std::time::Duration;

use super::{Oracle, Wdl, heuristics};
use crate::engine::game::{Game, Outcome};
use crate::engine::search::{SearchLimits, Window, outcome_of};

/// Each move gets this long in the first round, and `GROWTH` times as long in each later one.
const FIRST_SLICE: Duration = Duration::from_micros(500);
const GROWTH: u32 = 3;

/// What is proved of a move. Who wins is proved long before the length of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proved {
    Weakly(Wdl),
    Exactly(Outcome),
}

/// How much of a position is to be proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    /// Only who wins, which is much quicker.
    Weak,
    Exact,
}

impl Proved {
    pub fn wdl(self) -> Wdl {
        match self {
            Self::Weakly(wdl) => wdl,
            Self::Exactly(Outcome::Win(_)) => Wdl::Win,
            Self::Exactly(Outcome::Draw) => Wdl::Draw,
            Self::Exactly(Outcome::Loss(_)) => Wdl::Loss,
        }
    }

    pub fn plies(self) -> Option<usize> {
        if let Self::Exactly(outcome) = self { outcome.plies() } else { None }
    }
}

/// Gives `take` each move whenever more is proved of it, and returns whether all is.
pub fn analyze(
    oracle: &Oracle,
    game: &Game,
    threads: usize,
    limits: &SearchLimits,
    strength: Strength,
    take: &mut dyn FnMut(usize, Proved),
) -> bool {
    let is_weak = strength == Strength::Weak;
    let (quiet, mut open) = (heuristics::quiet_moves(game), Vec::new());
    for number in heuristics::moves_from_centre(game) {
        match quiet.contains(&number) {
            true => open.push((number, None)),
            false => take(number, if is_weak { Proved::Weakly(Wdl::Win) } else { Proved::Exactly(Outcome::Win(1)) }),
        }
    }
    let mut slice = FIRST_SLICE;
    // The first round is always begun, as a search that is stopped at once still answers from the book.
    while !open.is_empty() && (slice == FIRST_SLICE || limits.check().is_ok()) {
        let is_last = open.len() == 1;
        let mut go_on = |number: usize, known: &mut Option<Wdl>| {
            let share = limits.within(if is_last { Duration::MAX } else { slice });
            let mut search = oracle.search_at(game, threads, &share);
            if known.is_none() {
                *known = Wdl::of_move(&mut search, number, Wdl::Win);
                take(number, Proved::Weakly((*known)?));
            }
            let window = match (*known)? {
                _ if is_weak => return Some(()),
                Wdl::Win => Window { floor: 1, ..Window::FULL },
                Wdl::Draw => {
                    take(number, Proved::Exactly(Outcome::Draw));
                    return Some(());
                }
                Wdl::Loss => Window { ceiling: -1, ..Window::FULL },
            };
            take(number, Proved::Exactly(outcome_of(search.score_of(number, window).ok()?, game.board())));
            Some(())
        };
        open.retain_mut(|(number, known)| {
            (limits.check().is_err() && !game.rules().is_standard()) || go_on(*number, known).is_none()
        });
        slice = slice.saturating_mul(GROWTH);
    }
    open.is_empty()
}
