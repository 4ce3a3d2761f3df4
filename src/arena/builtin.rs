//! The computer as a bot: the same moves inside the arena and as `inarow bot`.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::computer::{Computer, Level, SearchError};
use crate::game::{Game, Rules};
use crate::protocol::bots::TimeLeft;
use crate::search::SearchLimits;

pub struct Builtin {
    /// With none, the rules decide it.
    level: Option<Level>,
    computer: Computer,
}

impl Builtin {
    pub fn new(level: Option<Level>, computer: Computer) -> Self {
        Self { level, computer }
    }

    /// Gets the memory that its level needs, so that no move has to wait for that.
    pub fn prepare(&mut self, rules: Rules) -> Result<(), SearchError> {
        if self.level(rules) == Level::Perfect {
            self.computer.prepare(rules)?.warm_up();
        }
        Ok(())
    }

    pub fn seed(&mut self, seed: u64) {
        self.computer.seed(seed);
    }

    /// Plays a move, with time to spare for a busy machine, and returns its number.
    pub fn play(&mut self, game: &mut Game, time: TimeLeft, stop: &Arc<AtomicBool>) -> Result<usize, SearchError> {
        let level = self.level(game.rules());
        let limits = match level.searches() {
            true => SearchLimits::of_time(time.for_move / 4 * 3 + time.bank / 4).cancelled_by(stop),
            false => SearchLimits::unlimited(),
        };
        Ok(self.computer.play_within(game, level, &limits)?.number)
    }

    fn level(&self, rules: Rules) -> Level {
        self.level.unwrap_or(Level::default_for(rules))
    }
}
