//! One mistake in an exam. The fields are keys of JSON, which programs rely on.

use serde::Serialize;

use super::answers::ExamAnswer;
use crate::engine::computer::SearchError;
use crate::engine::explain::{Explainer, Explanation, Names, WordedReason};
use crate::engine::game::Game;
use crate::engine::review::{Policy, Question, Value};
use crate::tools::record::Info;

#[derive(Serialize)]
pub struct GradedMistake {
    pub moves: Vec<usize>,
    #[serde(rename = "move")]
    pub number: usize,
    pub best: Vec<usize>,
    pub before: Value,
    pub after: Value,
    /// The moves of the win that it missed, and of the loss that it walked into, if they are few.
    pub win_in: Option<usize>,
    pub loss_in: Option<usize>,
    /// In gomoku, the forced win that it missed.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub info: Option<Info>,
    reasons: Vec<WordedReason>,
    pv: Vec<usize>,
    #[serde(skip)]
    pub explanation: Option<Explanation>,
    /// Those of the win and of the loss, however many. In gomoku, they are upper bounds.
    #[serde(skip)]
    pub lengths: [Option<usize>; 2],
}

impl GradedMistake {
    pub(super) fn of(
        question: &Question,
        ExamAnswer { answer, info, lengths: [win, loss], .. }: &ExamAnswer,
    ) -> Option<Self> {
        let chosen = question.option(*answer.as_ref().ok()?)?;
        Some(Self {
            after: chosen.value.filter(|_| question.is_mistake(chosen))?,
            before: question.value,
            moves: question.moves.clone(),
            number: chosen.number,
            best: question.best().map(|option| option.number).collect(),
            win_in: question.fastest_win().filter(|_| !question.is_tactical),
            loss_in: chosen.plies.filter(|_| !question.is_tactical),
            line: question.line.clone(),
            info: info.clone(),
            reasons: Vec::new(),
            pv: Vec::new(),
            explanation: None,
            lengths: [question.fastest_win().or(*win), chosen.plies.or(*loss)],
        })
    }

    pub(super) fn explain(&mut self, policy: &Policy) -> Result<(), SearchError> {
        let Ok(game) = Game::from_moves(policy.rules, self.moves.iter().copied()) else { return Ok(()) };
        // A forced win that it has already needs no second search.
        let limits = policy.limits(if self.line.is_empty() { 1 } else { u32::MAX });
        let (before, after) = (self.before.wdl(), self.after.wdl());
        self.explanation = policy.with_oracle(|oracle| {
            Explainer::new(oracle, 1, &limits).of_judged_move(&game, self.number, before, after).ok()
        })?;
        self.reasons.extend(self.explanation.iter().flat_map(|why| why.reasons(&Names::usual(policy.rules))));
        self.pv.extend(self.explanation.iter().flat_map(|why| why.proved_line(policy.rules)));
        Ok(())
    }

    /// How far a bot must look to see it.
    pub(super) fn depth(&self) -> Option<usize> {
        self.lengths.into_iter().flatten().min()
    }
}
