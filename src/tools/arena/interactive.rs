//! A bot that is asked one move at a time, in games that may be left or taken back.

use super::bot::BotInstance;
use super::error::{ArenaError, BotError};
use super::schedule::bot_seed;
use super::{Arena, StartFailures};
use crate::engine::game::{Forfeit, Game, Player};
use crate::engine::protocol::bots::Message;
use crate::tools::record::{Info, PlayedGame};

pub struct InteractiveBot<'a> {
    pub arena: &'a Arena<'a>,
    /// Its place among the arena's bots.
    place: usize,
    bot: BotInstance<'a>,
    seed: u64,
    starts: u64,
    /// The game as the bot last left it, if it is in one.
    known: Option<(Player, Vec<usize>)>,
}

impl<'a> InteractiveBot<'a> {
    /// Its first turn starts its process.
    pub fn new(arena: &'a Arena<'a>, place: usize, seed: u64) -> Self {
        Self { arena, place, bot: BotInstance::new(arena, &arena.bots[place]), seed, starts: 0, known: None }
    }

    /// The arena's first bot, running.
    pub fn start<E: From<ArenaError> + From<StartFailures>>(arena: &'a Arena<'a>, seed: u64) -> Result<Self, E> {
        let mut bot = Self::new(arena, 0, seed);
        StartFailures(vec![(bot.name().to_owned(), bot.launch()?.err())]).require_none()?;
        Ok(bot)
    }

    pub fn launch(&mut self) -> Result<Result<(), Forfeit>, ArenaError> {
        BotError::split(self.bot.start())
    }

    /// The lines since the last call, if the arena keeps logs. Output from before it is not blamed for a later failure.
    pub fn take_log(&mut self) -> Option<String> {
        self.bot.transcript.take_output_tail();
        self.bot.transcript.take_log()
    }

    pub fn name(&self) -> &str {
        &self.arena.bots[self.place].name
    }

    /// Has the bot move in `game`. A game that does not go on from its last move is a new one to it.
    pub fn take_turn(&mut self, game: &mut Game) -> Result<Result<Option<Info>, Forfeit>, ArenaError> {
        let you = game.side_to_move();
        let begun = if self.goes_on_in(game) { Ok(()) } else { self.begin(game) };
        self.known = None;
        let mut time = self.bot.full_time();
        let turn = begun.and_then(|()| self.bot.take_turn(game, &mut time));
        BotError::split(turn.map(|(_, info)| {
            self.known = Some((you, game.moves().to_vec()));
            info
        }))
    }

    /// Whether `game` is the one that it last moved in, one move later.
    pub fn goes_on_in(&self, game: &Game) -> bool {
        let before = game.moves().split_last().map(|(_, before)| before);
        self.known.as_ref().is_some_and(|(side, known)| *side == game.side_to_move() && before == Some(known))
    }

    /// Ends its process. Its next turn starts another.
    pub fn restart(&mut self) {
        (self.bot, self.known) = (BotInstance::new(self.arena, &self.arena.bots[self.place]), None);
    }

    fn begin(&mut self, game: &Game) -> Result<(), BotError> {
        let you = game.side_to_move();
        self.bot.start()?;
        self.bot.notify(Message::Start { rules: game.rules(), you, seed: bot_seed(self.seed, self.starts, you) });
        self.starts += 1;
        Ok(())
    }

    pub fn end(&mut self, game: &Game, played: &PlayedGame) {
        if let Some((you, _)) = self.known.take() {
            self.bot.notify(Message::End { game, you, winner: played.winner, reason: played.reason.name() });
        }
        self.bot.transcript.take_output_tail();
    }
}
