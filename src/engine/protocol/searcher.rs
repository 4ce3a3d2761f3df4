//! The commands that ask the computer.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::command::SearchTask;
use super::error::CommandError;
use super::reply::{CurrentGame, Reply, Sink, Worth};
use crate::engine::computer::{Choice, Computer, Level, SearchError};
use crate::engine::explain::Explainer;
use crate::engine::game::Refusal;
use crate::engine::search::now;

/// While searches finish, `autoplay` offers each this fraction of its time: early ones need the most.
const FIRST_SHARE: usize = 4;

#[derive(Default)]
pub struct Searcher {
    pub computer: Computer,
    /// Whether any reply so far might have been different with more time or memory.
    pub was_cut_short: bool,
    pub memory_advice: &'static str,
}

impl Searcher {
    pub fn perform(
        &mut self,
        task: SearchTask,
        limit: Duration,
        current: &mut CurrentGame,
        sink: &mut impl Sink,
    ) -> Result<(), CommandError> {
        current.game.turn().ok_or(Refusal::GameOver)?;
        if let SearchTask::Explain(Some(number)) = task {
            current.game.board().target(number)?;
        }
        self.answer(task, limit, current, sink).map_err(|error| match error {
            SearchError::GameOver => Refusal::GameOver.into(),
            SearchError::OutOfMemory(cause) => {
                self.was_cut_short = true;
                CommandError::Unsolved(cause + self.memory_advice)
            }
            SearchError::OutOfTime if self.computer.stop.load(Relaxed) => {
                self.was_cut_short = true;
                CommandError::Unsolved("there is no proof, as the search was stopped".to_owned())
            }
            SearchError::OutOfTime => {
                self.was_cut_short = true;
                let advice = "allow more with ms=N, or ask `best` for an unproven move";
                CommandError::Unsolved(format!("there is no proof after {} ms; {advice}", limit.as_millis()))
            }
        })
    }

    fn answer(
        &mut self,
        task: SearchTask,
        limit: Duration,
        current: &mut CurrentGame,
        sink: &mut impl Sink,
    ) -> Result<(), SearchError> {
        let rules = current.game.rules();
        let or_default = |level: Option<Level>| level.unwrap_or(Level::default_for(rules));
        let searches =
            !matches!(task, SearchTask::Best(level) | SearchTask::Go(level) if !or_default(level).searches());
        if searches && sink.flush().is_break() {
            return Ok(());
        }
        match task {
            SearchTask::Best(level) => {
                let choice = self.computer.best(&current.game, or_default(level), limit)?;
                sink.send(&Reply::Chosen(self.note(choice)));
            }
            SearchTask::Go(level) => {
                let choice = self.computer.play(&mut current.game, or_default(level), limit)?;
                sink.send(&Reply::Played(current, self.note(choice)));
            }
            SearchTask::Autoplay(levels) => self.autoplay(levels.map(or_default), limit, current, sink)?,
            SearchTask::Solve(strength) => {
                sink.send(&Reply::Solved(self.computer.prove(&current.game, limit, strength)?.into()))
            }
            SearchTask::Analyze(strength) => {
                send_analysis(self.computer.prove_moves(&current.game, limit, strength)?, sink)
            }
            SearchTask::AnalyzePartly(strength) => {
                let mut moves = Vec::from_iter(current.game.legal_moves().map(|number| (number, None)));
                let mut note = |number, proved| {
                    moves.iter_mut().filter(|(own, _)| *own == number).for_each(|(_, known)| *known = Some(proved))
                };
                self.was_cut_short |= !self.computer.analyze_partly(&current.game, limit, strength, &mut note)?;
                send_analysis(moves, sink);
            }
            SearchTask::PrincipalVariation => {
                sink.send(&Reply::Variation(&self.computer.principal_variation(&current.game, limit)?))
            }
            SearchTask::Explain(number) => {
                let explanation = Explainer::run(&mut self.computer, rules, limit, |explainer| {
                    let game = &current.game;
                    let found =
                        number.map_or_else(|| Ok(explainer.position(game)), |number| explainer.of_move(game, number));
                    self.was_cut_short |= explainer.was_cut_short();
                    found.or(Err(SearchError::GameOver))
                })??;
                sink.send(&Reply::Explained(current, &explanation));
            }
        }
        Ok(())
    }

    fn autoplay(
        &mut self,
        levels: [Level; 2],
        limit: Duration,
        current: &mut CurrentGame,
        sink: &mut impl Sink,
    ) -> Result<(), SearchError> {
        if levels.iter().any(|level| level.proves(current.game.rules())) {
            // A refusal must come before the first move.
            self.computer.prepare(current.game.rules())?;
        }
        let started = now();
        let mut is_short_of_time = false;
        while let Some(mover) = current.game.turn() {
            let level = levels[mover.index()];
            if level.searches() && sink.flush().is_break() {
                break;
            }
            let moves_left = current.game.board().free_count();
            let shares = if is_short_of_time { moves_left } else { moves_left.min(FIRST_SHARE) };
            let share = limit.saturating_sub(now() - started) / shares as u32;
            let choice = self.computer.play(&mut current.game, level, share)?;
            is_short_of_time |= self.note(choice).was_cut_short;
            sink.send(&Reply::Moved(current));
        }
        Ok(())
    }

    fn note(&mut self, choice: Choice) -> Choice {
        self.was_cut_short |= choice.was_cut_short;
        choice
    }
}

fn send_analysis(moves: Vec<(usize, impl Into<Worth>)>, sink: &mut impl Sink) {
    sink.send(&Reply::Analyzed(&Vec::from_iter(moves.into_iter().map(|(number, worth)| (number, worth.into())))));
}
