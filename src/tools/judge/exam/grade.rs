//! A bot's answers to an exam, judged. The fields are the keys of its JSON, which programs rely on.

use std::collections::BTreeMap;

use serde::Serialize;

use super::answers::ExamAnswer;
use super::{Comparison, Exam, GradedAnswer, GradedMistake, Mark, MarkSheet};
use crate::engine::game::{Forfeit, Reason, Rules};
use crate::engine::review::{Method, Phase, Question, Value};
use crate::tools::record::rules_as_keys;
use crate::tools::stats::Share;

pub(super) const PLAINEST: usize = 5;
/// The deepest look-ahead of each group, but for the last.
const DEPTHS: [usize; 3] = [2, 6, Question::HORIZON];

type Answered<'a> = (&'a Question, &'a Result<usize, Forfeit>);

#[derive(Serialize)]
pub struct Grade {
    pub bot: String,
    #[serde(flatten, with = "rules_as_keys")]
    pub rules: Rules,
    pub seed: u64,
    /// Mistakes that take more moves than this to show count as sound.
    pub depth: Option<usize>,
    #[serde(flatten)]
    pub overall: Marks,
    /// The share of the answers that have the best exact score, among those for which that is proved.
    pub exact: Option<Share>,
    /// Positions that were not asked, as they could not be proved.
    pub unproved: usize,
    pub by_phase: Vec<PhaseMarks>,
    pub by_depth: Vec<DepthMarks>,
    pub by_blunder: [BlunderMarks; 2],
    /// Only in gomoku.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub by_task: Vec<TaskMarks>,
    pub plainest: Vec<GradedMistake>,
    pub failed: Vec<Failures>,
    /// The moves that were refused, those that a retry made good included.
    pub refused: u64,
    pub answers: Vec<GradedAnswer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub baseline: Option<Comparison>,
    #[serde(skip)]
    pub asked_for: usize,
    #[serde(skip)]
    pub drawn: usize,
}

/// Each position counts as one of sound, mistake, failure and unknown.
#[derive(Default, Serialize)]
pub struct Marks {
    pub positions: usize,
    pub sound: usize,
    pub mistakes: usize,
    pub failures: usize,
    pub unknown: usize,
    /// The share of sound answers among those that are not unknown.
    pub accuracy: Option<Share>,
    /// The share that random play would get.
    pub random: Option<f64>,
}

#[derive(Serialize)]
pub struct PhaseMarks {
    pub phase: Phase,
    #[serde(flatten)]
    pub marks: Marks,
}

#[derive(Serialize)]
pub struct DepthMarks {
    pub from: usize,
    pub to: Option<usize>,
    #[serde(flatten)]
    pub marks: Marks,
}

/// The positions in which a blunder of this kind is possible. Any other answer counts as sound here.
#[derive(Serialize)]
pub struct BlunderMarks {
    pub kind: &'static str,
    #[serde(flatten)]
    pub marks: Marks,
}

#[derive(Serialize)]
pub struct TaskMarks {
    pub task: &'static str,
    #[serde(flatten)]
    pub marks: Marks,
}

#[derive(Serialize)]
pub struct Failures {
    pub reason: Reason,
    pub count: usize,
    /// The first position in which it happened.
    pub moves: Vec<usize>,
    pub detail: String,
}

impl Grade {
    /// Of the answers that were judged, in percent.
    pub fn sound_percent(&self) -> Option<f64> {
        let judged = self.overall.positions - self.overall.unknown;
        (judged > 0).then(|| (100 * self.overall.sound) as f64 / judged as f64)
    }

