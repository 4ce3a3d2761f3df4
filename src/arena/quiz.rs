//! One position put to a bot, outside any game.

use super::Arena;
use super::contestant::Contestant;
use super::corner::Corner;
use super::lapse::{Halt, Lapse};
use super::schedule::bot_seed;
use crate::game::Game;
use crate::protocol::bots::{Message, TimeLeft};
use crate::record::Forfeit;

/// The move of the arena's first bot after `moves`. `number` tells the question from the others of its seed.
pub fn ask_about(
    (arena, corner): (&Arena<'_>, &mut Corner<'_>),
    moves: &[usize],
    (seed, number): (u64, u64),
) -> Result<Result<usize, Forfeit>, Halt> {
    let mut game =
        Game::from_moves(arena.rules, moves.iter().copied()).map_err(|error| Halt::Host(error.to_string()))?;
    let bot = corner.one(0);
    let answered = Lapse::sift(pose(arena, bot, &mut game, (seed, number)))?;
    bot.transcript.take_last_words();
    Ok(answered.map(|()| game.moves()[moves.len()]))
}

/// The position comes as a game of its own, which gets no `end`, as it has no result.
fn pose(arena: &Arena<'_>, bot: &mut Contestant<'_>, game: &mut Game, (seed, number): (u64, u64)) -> Result<(), Lapse> {
    bot.wake()?;
    let you = game.last_mover().opponent();
    bot.tell(Message::Start { rules: arena.rules, you, seed: bot_seed(seed, number, you) });
    bot.take_turn(game, &mut TimeLeft::from_millis(arena.clock.move_ms, arena.clock.bank_ms)).map(drop)
}
