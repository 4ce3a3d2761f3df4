//! Draws the questions for gomoku from games.

use super::Holdout;
use super::positions::play_plausibly;
use crate::engine::computer::Computer;
use crate::engine::game::Game;
use crate::engine::review::{Policy, Question, TacticalSearch, Value};
use crate::engine::search::Rng;

const SHORT_WIN_ONE_IN: usize = 2;
const MAX_PLIES: usize = 80;

/// Up to one short win, one threat and one win by a quiet move, from a game of `medium` with some random moves.
pub(super) fn questions_from_a_game(policy: &Policy, mut rng: Rng) -> Vec<Question> {
    let (mut game, mut computer) = (Game::new(policy.rules), Computer::new());
    computer.seed(rng.draw().into());
    play_plausibly(&mut game, MAX_PLIES, &mut computer, &mut rng, &policy.stop);
    let mut lengths = Vec::from_iter(0..game.moves().len());
    rng.shuffle(&mut lengths);
    let start_of = |&length: &usize| Game::from_moves(game.rules(), game.moves()[..length].iter().copied()).ok();
    let positions = || lengths.iter().filter_map(start_of).filter(|game| Holdout::Hashed.holds(game));
    let win = |game: Game| {
        let tactics = TacticalSearch::new(&game, policy)?;
        tactics.win_to_find().ok()?.filter(|_| tactics.can_miss())
    };
    let threat = |game: Game| {
        let tactics = TacticalSearch::new(&game, policy)?;
        let question = tactics.threat_to_meet().filter(|question| question.value == Value::Open)?;
        (matches!(tactics.win_to_find(), Ok(None)) && !tactics.is_lost()).then_some(question)
    };
    let quiet_win = |game: Game| TacticalSearch::new(&game, policy)?.quiet_win();
    // Short wins are by far the most common.
    let win = (rng.below(SHORT_WIN_ONE_IN) == 0).then(|| positions().find_map(win)).flatten();
    [win, positions().find_map(threat), positions().find_map(quiet_win)].into_iter().flatten().collect()
}
