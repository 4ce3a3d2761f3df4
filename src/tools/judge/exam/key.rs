//! What each answer to a question of an exam would be worth, for grading outside the arena.

use std::sync::Arc;

use serde::Serialize;

use super::drawing::Drawing;
use super::{Exam, ExamOptions, Mark, Shortfall};
use crate::engine::computer::SearchError;
use crate::engine::game::{Game, IllegalMove, Rules};
use crate::engine::parallel::map_in_order;
use crate::engine::review::{Policy, Question, Value};
use crate::tools::job::Monitor;

/// Its fields are keys of JSON, which programs rely on.
#[derive(Serialize)]
pub struct AnswerKey<'a> {
    moves: &'a [usize],
    board: String,
    before: Value,
    /// Whether `grade` searches an unknown move or a mistake in full once a bot plays it, as it does in gomoku.
    tactical: bool,
    /// These two have an entry for each move number.
    verdicts: Vec<Mark>,
    exact: Vec<Option<bool>>,
}

/// Draws an exam, and gives `take` each position, `with_keys` or without.
pub fn list_exam<E: From<SearchError> + From<IllegalMove> + Send>(
    rules: Rules,
    &ExamOptions { count, seed, threads, megabytes, .. }: &ExamOptions<'_>,
    with_keys: bool,
    monitor: &dyn Monitor,
    mut take: impl FnMut(&Game, Option<AnswerKey<'_>>) -> Result<(), E> + Send,
) -> Result<Option<Shortfall>, E> {
    let policy = Policy::for_exam(rules, megabytes, &Arc::default())?;
    let Exam { questions, .. } = Drawing::new(&policy, seed, count, threads, monitor).draw()?;
    let entry = |question| {
        let Question { moves, .. }: &Question = question;
        let game = Game::from_moves(rules, moves.iter().copied())?;
        Ok::<_, E>((with_keys.then(|| AnswerKey::of(question, &game, &policy)).transpose()?, game))
    };
    monitor.end();
    map_in_order(&questions, threads, entry, |entry| entry.and_then(|(key, game)| take(&game, key)))?;
    Ok((questions.len() < count).then_some(Shortfall::TooRare))
}

impl<'a> AnswerKey<'a> {
    /// `game` is the question's position.
    fn of(question: &'a Question, game: &Game, policy: &Policy) -> Result<Self, SearchError> {
        let verdict =
            |number: usize| question.option(number).map_or(Mark::Failure, |_| Mark::of(question, &Ok(number)));
        let verdicts = Vec::from_iter((0..game.rules().move_count()).map(verdict));
        let exact = verdicts.iter().enumerate().map(|(number, verdict)| match verdict {
            _ if question.is_tactical => Ok(None),
            Mark::Sound => question.is_exact(policy, number),
            Mark::Unknown => Ok(None),
            Mark::Mistake | Mark::Failure => Ok(Some(false)),
        });
        let (exact, board) = (exact.collect::<Result<_, _>>()?, game.board().to_string());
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
