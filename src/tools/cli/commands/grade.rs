//! `inarow grade`: bots' answers, judged by perfect play.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::Args;

use super::super::arena_setup::{ArenaSetup, BOT_HELP, GameFlags, MachineFlags};
use super::super::console::{note, print_regardless};
use super::super::exit::Exit;
use super::super::flags::{NotationFlag, SolverFlags, file_name, from_one_to};
use super::super::progress::Terminal;
use crate::engine::game::{Game, Rules};
use crate::engine::notation::Hints;
use crate::engine::review::Question;
use crate::engine::text::{counted, percentage};
use crate::tools::arena::{BotSpec, LogFolder};
use crate::tools::job::{Advice, path_name};
use crate::tools::judge::{
    Comparison, Exam, ExamOptions, Grade, Grades, GrowingSuite, MAX_SUITE, grade_bots, read_baseline, read_suite,
};
use crate::tools::output::{OutputFile, OutputKind, junit_report};
use crate::tools::report::test_cases;

const EXAMPLES: &str = "Examples:
  inarow grade connect4 \"python3 bot.py\" --save-mistakes suite.txt
  inarow grade connect4 \"python3 bot.py\" --suite suite.txt --min 95 --junit results.xml
  inarow grade connect4 \"python3 bot.py\" --depth 4 --baseline earlier.json
  inarow grade connect4 old=./bot-v1 new=./bot";
const HASH_HELP: &str = "The size of the solver's table, in megabytes. On boards other than the standard ones, \
    each thread has its own [default: 64; on other boards, 8]";

/// Ask bots about positions, and judge each answer by perfect play
#[derive(Args)]
#[command(mut_arg("hash", |flag| flag.help(HASH_HELP)))]
#[command(after_help = format!("{BOT_HELP}\n\n{EXAMPLES}"))]
pub struct GradeArgs {
    #[command(flatten)]
    flags: GameFlags,
    /// The bots to grade. Each later one is compared with the first
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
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
    /// Add each position that a bot gets wrong, or fails on, to this suite
    #[arg(long, value_name = "FILE", value_parser = file_name())]
    save_mistakes: Option<PathBuf>,
    /// Count only mistakes that show within this many moves of both sides, as a bot of that depth can avoid those
    #[arg(long, value_name = "N", value_parser = from_one_to(Question::HORIZON))]
    depth: Option<usize>,
    /// List only what is newly broken since this output of --json, and exit with status 1 if anything is
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Exit with status 1 if a smaller share of any bot's answers is sound
    #[arg(long, value_name = "PERCENT", value_parser = percentage)]
    min: Option<f64>,
    /// Also write JUnit XML, with a test case for each position
    #[arg(long, value_name = "FILE", value_parser = file_name())]
    junit: Option<PathBuf>,
    /// Print the grade as JSON
    #[arg(long)]
    json: bool,
    /// Print a row for each bot, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Save the lines to and from each bot, in a file for each position and bot
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl GradeArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let setup = ArenaSetup::new(&self.flags, self.machine, &self.bots, advice)?;
        setup.conclude(self.grade(&setup))
    }

    fn grade(&self, setup: &ArenaSetup<'_>) -> anyhow::Result<Exit> {
        let (rules, notation, terminal) = (setup.rules, self.notation.notation, Terminal::default());
        let (suite, inputs) = (
            self.read_suite(rules, &terminal)?,
            Vec::from_iter(setup.bots.iter().flat_map(BotSpec::files).chain(self.baseline.clone())),
        );
        ensure!(
            self.baseline.is_none() || setup.bots.len() == 1,
            "--baseline takes one bot; several are compared with the first"
        );
        let baseline = self.baseline.as_deref().map(|path| read_baseline(path, rules, self.depth)).transpose()?;
        let junit = self.junit.as_deref().map(|path| OutputFile::new(path, OutputKind::Junit, &inputs)).transpose()?;
        let mistakes =
            self.save_mistakes.as_deref().map(|path| GrowingSuite::new(path, rules, notation, &inputs)).transpose()?;
        let logs = self.logs.as_deref().map(LogFolder::create).transpose()?;
        let arena = setup.arena(logs.is_some())?;
        let options = ExamOptions {
            suite: suite.as_deref(),
            count: self.positions,
            seed: self.seed,
            jobs: setup.jobs,
            threads: self.solver.thread_count(),
            megabytes: self.solver.hash,
            depth: self.depth,
            baseline: baseline.as_ref(),
        };
        let grades = grade_bots::<anyhow::Error>(&arena, &options, logs.as_ref(), &terminal)?;
        if grades.is_empty() {
            return Ok(Exit::Success);
        }
        let mut exit = terminal.finish();
        print_regardless(self.text(&grades)?)?;
        if let Some(mut suite) = mistakes {
            grades.iter().for_each(|grade| suite.add_wrong_answers(grade));
            suite.save(&terminal)?;
        }
        if let Some(file) = junit.filter(|_| !arena.is_stopped()) {
            file.save(&junit_report(&test_cases(&grades))?)?;
        }
        if let Some(Comparison { compared, broken, .. }) = grades[0].baseline {
            let fewer = grades[0].answers.len().min(baseline.map_or(0, |marks| marks.len()));
            ensure!(
                2 * compared > fewer,
                "the baseline has only {compared} of these positions; use its --suite, or its --seed and --positions"
            );
            if broken > 0 {
                note(format_args!("inarow: newly broken: {}", counted(broken, "position")));
                exit = Exit::Failure;
            }
        }
        let Some(min) = self.min else { return Ok(exit) };
        let below = grades.iter().filter(|grade| grade.sound_percent() < Some(min)).inspect(|grade| {
            let whose = if grades.len() > 1 { format!(" of {}", grade.bot) } else { String::new() };
            note(format_args!("inarow: fewer than {min}% of the answers{whose} are sound"));
        });
        Ok(if below.count() > 0 { Exit::Failure } else { exit })
    }

    fn text(&self, grades: &[Grade]) -> serde_json::Result<String> {
        let all = Grades::of(grades);
        Ok(match (self.bots.len(), self.json) {
            _ if self.csv => all.csv()?,
            (1, true) => serde_json::to_string(&grades[0])? + "\n",
            (1, false) => grades[0].to_string(),
            (_, true) => serde_json::to_string(&all)? + "\n",
            (_, false) => all.to_string(),
        })
    }

    fn read_suite(&self, rules: Rules, terminal: &Terminal) -> anyhow::Result<Option<Vec<Game>>> {
        let place = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let suites = self.suite.as_deref().into_iter().chain(self.save_mistakes.as_deref());
        let junit = self.junit.as_deref().and_then(place);
        ensure!(
            junit.is_none() || suites.map(place).all(|suite| suite != junit),
            "--junit would replace the suite; name another file"
        );
        let Some(path) = &self.suite else { return Ok(None) };
        let suite = read_suite(path, Hints::new(rules, self.notation.notation), terminal)?;
        ensure!(!suite.is_empty(), "{} holds no position", path_name(path));
        Ok(Some(suite))
    }
}
