//! Each of a bot's answers, and its mark.

use serde::{Deserialize, Serialize};

use crate::engine::game::{Forfeit, Game};
use crate::engine::notation::Notation;
use crate::engine::review::{Detail, Question, Value, Verdict};
use crate::engine::text::any_of;
use crate::tools::record::Info;

/// What a bot did with a question.
pub struct ExamAnswer {
    pub answer: Result<usize, Forfeit>,
    pub info: Option<Info>,
    pub refused: u32,
    /// Whether it has the best exact score, where that is proved.
    pub is_exact: Option<bool>,
    /// Of a mistake beyond the horizon, if measured: the moves of the win that it missed, and of the loss that it chose.
    pub lengths: [Option<usize>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mark {
    Sound,
    Mistake,
    Failure,
    Unknown,
}

impl Mark {
    pub fn is_wrong(self) -> bool {
        matches!(self, Self::Mistake | Self::Failure)
    }

    pub fn of(question: &Question, answer: &Result<usize, Forfeit>) -> Self {
        match answer.as_ref().map(|&number| question.option(number).filter(|option| option.value.is_some())) {
            Err(_) => Self::Failure,
            Ok(None) => Self::Unknown,
            Ok(Some(option)) if question.is_mistake(option) => Self::Mistake,
            Ok(Some(_)) => Self::Sound,
        }
    }
}

#[derive(Clone, Serialize)]
pub struct GradedAnswer {
    pub moves: Vec<usize>,
    #[serde(rename = "move")]
    number: Option<usize>,
    pub verdict: Mark,
    pub(super) exact: Option<bool>,
    best: Vec<usize>,
    before: Value,
    after: Option<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub info: Option<Info>,
    #[serde(skip)]
    pub failure: Option<Forfeit>,
}

impl GradedAnswer {
    pub(super) fn of(question: &Question, ExamAnswer { answer, info, is_exact, .. }: &ExamAnswer) -> Self {
        let (number, verdict) = (answer.as_ref().ok().copied(), Mark::of(question, answer));
        Self {
            moves: question.moves.clone(),
            number,
            verdict,
            exact: if verdict.is_wrong() && !question.is_tactical { Some(false) } else { *is_exact },
            best: question.best().map(|option| option.number).collect(),
            before: question.value,
            after: number.and_then(|number| question.option(number)?.value),
            info: info.clone(),
            failure: answer.as_ref().err().cloned(),
        }
    }

    pub fn is_wrong(&self) -> bool {
        self.verdict.is_wrong()
    }

    /// Whether it counts as sound only because of the depth limit.
    pub fn is_let_pass(&self) -> bool {
        self.verdict == Mark::Sound && self.after != Some(self.before)
    }

    /// What the bot did wrong in `game`, which is its position.
    pub fn describe(&self, game: &Game, notation: Notation) -> String {
        let name = |&number: &usize| notation.name_for_people(game.board(), number);
        let best = any_of(self.best.iter().map(name));
        match (&self.failure, self.number.zip(self.after)) {
            (Some(failure), _) if matches!(self.before, Value::Open | Value::Unknown) => {
                format!("failed ({})", failure.reason.name())
            }
            (Some(failure), _) => format!("failed ({}); {best} keeps the {}", failure.reason.name(), self.before),
            (_, Some((number, after))) => {
                let verdict =
                    Verdict::Mistake { before: self.before.into(), after: after.into(), better: self.best.clone() };
                verdict.clause(number, game.board(), notation, Detail::Outcomes)
            }
            _ => Verdict::Unknown.effect(),
        }
    }

    /// Whether it is a mistake only as far as a search has looked.
    pub fn is_unproved(&self) -> bool {
        self.verdict == Mark::Mistake && (self.before == Value::Open || self.after == Some(Value::Open))
    }
}
