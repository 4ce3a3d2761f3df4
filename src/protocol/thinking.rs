//! The commands that ask the computer.

use std::time::{Duration, Instant};

use super::command::Task;
use super::fault::Fault;
use super::reply::{Reply, Sink, Table};
use crate::computer::{Choice, Computer, Level, SearchError};
use crate::game::Refusal;

/// While searches finish, `autoplay` offers each this fraction of its time: early ones need the most.
const FIRST_SHARE: usize = 4;

#[derive(Default)]
pub struct Thinker {
    pub computer: Computer,
    /// Whether any reply so far might have been different with more time or memory.
    pub was_cut_short: bool,
}

impl Thinker {
    pub fn perform(
        &mut self,
        task: Task,
        limit: Duration,
        table: &mut Table,
        sink: &mut impl Sink,
    ) -> Result<(), Fault> {
        table.game.turn().ok_or(Refusal::GameOver)?;
        self.answer(task, limit, table, sink).map_err(|error| match error {
            SearchError::GameOver => Refusal::GameOver.into(),
            SearchError::OutOfMemory(cause) => {
                self.was_cut_short = true;
                Fault::Unsolved(cause)
            }
            SearchError::OutOfTime => {
                self.was_cut_short = true;
                let advice = "allow more with ms=N, or ask `best` for an unproven move";
                Fault::Unsolved(format!("there is no proof after {} ms; {advice}", limit.as_millis()))
            }
        })
    }

    fn answer(
        &mut self,
        task: Task,
        limit: Duration,
        table: &mut Table,
        sink: &mut impl Sink,
    ) -> Result<(), SearchError> {
        let rules = table.game.rules();
        let or_default = |level: Option<Level>| level.unwrap_or(Level::default_for(rules));
        let searches = !matches!(task, Task::Best(level) | Task::Go(level) if !or_default(level).searches());
        if searches && sink.flush().is_break() {
            return Ok(());
        }
        match task {
            Task::Best(level) => {
                let choice = self.computer.best(&table.game, or_default(level), limit)?;
                sink.send(&Reply::Advised(self.note(choice)));
            }
            Task::Go(level) => {
                let choice = self.computer.play(&mut table.game, or_default(level), limit)?;
                sink.send(&Reply::Played(table, self.note(choice)));
            }
            Task::Autoplay(levels) => self.autoplay(levels.map(or_default), limit, table, sink)?,
            Task::Solve => sink.send(&Reply::Solved(self.computer.solve(&table.game, limit)?)),
            Task::Analyze => sink.send(&Reply::Analyzed(&self.computer.analyze(&table.game, limit)?)),
        }
        Ok(())
    }

    fn autoplay(
        &mut self,
        levels: [Level; 2],
        limit: Duration,
        table: &mut Table,
        sink: &mut impl Sink,
    ) -> Result<(), SearchError> {
        if levels.contains(&Level::Perfect) {
            // A refusal must come before the first move.
            self.computer.prepare(table.game.rules())?;
        }
        let started = Instant::now();
        let mut is_short_of_time = false;
        while let Some(mover) = table.game.turn() {
            let level = levels[mover.index()];
            if level.searches() && sink.flush().is_break() {
                break;
            }
            let moves_left = table.game.board().free_count();
            let shares = if is_short_of_time { moves_left } else { moves_left.min(FIRST_SHARE) };
            let share = limit.saturating_sub(started.elapsed()) / shares as u32;
            let choice = self.computer.play(&mut table.game, level, share)?;
            is_short_of_time |= self.note(choice).was_cut_short;
            sink.send(&Reply::Moved(table));
        }
        Ok(())
    }

    fn note(&mut self, choice: Choice) -> Choice {
        self.was_cut_short |= choice.was_cut_short;
        choice
    }
}
