//! `inarow grade`: one bot's answers, judged by perfect play.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::slice;

use anyhow::ensure;
use clap::Args;

use super::arena_setup::{ArenaSetup, BOT_HELP, GameFlags, MachineFlags};
use super::console::{note, print_regardless};
use super::exit::Exit;
use super::flags::{NotationFlag, SolverFlags, from_one_to};
use super::output_file::{OutputFile, file_name};
use super::position_files::{GrowingSuite, MAX_SUITE, Suite};
use super::progress::progress_bar;
use crate::arena::{Arena, Probe, WorkerPool};
use crate::game::Game;
use crate::judge::{Exam, Examiner, Question};
use crate::output::OutputKind;
use crate::output::junit_report;
use crate::parallel::map_in_order;
use crate::report::{ExamAnswer, Grade, Verdict};
use crate::text::Advice;
use crate::text::path_name;

const EXAMPLES: &str = "Examples:
  inarow grade connect4 \"python3 bot.py\" --save-mistakes suite.txt
  inarow grade connect4 \"python3 bot.py\" --suite suite.txt --min 95 --junit results.xml";
const HASH_HELP: &str = "The size of the solver's table, in megabytes. On boards other than the standard ones, \
    each thread has its own [default: 64; on other boards, 8]";

/// Ask a bot about positions, and judge each answer by perfect play
#[derive(Args)]
#[command(mut_arg("hash", |flag| flag.help(HASH_HELP)))]
#[command(after_help = format!("{BOT_HELP}\n\n{EXAMPLES}"))]
pub struct GradeArgs {
    #[command(flatten)]
    flags: GameFlags,
    /// The bot to grade
    bot: String,
    /// How many positions to ask about
    #[arg(long, value_name = "N", default_value_t = Exam::DEFAULT_SIZE, value_parser = from_one_to(MAX_SUITE))]
    positions: usize,
    /// The seed for the positions and the bot
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Ask about the positions in this file instead; `-` is stdin
    #[arg(long, value_name = "FILE", conflicts_with = "positions")]
    suite: Option<PathBuf>,
    #[command(flatten)]
    notation: NotationFlag,
    /// Add each position that the bot gets wrong, or fails on, to this suite
    #[arg(long, value_name = "FILE", value_parser = file_name())]
    save_mistakes: Option<PathBuf>,
    /// Exit with status 1 if a smaller share of the answers is sound
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    min: Option<f64>,
    /// Also write JUnit XML, with a test case for each position
    #[arg(long, value_name = "FILE", value_parser = file_name())]
    junit: Option<PathBuf>,
    /// Print the grade as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    text.trim_end_matches('%')
        .parse()
        .ok()
        .filter(|percent| (0.0..=100.0).contains(percent))
        .ok_or("write a number from 0 to 100")
}

