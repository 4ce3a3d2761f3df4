//! `inarow grade`: one bot's answers, judged by perfect play.

use std::collections::BTreeMap;
use std::slice;

use clap::Args;

use super::arena_setup::{ArenaSetup, BOT_HELP, GameFlags, MachineFlags};
use super::console::print_as;
use super::exit::Exit;
use super::flags::{SolverFlags, from_one_to};
use super::progress::progress_bar;
use crate::arena::{Probe, WorkerPool};
use crate::judge::{Exam, Question};
use crate::remedy::Advice;
use crate::report::Grade;

const MAX_POSITIONS: usize = 100_000;
const HASH_HELP: &str = "The size of the solver's table, in megabytes. On boards other than the standard ones, \
    each thread has its own [default: 64; on other boards, 8]";

/// Ask a bot about positions, and judge each answer by perfect play
#[derive(Args)]
#[command(mut_arg("hash", |flag| flag.help(HASH_HELP)))]
#[command(after_help = format!("{BOT_HELP}\n\nExample:\n  inarow grade connect4 \"python3 bot.py\" --positions 1000"))]
pub struct GradeArgs {
    #[command(flatten)]
    flags: GameFlags,
    /// The bot to grade
    bot: String,
    /// How many positions to ask about
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = from_one_to(MAX_POSITIONS))]
    positions: usize,
    /// The seed for the positions and the bot
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print the grade as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    solver: SolverFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl GradeArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        let setup = ArenaSetup::new(&self.flags, self.machine, slice::from_ref(&self.bot), advice)?;
        setup.conclude(self.grade(&setup))
    }

    fn grade(&self, setup: &ArenaSetup<'_>) -> anyhow::Result<Exit> {
        let arena = setup.arena(false)?;
        let mut pool = WorkerPool::new(&arena, setup.jobs);
        pool.start_all()?.require_none()?;

        // The proofs come first, so that they do not take the cores from a bot on its clock.
        let proving = progress_bar(Some(self.positions as u64), "positions proved");
        let mut exam = Exam::new(setup.rules, self.seed, self.positions);
        exam.draw(self.solver.thread_count(), self.solver.hash, &arena.stop, || proving.inc(1))?;
        drop(proving);

        let (asking, mut answers) =
            (progress_bar(Some(exam.questions.len() as u64), "positions asked"), BTreeMap::new());
        let mut refused = 0;
        let probe = Probe { arena: &arena, seed: self.seed };
        pool.run(
            exam.questions.iter().enumerate(),
            |cache, (index, question): (usize, &Question)| Ok((index, probe.ask(cache, index, &question.moves)?)),
            |(index, (answer, used))| {
                refused += u64::from(used.refused);
                answers.insert(index, answer);
                asking.inc(1);
                anyhow::Ok(())
            },
        )?;
        drop((asking, pool));
        if !answers.is_empty() || !arena.is_stopped() {
            print_as(&Grade::of(&setup.bots[0].name, &exam, &answers, refused), self.json)?;
        }
        Ok(Exit::Success)
    }
}
