//! `inarow grade`: one bot's answers, judged by perfect play.

use std::path::{Path, PathBuf};
use std::slice;

use anyhow::ensure;
use clap::Args;

use super::super::arena_setup::{ArenaSetup, BOT_HELP, GameFlags, MachineFlags};
use super::super::console::{note, print_regardless};
use super::super::exit::Exit;
use super::super::flags::{NotationFlag, SolverFlags, file_name, from_one_to};
use super::super::progress::Terminal;
use crate::game::{Game, Rules};
use crate::judge::{Exam, ExamOptions, GrowingSuite, MAX_SUITE, grade_bot, read_suite};
use crate::notation::Hints;
use crate::output::{OutputFile, OutputKind, junit_report};
use crate::report::test_cases;
use crate::text::{Advice, path_name};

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
        let (rules, notation, terminal) = (setup.rules, self.notation.notation, Terminal::default());
        let (suite, bot_files) = (self.read_suite(rules, &terminal)?, setup.bots[0].files());
        let junit =
            self.junit.as_deref().map(|path| OutputFile::new(path, OutputKind::Junit, &bot_files)).transpose()?;
        let mistakes = self
            .save_mistakes
            .as_deref()
            .map(|path| GrowingSuite::new(path, rules, notation, &bot_files))
            .transpose()?;
        let arena = setup.arena(false)?;
        let options = ExamOptions {
            suite: suite.as_deref(),
            count: self.positions,
            seed: self.seed,
            jobs: setup.jobs,
            threads: self.solver.thread_count(),
            megabytes: self.solver.hash,
        };
        let Some(grade) = grade_bot::<anyhow::Error>(&arena, &options, &terminal)? else {
            return Ok(Exit::Success);
        };
        let exit = terminal.finish();
        print_regardless(if self.json { serde_json::to_string(&grade)? + "\n" } else { grade.to_string() })?;
        if let Some(mut suite) = mistakes {
            suite.add_wrong_answers(&grade);
            suite.save(&terminal)?;
        }
        if let Some(file) = junit.filter(|_| !arena.is_stopped()) {
            file.save(&junit_report(&test_cases(&grade))?)?;
        }
        let missed = self.min.filter(|&min| grade.sound_percent() < Some(min));
        missed.inspect(|min| note(format_args!("inarow: fewer than {min}% of the answers are sound")));
        Ok(if missed.is_some() { Exit::Failure } else { exit })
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
        let suite = read_suite(path, Hints { rules: Some(rules), notation: self.notation.notation }, terminal)?;
        ensure!(!suite.is_empty(), "{} holds no position", path_name(path));
        Ok(Some(suite))
    }
}
