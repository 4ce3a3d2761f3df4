//! Positions put to a bot, outside any game.

use super::Arena;
use super::contestant::Contestant;
use super::corner::Corner;
use super::lapse::{Halt, Lapse};
use super::schedule::bot_seed;
use crate::game::Game;
use crate::protocol::bots::Message;
use crate::record::Forfeit;

/// It questions the arena's first bot.
pub struct Quiz<'a> {
    pub arena: &'a Arena<'a>,
    pub seed: u64,
}

impl Quiz<'_> {
    /// The bot's move after `moves`, which are question number `place`.
    pub fn ask(&self, corner: &mut Corner<'_>, place: usize, moves: &[usize]) -> Result<Result<usize, Forfeit>, Halt> {
        let mut game = Game::from_moves(self.arena.rules, moves.iter().copied())?;
        let bot = corner.one(0);
        let answered = Lapse::sift(self.pose(bot, place, &mut game))?;
        bot.transcript.take_last_words();
        Ok(answered.map(|()| game.moves()[moves.len()]))
    }

    /// The position comes as a game of its own, which gets no `end`, as it has no result.
    fn pose(&self, bot: &mut Contestant<'_>, place: usize, game: &mut Game) -> Result<(), Lapse> {
        bot.wake()?;
        let you = game.side_to_move();
        bot.tell(Message::Start { rules: game.rules(), you, seed: bot_seed(self.seed, place as u64, you) });
        bot.take_turn(game, &mut self.arena.full_time()).map(drop)
    }
}
