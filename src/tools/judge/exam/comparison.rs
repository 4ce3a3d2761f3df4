//! Several bots' grades on one exam, position by position. The fields are keys of JSON, which programs rely on.

use std::collections::HashMap;

use serde::Serialize;

use super::{Grade, GradedAnswer, Mark};
use crate::tools::stats::paired_p_value;

#[derive(Serialize)]
pub struct Grades<'a> {
    pub grades: &'a [Grade],
    /// Of each later bot with the first.
    pub comparisons: Vec<Comparison<'a>>,
}

/// A position that is unknown for either bot counts for neither.
#[derive(Serialize)]
pub struct Comparison<'a> {
    pub bot: &'a str,
    /// The positions that only this bot gets right, and those that only the first does.
    pub fixed: usize,
    pub broken: usize,
    pub p: f64,
    pub broken_answers: Vec<&'a GradedAnswer>,
}

impl<'a> Grades<'a> {
    pub fn of(grades: &'a [Grade]) -> Self {
        Self { grades, comparisons: grades.iter().skip(1).map(|grade| Comparison::of(&grades[0], grade)).collect() }
    }
}

impl<'a> Comparison<'a> {
    fn of(first: &Grade, grade: &'a Grade) -> Self {
        // After an interruption, the two may have answered different positions.
        let earlier: HashMap<_, _> = first.answers.iter().map(|answer| (&answer.moves, answer)).collect();
        let pairs = || grade.answers.iter().filter_map(|answer| Some((earlier.get(&answer.moves)?, answer)));
        let fixed = pairs().filter(|(old, new)| old.is_wrong() && new.verdict == Mark::Sound).count();
        let broken = pairs().filter(|(old, new)| old.verdict == Mark::Sound && new.is_wrong());
        let broken_answers = Vec::from_iter(broken.map(|(_, new)| new));
        let broken = broken_answers.len();
        Self { bot: &grade.bot, fixed, broken, p: paired_p_value(fixed, broken), broken_answers }
    }
}
