//! What each answer to a question of an exam would be worth, for grading outside the arena.

use serde::Serialize;

use super::Verdict;
use crate::game::Game;
use crate::judge::{Question, Value};

/// Its fields are keys of JSON, which programs rely on.
#[derive(Serialize)]
pub struct AnswerKey<'a> {
    moves: &'a [usize],
    board: String,
    before: Value,
    /// Whether `grade` searches an unknown move or a mistake in full once a bot plays it, as it does in gomoku.
    tactical: bool,
    /// These two have an entry for each move number.
    verdicts: Vec<Verdict>,
    exact: Vec<Option<bool>>,
}

impl<'a> AnswerKey<'a> {
    /// `game` is the question's position. `is_exact` is asked about each sound move.
    pub fn of<E>(
        question: &'a Question,
        game: &Game,
        is_exact: impl Fn(usize) -> Result<Option<bool>, E>,
    ) -> Result<Self, E> {
        let verdict =
            |number: usize| question.option(number).map_or(Verdict::Failure, |_| Verdict::of(question, &Ok(number)));
        let verdicts = Vec::from_iter((0..game.rules().move_count()).map(verdict));
        let exact = verdicts.iter().enumerate().map(|(number, verdict)| match verdict {
            _ if question.is_tactical => Ok(None),
            Verdict::Sound => is_exact(number),
            Verdict::Unknown => Ok(None),
            Verdict::Mistake | Verdict::Failure => Ok(Some(false)),
        });
        let (exact, board) = (exact.collect::<Result<_, E>>()?, game.board().to_string());
        Ok(Self {
            moves: &question.moves,
            board,
            before: question.value,
            tactical: question.is_tactical,
            verdicts,
            exact,
        })
    }
}
