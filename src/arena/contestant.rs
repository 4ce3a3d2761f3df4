//! One bot, built in or external, as the referee deals with it.

use std::time::{Duration, Instant};

use super::builtin::Builtin;
use super::conversation::Conversation;
use super::lapse::{Halt, Lapse};
use super::program::Program;
use super::transcript::{Transcript, Voice};
use super::{Arena, Bot};
use crate::computer::{Computer, SearchError};
use crate::game::Game;
use crate::notation::move_command;
use crate::protocol::bots::{CommandError, Message, TimeLeft};
use crate::record::Reason;

/// How long a bot may take to exit at the end of its input, for instance to save what it has learnt.
pub const FAREWELL: Duration = Duration::from_secs(1);

pub struct Contestant<'a> {
    arena: &'a Arena<'a>,
    bot: &'a Bot,
    /// None before the start, and after a timeout or a crash.
    mind: Option<Mind<'a>>,
    pub transcript: Transcript,
}

enum Mind<'a> {
    Builtin(Box<Builtin>),
    External(Box<Conversation<'a>>),
}

impl<'a> Contestant<'a> {
    pub fn new(arena: &'a Arena<'a>, bot: &'a Bot) -> Self {
        Self { arena, bot, mind: None, transcript: Transcript::new(arena.keeps_logs) }
    }

    /// Starts the bot, unless it is running.
    pub fn wake(&mut self) -> Result<(), Lapse> {
        if self.mind.is_none() {
            self.mind = Some(self.launch().map_err(|lapse| self.dismiss(lapse))?);
        }
        Ok(())
    }

    pub fn tell(&mut self, message: Message<'_>) {
        match (&mut self.mind, message) {
            (Some(Mind::External(conversation)), _) => return conversation.tell(message, &mut self.transcript),
            (Some(Mind::Builtin(builtin)), Message::Start { seed, .. }) => builtin.seed(seed.into()),
            (Some(Mind::Builtin(_)), _) => {}
            (None, _) => return,
        }
        self.transcript.note(Voice::Arena, message);
    }

    /// Has the bot make a legal move in `game`, and returns the time that took out of `time`.
    pub fn take_turn(&mut self, game: &mut Game, time: &mut TimeLeft) -> Result<Duration, Lapse> {
        let allowed = time.total();
        let result = match &mut self.mind {
            Some(Mind::Builtin(builtin)) => {
                self.transcript.note(Voice::Arena, Message::Turn { game, time: *time });
                let started = Instant::now();
                let number = builtin.play(game, *time, &self.arena.stop).map_err(out_of_memory)?;
                // It keeps to its time, so a move that is late was held up by the machine.
                time.spend(started.elapsed());
                self.transcript.note(Voice::Answer, std::fmt::from_fn(|out| out.write_str(&move_command(number))));
                if self.arena.is_stopped() { Err(Halt::Stopped.into()) } else { Ok(()) }
            }
            _ => self.ask_until_legal(game, time),
        };
        result.map(|()| allowed - time.total()).map_err(|lapse| self.dismiss(lapse))
    }

    /// The process, if the bot is one and is running.
    pub fn conversation(&mut self) -> Option<(&mut Conversation<'a>, &mut Transcript)> {
        match &mut self.mind {
            Some(Mind::External(conversation)) => Some((conversation, &mut self.transcript)),
            _ => None,
        }
    }

    /// Adds the bot's last words to a forfeit, and ends a process that might still answer late.
    pub fn dismiss(&mut self, mut lapse: Lapse) -> Lapse {
        if let Lapse::Forfeit(forfeit) = &mut lapse {
            forfeit.detail += &self.transcript.take_last_words();
        }
        if !matches!(&lapse, Lapse::Forfeit(forfeit) if forfeit.reason == Reason::Illegal) {
            self.mind = None;
        }
        lapse
    }

    fn launch(&mut self) -> Result<Mind<'a>, Lapse> {
        match &self.bot.program {
            &Program::Builtin(level) => {
                let mut builtin = Builtin::new(Some(level), Computer::new().threads(1));
                builtin.prepare(self.arena.rules).map_err(out_of_memory)?;
                Ok(Mind::Builtin(Box::new(builtin)))
            }
            Program::External(program) => {
                let mut conversation = Conversation::start(program, &self.arena.stop)?;
                conversation.greet(Duration::from_millis(self.arena.time_control.start_ms), &mut self.transcript)?;
                Ok(Mind::External(Box::new(conversation)))
            }
        }
    }

    fn ask_until_legal(&mut self, game: &mut Game, time: &mut TimeLeft) -> Result<(), Lapse> {
        let (arena, bot) = (self.arena, self.bot);
        let (conversation, transcript) = self.conversation().ok_or(Halt::Stopped)?;
        let mut retries = arena.time_control.retries;
        loop {
            let answer = conversation.ask_move(Message::Turn { game, time: *time }, time.total(), transcript)?;
            time.spend(answer.time);
            if let Some(warning) = conversation.heard.warning.take() {
                (arena.warn)(bot, &warning);
            }
            let Err(fault) = answer.chosen.and_then(|chosen| chosen.play(game).map_err(CommandError::from)) else {
                return Ok(());
            };
            if retries == 0 {
                let cause = format!("its answer `{}` was refused: {}", answer.text, fault.cause());
                return Err(Lapse::forfeit(Reason::Illegal, cause));
            }
            conversation.tell(Message::Refused { code: fault.code(), retries }, transcript);
            retries -= 1;
        }
    }
}

impl Drop for Contestant<'_> {
    fn drop(&mut self) {
        if let Some((conversation, transcript)) = self.conversation() {
            conversation.hang_up();
            // Whatever comes of this, the process group ends next.
            let _ = conversation.linger(FAREWELL, transcript);
        }
    }
}

fn out_of_memory(error: SearchError) -> Halt {
    Halt::Host(error.to_string())
}
