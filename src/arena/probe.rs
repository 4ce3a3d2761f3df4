//! Positions put to a bot, outside any game.

use super::Arena;
use super::bot::{BotCache, BotInstance};
use super::error::{ArenaError, BotError};
use super::schedule::bot_seed;
use crate::game::Game;
use crate::protocol::bots::Message;
use crate::record::{Forfeit, Usage};

/// It asks the arena's first bot.
pub struct Probe<'a> {
    pub arena: &'a Arena<'a>,
    pub seed: u64,
}

impl Probe<'_> {
    /// The bot's move after `moves`, which are question number `index`, and what it has used for that.
    pub fn ask(
        &self,
        cache: &mut BotCache<'_>,
        index: usize,
        moves: &[usize],
    ) -> Result<(Result<usize, Forfeit>, Usage), ArenaError> {
        let mut game = Game::from_moves(self.arena.rules, moves.iter().copied())?;
        let bot = cache.one(0);
        let answered = BotError::split(self.pose(bot, index, &mut game))?;
        bot.transcript.take_output_tail();
        Ok((answered.map(|()| game.moves()[moves.len()]), bot.take_usage()))
    }

    /// The position comes as a game of its own, which gets no `end`, as it has no result.
    fn pose(&self, bot: &mut BotInstance<'_>, index: usize, game: &mut Game) -> Result<(), BotError> {
        bot.start()?;
        let you = game.side_to_move();
        bot.notify(Message::Start { rules: game.rules(), you, seed: bot_seed(self.seed, index as u64, you) });
        bot.take_turn(game, &mut self.arena.full_time()).map(drop)
    }
}
