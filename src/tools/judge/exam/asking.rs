//! Puts an exam to bots, and judges their answers.

use std::collections::BTreeMap;

use super::answers::ExamAnswer;
use super::drawing::Drawing;
use super::grade::PLAINEST;
use super::{Exam, Grade, GradedMistake, Mark, MarkSheet};
use crate::engine::computer::SearchError;
use crate::engine::game::Game;
use crate::engine::parallel::map_in_order;
use crate::engine::review::{Method, Policy, Question, TacticalSearch};
use crate::tools::arena::{Arena, ArenaError, BotSpec, LogFolder, Probe, Probed, StartFailures, WorkerPool};
use crate::tools::job::{AccessError, Monitor};

pub struct ExamOptions<'a> {
    /// The positions to ask about. Without it, `count` positions are drawn.
    pub suite: Option<&'a [Game]>,
    pub count: usize,
    pub seed: u64,
    /// How many positions the bot is asked at once, and how many are searched at once.
    pub jobs: usize,
    pub threads: usize,
    pub megabytes: Option<usize>,
    /// A mistake that takes more moves than this to show is let pass.
    pub depth: Option<usize>,
    /// The marks of an earlier run. Only what is newly broken is then listed.
    pub baseline: Option<&'a MarkSheet>,
}

/// An exam that a bot has answered.
struct Marking<'a> {
    exam: Exam,
    /// By their questions' places.
    answers: BTreeMap<usize, ExamAnswer>,
    policy: &'a Policy,
    threads: usize,
    monitor: &'a dyn Monitor,
}

/// Grades each of the arena's bots on one exam. If the arena is stopped, only those that have answered get a grade.
pub fn grade_bots<E: From<ArenaError> + From<SearchError> + From<StartFailures> + From<AccessError> + Send>(
    arena: &Arena<'_>,
    &ExamOptions { suite, count, seed, jobs, threads, megabytes, depth, baseline }: &ExamOptions<'_>,
    logs: Option<&LogFolder>,
    monitor: &dyn Monitor,
) -> Result<Vec<Grade>, E> {
    let mut pool = WorkerPool::new(arena, jobs);
    pool.start_all()?.require_none()?;
    // The proofs come before and after the questions, so that they do not take the cores from a bot on its clock.
    let policy = &Policy::for_exam(arena.rules, megabytes, &arena.stop)?;
    let drawing = Drawing::new(policy, seed, suite.map_or(count, <[Game]>::len), threads, monitor);
    let mut exam = if let Some(games) = suite { drawing.of_suite(games) } else { drawing.draw() }?;
    exam.questions.iter_mut().for_each(|question| question.depth_limit = depth);
    let sheets = (0..arena.bots.len()).map(|bot| ask::<E>(Probe { arena, bot, seed }, &mut pool, &exam, logs, monitor));
    let sheets = sheets.collect::<Result<Vec<_>, E>>()?;
    drop(pool);
    let grade = |(answers, bot): (_, &BotSpec)| {
        // Marking adds to the questions, and no grade may depend on the other bots.
        let mut marking = Marking { exam: exam.clone(), answers, policy, threads, monitor };
        match policy.method {
            Method::Tactical => marking.search_in_full()?,
            Method::Exact => marking.find_exact().and_then(|()| marking.measure_mistakes())?,
        }
        let mut grade = Grade { depth, ..Grade::of(&bot.name, &marking.exam, &marking.answers, baseline) };
        grade.plainest.iter_mut().try_for_each(|mistake| mistake.explain(policy))?;
        Ok(grade)
    };
    sheets
        .into_iter()
        .take_while(|answers| !(answers.is_empty() && arena.is_stopped()))
        .zip(arena.bots)
        .map(grade)
        .collect()
}

fn ask<E: From<ArenaError> + From<AccessError> + Send>(
    probe: Probe<'_>,
    pool: &mut WorkerPool<'_>,
    exam: &Exam,
    logs: Option<&LogFolder>,
    monitor: &dyn Monitor,
) -> Result<BTreeMap<usize, ExamAnswer>, E> {
    let mut answers = BTreeMap::new();
    monitor.begin(Some(exam.questions.len() as u64), "positions asked");
    pool.run(
        exam.questions.iter().enumerate(),
        |cache, (place, question): (usize, &Question)| Ok((place, probe.ask(cache, place, &question.moves)?)),
        |(place, Probed { answer, info, refused, log })| {
            if let Some((folder, log)) = logs.zip(log) {
                folder.save(&format!("position-{place}"), &probe.arena.bots[probe.bot].name, &log)?;
            }
            answers.insert(place, ExamAnswer { answer, info, refused, is_exact: None, lengths: [None; 2] });
            monitor.step();
            Ok::<(), E>(())
        },
    )?;
    Ok(answers)
}

impl Marking<'_> {
    /// Gives `search` each question and move that `is_wanted`, and `keep` the result.
    fn search_each<T: Send>(
        &mut self,
        unit: &str,
        is_wanted: impl Fn(&Question, &ExamAnswer) -> bool,
        search: impl Fn(&Question, &Policy, usize) -> Result<T, SearchError> + Sync,
        keep: impl Fn(&mut Question, &mut ExamAnswer, T),
    ) -> Result<(), SearchError> {
        let wanted = self.answers.iter().filter(|&(&place, answer)| is_wanted(&self.exam.questions[place], answer));
        let moves = Vec::from_iter(wanted.filter_map(|(&place, answer)| Some((place, *answer.answer.as_ref().ok()?))));
        let mut results = Vec::new();
        self.monitor.begin(Some(moves.len() as u64), unit);
        let search = |&(place, number): &(usize, usize)| search(&self.exam.questions[place], self.policy, number);
        map_in_order(&moves, self.threads, search, |result| {
            self.monitor.step();
            result.map(|result| results.push(result))
        })?;
        for ((place, _), result) in moves.into_iter().zip(results) {
            self.answers.entry(place).and_modify(|answer| keep(&mut self.exam.questions[place], answer, result));
        }
        Ok(())
    }

    fn search_in_full(&mut self) -> Result<(), SearchError> {
        let rate = |question: &Question, policy: &Policy, number: usize| {
            let game = Game::from_moves(policy.rules, question.moves.iter().copied()).ok();
            Ok(game.and_then(|game| Some(TacticalSearch::new(&game, policy)?.rate_answer(question, number))))
        };
        self.search_each(
            "answers searched",
            |question, _| question.is_tactical,
            rate,
            |question, _, options| {
                options.into_iter().for_each(|options| question.update(options));
            },
        )
    }

    /// Finds out which of the sound answers have the best exact score.
    fn find_exact(&mut self) -> Result<(), SearchError> {
        let is_sound = |question: &Question, answer: &ExamAnswer| Mark::of(question, &answer.answer) == Mark::Sound;
        self.search_each("answers scored", is_sound, Question::is_exact, |_, answer, is_exact| {
            answer.is_exact = is_exact
        })
    }

    /// Those beyond the horizon, if they may be among the simplest.
    fn measure_mistakes(&mut self) -> Result<(), SearchError> {
        let depth = |question: &Question, answer: &ExamAnswer| Some(GradedMistake::of(question, answer)?.depth());
        let near =
            self.answers.iter().filter_map(|(&place, answer)| depth(&self.exam.questions[place], answer)?).count();
        let is_far =
            |question: &Question, answer: &ExamAnswer| near < PLAINEST && depth(question, answer) == Some(None);
        self.search_each("mistakes measured", is_far, Question::lengths, |_, answer, lengths| answer.lengths = lengths)
    }
}