impl GradeArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let setup = ArenaSetup::new(&self.flags, self.machine, slice::from_ref(&self.bot), advice)?;
        setup.conclude(self.grade(&setup))
    }

    fn grade(&self, setup: &ArenaSetup<'_>) -> anyhow::Result<Exit> {
        let (rules, notation, bot) = (setup.rules, self.notation.notation, &setup.bots[0].name);
        let (suite, bot_files) = (self.read_suite(setup)?, setup.bots[0].files());
        let junit =
            self.junit.as_deref().map(|path| OutputFile::new(path, OutputKind::Junit, &bot_files)).transpose()?;
        let mistakes = self
            .save_mistakes
            .as_deref()
            .map(|path| GrowingSuite::new(path, rules, notation, &bot_files))
            .transpose()?;
        let arena = setup.arena(false)?;
        let mut pool = WorkerPool::new(&arena, setup.jobs);
        pool.start_all()?.require_none()?;

        // The proofs come before and after the questions, so that they do not take the cores from a bot on its clock.
        let (examiner, threads) = (Examiner::new(rules, self.solver.hash, &arena.stop)?, self.solver.thread_count());
        let mut exam = Exam::new(rules, self.seed, suite.as_ref().map_or(self.positions, |suite| suite.games.len()));
        let proving = progress_bar(Some(exam.wanted as u64), "positions proved");
        match &suite {
            Some(suite) => exam.set(&suite.games, threads, &examiner, || proving.inc(1))?,
            None => exam.draw(threads, &examiner, || proving.inc(1))?,
        }
        drop(proving);
        let mut responses = self.ask(&arena, pool, &exam)?;
        if responses.is_empty() && arena.is_stopped() {
            return Ok(Exit::Success);
        }
        if rules.is_gomoku() {
            let answers =
                responses.iter().filter_map(|(&place, response)| Some((place, *response.answer.as_ref().ok()?)));
            let rating = progress_bar(Some(responses.len() as u64), "answers searched");
            exam.rate_answers(&Vec::from_iter(answers), threads, &examiner, || rating.inc(1));
        } else {
            find_exact(&examiner, &exam, &mut responses, threads)?;
            measure_mistakes(&examiner, &exam, &mut responses, threads)?;
        }

        let grade = Grade::of(bot, &exam, &responses);
        print_regardless(if self.json { serde_json::to_string(&grade)? + "\n" } else { grade.to_string() })?;
        if let Some(mut suite) = mistakes {
            for answer in grade.answers.iter().filter(|answer| answer.is_wrong()) {
                let game = Game::from_moves(rules, answer.moves.iter().copied())?;
                suite.add(&game, |notation| format!("{bot} {}", answer.describe(&game, notation)));
            }
            suite.save()?;
        }
        if let Some(file) = junit.filter(|_| !arena.is_stopped()) {
            file.save(&junit_report(&Vec::from_iter(grade.answers.iter().map(|answer| answer.test_case(rules))))?)?;
        }
        let missed = self.min.filter(|&min| grade.sound_percent() < Some(min));
        missed.inspect(|min| note(format_args!("inarow: fewer than {min}% of the answers are sound")));
        Ok(Exit::success_if(missed.is_none() && suite.is_none_or(|suite| suite.bad_lines == 0)))
    }

    fn read_suite(&self, setup: &ArenaSetup<'_>) -> anyhow::Result<Option<Suite>> {
        let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let suites = self.suite.as_deref().into_iter().chain(self.save_mistakes.as_deref());
        let junit = self.junit.as_deref().and_then(place);
        ensure!(
            junit.is_none() || suites.map(place).all(|suite| suite != junit),
            "--junit would replace the suite; name another file"
        );
        let Some(path) = &self.suite else { return Ok(None) };
        let suite = Suite::read(path, setup.rules, self.notation.notation)?;
        ensure!(!suite.games.is_empty(), "{} holds no position", path_name(path));
        Ok(Some(suite))
    }

    fn ask(
        &self,
        arena: &Arena<'_>,
        mut pool: WorkerPool<'_>,
        exam: &Exam,
    ) -> anyhow::Result<BTreeMap<usize, ExamAnswer>> {
        let (asking, mut responses) =
            (progress_bar(Some(exam.questions.len() as u64), "positions asked"), BTreeMap::new());
        let probe = Probe { arena, seed: self.seed };
        pool.run(
            exam.questions.iter().enumerate(),
            |cache, (index, question): (usize, &Question)| Ok((index, probe.ask(cache, index, &question.moves)?)),
            |(index, (answer, usage))| {
                responses
                    .insert(index, ExamAnswer { answer, refused: usage.refused, is_exact: None, lengths: [None; 2] });
                asking.inc(1);
                anyhow::Ok(())
            },
        )?;
        Ok(responses)
    }
}

/// Finds out which of the sound answers have the best exact score.
fn find_exact(
    examiner: &Examiner,
    exam: &Exam,
    responses: &mut BTreeMap<usize, ExamAnswer>,
    threads: usize,
) -> anyhow::Result<()> {
    let sound = responses
        .iter()
        .filter(|(index, response)| Verdict::of(&exam.questions[**index], &response.answer) == Verdict::Sound);
    let sound = Vec::from_iter(sound.filter_map(|(&index, response)| Some((index, *response.answer.as_ref().ok()?))));
    let progress = progress_bar(Some(sound.len() as u64), "answers scored");
    let prove = |&(index, number): &(usize, usize)| (index, examiner.is_exact(&exam.questions[index].moves, number));
    map_in_order(&sound, threads, prove, |(index, is_exact)| {
        progress.inc(1);
        let is_exact = is_exact?;
        responses.entry(index).and_modify(|response| response.is_exact = is_exact);
        Ok(())
    })
}

fn measure_mistakes(
    examiner: &Examiner,
    exam: &Exam,
    responses: &mut BTreeMap<usize, ExamAnswer>,
    threads: usize,
) -> anyhow::Result<()> {
    let answer = |index: usize| Some((index, *responses[&index].answer.as_ref().ok()?));
    let mistakes = Vec::from_iter(Grade::to_measure(exam, responses).into_iter().filter_map(answer));
    let measure = |&(index, number): &(usize, usize)| (index, examiner.lengths(&exam.questions[index].moves, number));
    map_in_order(&mistakes, threads, measure, |(index, lengths)| {
        let lengths = lengths?;
        responses.entry(index).and_modify(|response| response.lengths = lengths);
        Ok(())
    })
}
