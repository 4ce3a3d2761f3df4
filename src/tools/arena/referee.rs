//! One game between two bots.

use std::time::Duration;

use super::bot::{BotCache, BotInstance};
use super::error::{ArenaError, BotError};
use super::schedule::bot_seed;
use super::{Arena, Openings};
use crate::engine::game::{Forfeit, Game, Player};
use crate::engine::protocol::bots::Message;
use crate::tools::record::{Info, PlayedGame, ScheduledGame};

pub struct Referee<'a> {
    pub arena: &'a Arena<'a>,
    pub seed: u64,
    pub openings: &'a Openings,
}

/// The side that has lost by forfeit, and why.
type Loser = (Player, Forfeit);

impl Referee<'_> {
    /// Plays the game, showing `watch` each position, and returns it with its bots' logs.
    pub fn play(
        &self,
        cache: &mut BotCache<'_>,
        scheduled: ScheduledGame,
        mut watch: impl FnMut(&Game),
    ) -> Result<(PlayedGame, [Option<String>; 2]), ArenaError> {
        let mut game = self.openings.game(self.arena.rules, scheduled.round)?;
        let (opening, mut micros, restarts) = (game.moves().len(), Vec::new(), cache.restarts);
        let (mut bots, mut infos) = (cache.pair(scheduled.bots), Vec::new());
        watch(&game);
        let failed_start = start(&mut bots)?;
        let has_started = failed_start.is_none();
        let forfeit = match failed_start {
            None => self.play_out(&mut bots, scheduled.index, &mut game, |game, (time, info)| {
                infos.push(info);
                micros.push(time.as_micros() as u64);
                watch(game);
            })?,
            failed_start => failed_start,
        };
        let mut played = PlayedGame::of(&game, scheduled.index, scheduled.bots, opening, &micros).with_infos(infos);
        if let Some((loser, forfeit)) = forfeit {
            played = played.forfeited_by(loser, forfeit);
        }
        let PlayedGame { winner, reason, .. } = played;
        let usage = Some(bots.each_mut().map(|bot| bot.take_usage()));
        let logs = Player::BOTH.map(|you| {
            let bot = &mut bots[you.index()];
            if has_started {
                bot.notify(Message::End { game: &game, you, winner, reason: reason.name() });
            }
            // Its output in this game does not explain a later forfeit.
            bot.transcript.take_output_tail();
            bot.transcript.take_log()
        });
        Ok((PlayedGame { usage, restarts, ..played }, logs))
    }

    fn play_out(
        &self,
        bots: &mut [&mut BotInstance<'_>; 2],
        index: u64,
        game: &mut Game,
        mut on_move: impl FnMut(&Game, (Duration, Option<Info>)),
    ) -> Result<Option<Loser>, ArenaError> {
        let (rules, full) = (self.arena.rules, bots.each_ref().map(|bot| bot.full_time()));
        for you in Player::BOTH {
            bots[you.index()].notify(Message::Start { rules, you, seed: bot_seed(self.seed, index, you) });
        }
        let mut clocks = full;
        while let Some(mover) = game.turn() {
            let time = &mut clocks[mover.index()];
            time.for_move = full[mover.index()].for_move;
            match BotError::split(bots[mover.index()].take_turn(game, time))? {
                Ok(taken) => on_move(game, taken),
                Err(forfeit) => return Ok(Some((mover, forfeit))),
            }
        }
        Ok(None)
    }
}

fn start(bots: &mut [&mut BotInstance<'_>; 2]) -> Result<Option<Loser>, ArenaError> {
    for side in Player::BOTH {
        if let Err(Forfeit { reason, detail, .. }) = BotError::split(bots[side.index()].start())? {
            return Ok(Some((side, Forfeit::new(reason, format!("it did not start again: {detail}")))));
        }
    }
    Ok(None)
}
