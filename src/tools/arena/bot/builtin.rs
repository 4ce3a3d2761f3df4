//! The computer as a bot. It plays the same moves inside the arena and as `inarow bot`.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use super::super::error::{ArenaError, BotError};
use super::transcript::{LineKind, Transcript};
use super::{Answer, Bot};
use crate::engine::computer::{Computer, Level, SearchError};
use crate::engine::game::{Game, Rules};
use crate::engine::notation::move_command;
use crate::engine::protocol::bots::{Message, Move, TimeLeft};
use crate::engine::search::SearchLimits;
use crate::tools::os;
use crate::tools::record::Usage;

pub struct Builtin {
    /// With none, the rules decide it.
    level: Option<Level>,
    computer: Computer,
    /// Raising it cancels a search.
    stop: Arc<AtomicBool>,
    cpu_time: Duration,
}

impl Builtin {
    pub fn new(level: Option<Level>, computer: Computer, stop: Arc<AtomicBool>) -> Self {
        Self { level, computer, stop, cpu_time: Duration::ZERO }
    }

    /// Gets the memory that its level needs, so that no move has to wait for that.
    pub fn prepare(&mut self, rules: Rules) -> Result<(), SearchError> {
        if self.level(rules).proves(rules) {
            self.computer.prepare(rules)?.warm_up();
        }
        Ok(())
    }

    pub fn seed(&mut self, seed: u64) {
        self.computer.seed(seed);
    }

    /// The number of its move. It leaves part of `time` unused, in case the machine is busy.
    pub fn choose(&mut self, game: &Game, time: TimeLeft) -> Result<usize, SearchError> {
        let level = self.level(game.rules());
        let limits = match level.searches() {
            true => SearchLimits::of_time(time.for_move / 4 * 3 + time.bank / 4).cancelled_by(&self.stop),
            false => SearchLimits::unlimited(),
        };
        Ok(self.computer.next_move(game, level, &limits)?.number)
    }

    fn level(&self, rules: Rules) -> Level {
        self.level.unwrap_or(Level::default_for(rules))
    }
}

impl Bot<'_> for Builtin {
    fn notify(&mut self, message: Message<'_>, transcript: &mut Transcript) {
        if let Message::Start { seed, .. } = message {
            self.seed(seed.into());
        }
        transcript.log(LineKind::Sent, message);
    }

    /// It plans by its clock, so a late move is the machine's fault and no forfeit.
    fn request_move(&mut self, game: &Game, time: TimeLeft, transcript: &mut Transcript) -> Result<Answer, BotError> {
        transcript.log(LineKind::Sent, Message::Turn { game, time });
        // For a level that does not search, reading the thread's clock would take longer than the move.
        let cpu_before = self.level(game.rules()).searches().then(os::thread_cpu_time);
        let started = Instant::now();
        let number = self.choose(game, time)?;
        let time = started.elapsed();
        self.cpu_time += cpu_before.map_or(time, |before| os::thread_cpu_time().saturating_sub(before));
        transcript.log(LineKind::Answer, fmt::from_fn(|out| out.write_str(&move_command(number))));
        if self.stop.load(Relaxed) {
            return Err(ArenaError::Stopped.into());
        }
        Ok(Answer { chosen: Ok(Move::Number(number)), text: String::new(), time, info: None })
    }

    /// Its memory cannot be told from the arena's.
    fn take_usage(&mut self) -> Usage {
        Usage { cpu_micros: Some(std::mem::take(&mut self.cpu_time).as_micros() as u64), ..Usage::default() }
    }
}
