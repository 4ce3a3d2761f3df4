//! The bot that is examined, and what it has answered.

use super::trials::{Task, Trial};
use crate::engine::game::{Forfeit, Game, Reason};
use crate::tools::arena::{Arena, ArenaError, InteractiveBot};
use crate::tools::job::Monitor;
use crate::tools::record::Info;

/// After so many timeouts, or so many failures before any move, no more is asked.
const PATIENCE: usize = 10;

#[derive(Clone)]
pub struct Observation {
    pub trial: Trial,
    pub answer: Result<usize, Forfeit>,
    pub info: Option<Info>,
}

/// Why an examination ends early.
pub enum Halt {
    Arena(ArenaError),
    KeepsFailing,
}

/// Which process of the bot is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Process {
    /// The one that has been asked everything.
    Main,
    /// A new one.
    Fresh,
    /// The one that was started last, apart from the main one.
    Second,
}

pub struct Subject<'a> {
    processes: [InteractiveBot<'a>; 2],
    pub monitor: &'a dyn Monitor,
    pub asked: usize,
    pub failures: Vec<Observation>,
    pub log: String,
}

impl From<ArenaError> for Halt {
    fn from(error: ArenaError) -> Self {
        Self::Arena(error)
    }
}

impl Observation {
    pub fn chosen(&self) -> Option<usize> {
        self.answer.as_ref().ok().copied()
    }

    pub fn is_miss(&self) -> bool {
        self.chosen().is_none_or(|number| !self.trial.right.contains(&number))
    }

    /// A late answer says nothing of what the bot sees.
    pub fn is_late(&self) -> bool {
        self.answer.as_ref().is_err_and(|forfeit| forfeit.reason == Reason::Timeout)
    }
}

impl<'a> Subject<'a> {
    /// `bot` is its place among the arena's.
    pub fn new(arena: &'a Arena<'a>, bot: usize, seed: u64, monitor: &'a dyn Monitor) -> Self {
        let processes = [seed, !seed].map(|seed| InteractiveBot::new(arena, bot, seed));
        Self { processes, monitor, asked: 0, failures: Vec::new(), log: String::new() }
    }

    pub fn start(&mut self) -> Result<Result<(), Forfeit>, ArenaError> {
        self.processes[0].launch()
    }

    /// A fresh process gets no lead-in.
    pub fn put(&mut self, trial: &Trial, process: Process) -> Result<Observation, Halt> {
        for game in trial.lead_in.iter().filter(|_| process == Process::Main) {
            self.ask(game, process)?;
        }
        Ok(Observation { trial: trial.clone(), ..self.ask(&trial.game, process)? })
    }

    /// Any legal move is right.
    pub fn ask(&mut self, game: &Game, process: Process) -> Result<Observation, Halt> {
        let bot = &mut self.processes[usize::from(process != Process::Main)];
        if process == Process::Fresh {
            bot.restart();
        }
        let mut next = game.clone();
        let mut turn = bot.take_turn(&mut next)?;
        if turn.as_ref().is_err_and(|forfeit| forfeit.is_starvation) {
            turn = bot.take_turn(&mut next)?;
        }
        self.log.extend(bot.take_log());
        if bot.arena.is_stopped() {
            return Err(ArenaError::Stopped.into());
        }
        let observation = Observation {
            trial: Trial::new(game, Task::Quiet, game.legal_moves().collect()),
            info: turn.clone().ok().flatten(),
            answer: turn.map(|_| next.moves()[game.moves().len()]),
        };
        self.asked += 1;
        self.monitor.step();
        self.failures.extend(observation.answer.is_err().then(|| observation.clone()));
        let late = self.failures.iter().filter(|failure| failure.is_late()).count();
        if late >= PATIENCE || (self.asked, self.failures.len()) == (PATIENCE, PATIENCE) {
            return Err(Halt::KeepsFailing);
        }
        Ok(observation)
    }
}
