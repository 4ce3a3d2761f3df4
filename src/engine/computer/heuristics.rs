//! Moves that take no search.

use crate::engine::game::{Game, Player, Rules};
use crate::engine::search::Rng;

/// Out of this many times that `easy` ought to block, it does so once.
const EASY_BLOCKS_ONE_IN: usize = 2;

/// Sorts moves from the centre outwards, and then by number.
pub fn centre_order(rules: Rules, number: usize) -> (usize, usize) {
    let off_centre = |place: usize, length: usize| (2 * place).abs_diff(length - 1).pow(2);
    let cell = rules.cell_at(number);
    let down = if rules.has_gravity() { 0 } else { off_centre(cell.row, rules.rows()) };
    (off_centre(cell.column, rules.columns()) + down, number)
}

pub fn moves_from_centre(game: &Game) -> Vec<usize> {
    let mut moves: Vec<usize> = game.legal_moves().collect();
    moves.sort_by_cached_key(|&number| centre_order(game.rules(), number));
    moves
}

pub fn random(game: &Game, rng: &mut Rng) -> Option<usize> {
    game.legal_moves().nth(rng.below(game.legal_moves().count()))
}

/// A win in one, sometimes a block, and otherwise the more central of two random moves.
pub fn easy(game: &Game, rng: &mut Rng) -> Option<usize> {
    loose(game, rng.below(EASY_BLOCKS_ONE_IN) == 0, rng)
}

/// The same, with a needed block only if it `blocks`.
pub fn loose(game: &Game, blocks: bool, rng: &mut Rng) -> Option<usize> {
    let mover = game.turn()?;
    let two = [random(game, rng)?, random(game, rng)?];
    winning_move(game, mover)
        .or_else(|| winning_move(game, mover.opponent()).filter(|_| blocks))
        .or_else(|| most_central(game, two.into_iter()))
}

/// For when there is no time at all: a win in one, a block, or the centre.
pub fn fallback_move(game: &Game) -> Option<usize> {
    let mover = game.turn()?;
    let urgent = winning_move(game, mover).or_else(|| winning_move(game, mover.opponent()));
    urgent.or_else(|| most_central(game, game.legal_moves()))
}

/// A move that would give `player` a line, whoever's turn it is.
pub fn winning_move(game: &Game, player: Player) -> Option<usize> {
    let board = game.board();
    let wins = |&number: &usize| board.target(number).is_ok_and(|cell| board.completes_line(player, cell));
    most_central(game, (0..game.rules().move_count()).filter(wins))
}

fn most_central(game: &Game, moves: impl Iterator<Item = usize>) -> Option<usize> {
    moves.min_by_key(|&number| centre_order(game.rules(), number))
}

/// The moves that do not win.
pub fn quiet_moves(game: &Game) -> Vec<usize> {
    let (board, mover) = (game.board(), game.side_to_move());
    game.legal_moves()
        .filter(|&number| board.target(number).is_ok_and(|cell| !board.completes_line(mover, cell)))
        .collect()
}

/// A game of `length` random moves that do not win. Stored matches rely on which one a stream gives.
pub fn quiet_game(rules: Rules, length: usize, rng: &mut Rng) -> Option<Game> {
    let mut game = Game::new(rules);
    for _ in 0..length {
        game.play(rng.pick(&quiet_moves(&game))?).ok()?;
    }
    Some(game)
}

/// What a level has chosen. It has no move only if the game is over.
pub struct Pick {
    pub number: Option<usize>,
    /// Whether the time limit ended its search.
    pub was_cut_short: bool,
}

impl From<Option<usize>> for Pick {
    fn from(number: Option<usize>) -> Self {
        Self { number, was_cut_short: false }
    }
}