    /// `responses` go with the exam's questions; one that is lacking was never asked.
    pub fn of(bot: &str, exam: &Exam, responses: &BTreeMap<usize, ExamAnswer>, baseline: Option<&MarkSheet>) -> Self {
        let answered: Vec<Answered<'_>> =
            responses.iter().map(|(&place, response)| (&exam.questions[place], &response.answer)).collect();
        let answers = Vec::from_iter(
            responses.iter().map(|(&place, response)| GradedAnswer::of(&exam.questions[place], response)),
        );
        let proved = || answers.iter().filter_map(|answer| answer.exact);
        let exact = Share::of(proved().filter(|&is_exact| is_exact).count(), proved().count());
        let marks_where = |is_in: &dyn Fn(&Question) -> bool| {
            Marks::of(answered.iter().copied().filter(|(question, _)| is_in(question)))
        };
        let depth_marks = |group: usize| {
            let (from, to) = (group.checked_sub(1).map_or(1, |before| DEPTHS[before] + 1), DEPTHS.get(group).copied());
            let is_in = |question: &Question| {
                (from..=to.unwrap_or(usize::MAX)).contains(&question.depth().unwrap_or(usize::MAX))
            };
            DepthMarks { from, to, marks: marks_where(&is_in) }
        };
        let mut plainest: Vec<GradedMistake> = responses
            .iter()
            .filter_map(|(&place, response)| GradedMistake::of(&exam.questions[place], response))
            .filter(|mistake| baseline.is_none_or(|marks| marks.get(&mistake.moves) == Some(&Mark::Sound)))
            .collect();
        plainest.sort_by_key(|mistake| (mistake.depth().unwrap_or(usize::MAX), mistake.moves.len()));
        plainest.truncate(PLAINEST);
        let grade = Self {
            bot: bot.to_owned(),
            rules: exam.rules,
            seed: exam.seed,
            depth: None,
            overall: marks_where(&|_| true),
            unproved: exam.unproved,
            by_phase: Phase::ALL
                .map(|phase| PhaseMarks { phase, marks: marks_where(&|question| question.phase == phase) })
                .into(),
            by_depth: (0..=DEPTHS.len()).map(depth_marks).collect(),
            by_blunder: [("misses_win", 1), ("allows_win", 2)]
                .map(|(kind, plies)| BlunderMarks { kind, marks: Marks::of_blunders(&answered, plies) }),
            by_task: [("win", (true, false)), ("defend", (false, false)), ("quiet", (true, true))]
                .into_iter()
                .filter(|_| exam.method == Method::Tactical)
                .map(|(task, kind)| TaskMarks {
                    task,
                    marks: marks_where(&|question| {
                        question.is_tactical && (question.value == Value::Win, question.is_quiet) == kind
                    }),
                })
                .collect(),
            plainest,
            failed: failures(&answered),
            refused: responses.values().map(|response| u64::from(response.refused)).sum(),
            exact,
            answers,
            asked_for: exam.wanted,
            drawn: exam.questions.len(),
            baseline: None,
        };
        Self { baseline: baseline.map(|marks| Comparison::of(marks, &grade)), ..grade }
    }
}

impl Marks {
    /// Of the mistakes that show in exactly `plies` moves, which is 1 or 2.
    fn of_blunders(answered: &[Answered<'_>], plies: usize) -> Self {
        let can_blunder = |question: &Question| {
            (question.fastest_win() == Some(1)) == (plies == 1)
                && question.options.iter().any(|option| question.is_mistake(option))
        };
        let limited = answered
            .iter()
            .map(|&(question, answer)| (Question { depth_limit: Some(plies), ..question.clone() }, answer));
        let limited = Vec::from_iter(limited.filter(|(question, _)| can_blunder(question)));
        Self::of(limited.iter().map(|(question, answer)| (question, *answer)))
    }

    fn of<'a>(answered: impl Iterator<Item = Answered<'a>>) -> Self {
        let (mut marks, mut chances) = (Self::default(), Vec::new());
        for (question, answer) in answered {
            marks.positions += 1;
            chances.extend(question.chance());
            *match Mark::of(question, answer) {
                Mark::Failure => &mut marks.failures,
                Mark::Unknown => &mut marks.unknown,
                Mark::Sound => &mut marks.sound,
                Mark::Mistake => &mut marks.mistakes,
            } += 1;
        }
        let random = (!chances.is_empty()).then(|| chances.iter().sum::<f64>() / chances.len() as f64);
        Self { accuracy: Share::of(marks.sound, marks.positions - marks.unknown), random, ..marks }
    }
}

fn failures(answered: &[Answered<'_>]) -> Vec<Failures> {
    let mut kinds = BTreeMap::new();
    for (question, Forfeit { reason, detail, .. }) in
        answered.iter().filter_map(|(question, answer)| Some((question, answer.as_ref().err()?)))
    {
        let first = || Failures { reason: *reason, count: 0, moves: question.moves.clone(), detail: detail.clone() };
        kinds.entry(*reason).or_insert_with(first).count += 1;
    }
    kinds.into_values().collect()
}
