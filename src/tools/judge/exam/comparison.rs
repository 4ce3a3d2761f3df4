//! Several bots' grades on one exam, position by position. The fields are keys of JSON, which programs rely on.

use std::collections::HashMap;

use serde::Serialize;

use super::{Grade, GradedAnswer, Mark};
use crate::tools::stats::paired_p_value;

/// A bot's marks, by the moves to each position.
pub type MarkSheet = HashMap<Vec<usize>, Mark>;

#[derive(Serialize)]
pub struct Grades<'a> {
    pub grades: &'a [Grade],
    /// Of each later bot with the first.
    pub comparisons: Vec<Comparison>,
}

/// A position that is unknown for either bot counts for neither.
#[derive(Serialize)]
pub struct Comparison {
    pub bot: String,
    /// The positions that both were asked.
    pub compared: usize,
    /// The positions that only this bot gets right, and those that only the first does.
    pub fixed: usize,
    pub broken: usize,
    pub p: f64,
    pub broken_answers: Vec<GradedAnswer>,
}

impl<'a> Grades<'a> {
    pub fn of(grades: &'a [Grade]) -> Self {
        let answers = grades.iter().take(1).flat_map(|first| &first.answers);
        let first = answers.map(|answer| (answer.moves.clone(), answer.verdict)).collect();
        Self { grades, comparisons: grades.iter().skip(1).map(|grade| Comparison::of(&first, grade)).collect() }
    }
}

impl Comparison {
    /// Of `grade` with the `earlier` marks. The two may have answered different positions.
    pub(super) fn of(earlier: &MarkSheet, grade: &Grade) -> Self {
        let pairs = || grade.answers.iter().filter_map(|answer| Some((*earlier.get(&answer.moves)?, answer)));
        let fixed = pairs().filter(|(old, new)| old.is_wrong() && new.verdict == Mark::Sound).count();
        let broken = pairs().filter(|&(old, new)| old == Mark::Sound && new.is_wrong());
        let broken_answers = Vec::from_iter(broken.map(|(_, new)| new.clone()));
        let (broken, compared) = (broken_answers.len(), pairs().count());
        Self { bot: grade.bot.clone(), compared, fixed, broken, p: paired_p_value(fixed, broken), broken_answers }
    }
}
