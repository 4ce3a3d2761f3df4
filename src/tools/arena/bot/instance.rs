//! One copy of a bot, with its retries and restarts.

use std::sync::Arc;
use std::time::Duration;

use super::super::Arena;
use super::super::error::{ArenaError, BotError};
use super::{Backend, Bot, BotSpec, Builtin, ExternalBot, Transcript};
use crate::engine::computer::Computer;
use crate::engine::game::{Game, Reason};
use crate::engine::protocol::bots::{CommandError, Message, TimeLeft};
use crate::tools::record::{Info, Usage};

pub struct BotInstance<'a> {
    arena: &'a Arena<'a>,
    spec: &'a BotSpec,
    /// None before the start, and after a timeout or a crash.
    running: Option<Box<dyn Bot<'a> + 'a>>,
    pub transcript: Transcript,
    /// Since it was last taken.
    usage: Usage,
    /// Whether the running bot has been told of a game.
    has_played: bool,
    /// Whether it has timed out because other work held its core.
    pub(super) was_starved: bool,
}

impl<'a> BotInstance<'a> {
    pub fn new(arena: &'a Arena<'a>, spec: &'a BotSpec) -> Self {
        Self {
            arena,
            spec,
            running: None,
            transcript: Transcript::new(arena.keeps_logs),
            usage: Usage::default(),
            has_played: false,
            was_starved: false,
        }
    }

    /// Makes the bot ready for a new game. It starts it, unless it is running and can play another.
    pub fn start(&mut self) -> Result<(), BotError> {
        if self.has_played && self.spec.dialect().keeps_its_own_board() {
            self.finish();
        }
        if self.running.is_none() {
            self.has_played = false;
            self.running = Some(self.launch().map_err(|error| self.fail(error))?);
        }
        Ok(())
    }

    /// What it has at the start of a game.
    pub fn full_time(&self) -> TimeLeft {
        let clock = self.arena.time_control.with(self.spec.clock);
        TimeLeft::from_millis(clock.move_ms, clock.bank_ms)
    }

    pub fn notify(&mut self, message: Message<'_>) {
        if let Some(bot) = &mut self.running {
            self.has_played |= matches!(message, Message::Start { .. });
            bot.notify(message, &mut self.transcript);
        }
    }

    /// Has the bot make a legal move in `game`, and returns how much that took out of `time`, and what it said.
    pub fn take_turn(&mut self, game: &mut Game, time: &mut TimeLeft) -> Result<(Duration, Option<Info>), BotError> {
        let (allowed, arena) = (time.total(), self.arena);
        let searches = matches!(self.spec.backend, Backend::Builtin(level) if level.is_slow());
        let _thinking = searches.then(|| arena.suspension.begin_thinking(&self.spec.name, None));
        self.ask_until_legal(game, time).map(|info| (allowed - time.total(), info)).map_err(|error| self.fail(error))
    }

    /// The bot's process, if it has one that is running.
    pub fn external(&mut self) -> Option<(&mut ExternalBot<'a>, &mut Transcript)> {
        Some((self.running.as_mut()?.as_external()?, &mut self.transcript))
    }

    /// Has its process wait for a later game, and returns true, if that is worth keeping.
    pub fn keep_for_reuse(&mut self) -> bool {
        !self.spec.dialect().keeps_its_own_board() && self.external().is_some_and(|(bot, _)| bot.keep_if_small())
    }

    /// Adds the bot's last output to a forfeit, and kills a process that might still answer late.
    pub fn fail(&mut self, mut error: BotError) -> BotError {
        if let BotError::Forfeit(forfeit) = &mut error {
            self.was_starved |= forfeit.is_starvation;
            forfeit.detail += &self.transcript.take_output_tail();
        }
        if !matches!(&error, BotError::Forfeit(forfeit) if forfeit.reason == Reason::Illegal) {
            self.measure();
            self.running = None;
        }
        error
    }

    /// What it has used since the last call.
    pub fn take_usage(&mut self) -> Usage {
        self.measure();
        std::mem::take(&mut self.usage)
    }

    fn finish(&mut self) {
        if let Some((bot, transcript)) = self.external() {
            // The process is killed next, whether or not it has exited.
            let _ = bot.finish(transcript);
        }
        self.running = None;
        self.transcript.take_output_tail();
    }

    fn measure(&mut self) {
        if let Some(bot) = &mut self.running {
            self.usage = Usage { refused: self.usage.refused, ..bot.take_usage() };
        }
    }

    fn launch(&mut self) -> Result<Box<dyn Bot<'a> + 'a>, BotError> {
        Ok(match self.spec.backend {
            Backend::Builtin(level) => {
                let mut builtin = Builtin::new(Some(level), Computer::new().threads(1), Arc::clone(&self.arena.stop));
                builtin.prepare(self.arena.rules)?;
                Box::new(builtin)
            }
            Backend::External(_, ref program) => {
                Box::new(ExternalBot::start(self.arena, self.spec, program, &mut self.transcript)?)
            }
        })
    }

    fn ask_until_legal(&mut self, game: &mut Game, time: &mut TimeLeft) -> Result<Option<Info>, BotError> {
        let bot = self.running.as_mut().ok_or(ArenaError::Stopped)?;
        let mut retries = if self.spec.dialect().keeps_its_own_board() { 0 } else { self.arena.time_control.retries };
        loop {
            let answer = bot.request_move(game, *time, &mut self.transcript)?;
            time.spend(answer.time);
            let Err(error) = answer.chosen.and_then(|chosen| chosen.play(game).map_err(CommandError::from)) else {
                return Ok(answer.info);
            };
            self.usage.refused += 1;
            if retries == 0 {
                let cause = format!("its answer `{}` was refused: {}", answer.text, error.cause());
                return Err(BotError::forfeit(Reason::Illegal, cause));
            }
            bot.notify(Message::Refused { code: error.code(), retries }, &mut self.transcript);
            retries -= 1;
        }
    }
}

impl Drop for BotInstance<'_> {
    fn drop(&mut self) {
        self.finish();
    }
}
