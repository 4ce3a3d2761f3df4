//! Positions put to a bot, outside any game.

use super::Arena;
use super::bot::{BotCache, BotInstance};
use super::error::{ArenaError, BotError};
use super::schedule::bot_seed;
use crate::engine::game::{Forfeit, Game};
use crate::engine::protocol::bots::Message;
use crate::tools::record::Info;

pub struct Probe<'a> {
    pub arena: &'a Arena<'a>,
    /// Its place among the arena's bots.
    pub bot: usize,
    pub seed: u64,
}

pub struct Probed {
    pub answer: Result<usize, Forfeit>,
    pub info: Option<Info>,
    /// How many of its moves were refused.
    pub refused: u32,
    /// If the arena keeps logs.
    pub log: Option<String>,
}

impl Probe<'_> {
    /// Asks for the bot's move after `moves`, which are question number `index`.
    pub fn ask(&self, cache: &mut BotCache<'_>, index: usize, moves: &[usize]) -> Result<Probed, ArenaError> {
        let mut game = Game::from_moves(self.arena.rules, moves.iter().copied())?;
        let (bot, mut info) = (cache.one(self.bot), None);
        let answer = BotError::split(self.pose(bot, index, &mut game))?.map(|said| {
            info = said;
            game.moves()[moves.len()]
        });
        bot.transcript.take_output_tail();
        Ok(Probed { answer, info, refused: bot.take_usage().refused, log: bot.transcript.take_log() })
    }

    /// The position comes as a game of its own, which gets no `end`, as it has no result.
    fn pose(&self, bot: &mut BotInstance<'_>, index: usize, game: &mut Game) -> Result<Option<Info>, BotError> {
        bot.start()?;
        let you = game.side_to_move();
        bot.notify(Message::Start { rules: game.rules(), you, seed: bot_seed(self.seed, index as u64, you) });
        let mut time = bot.full_time();
        bot.take_turn(game, &mut time).map(|(_, info)| info)
    }
}
