//! What `match`, `check` and `grade` share: the board, the clock, and an arena that a signal stops.

use std::collections::HashSet;
use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use anyhow::{Context, bail};
use clap::Args;

use super::clock_flags::ClockFlags;
use super::console;
use super::exit::Exit;
use super::flags::{BoardFlags, from_one_to};
use crate::engine::game::Rules;
use crate::engine::parallel::{MAX_THREADS, core_count, locked};
use crate::tools::arena::{Arena, ArenaError, BotSpec, TournamentError, name_bots};
use crate::tools::job::{Advice, path_name};
use crate::tools::os::{Children, Core, Interrupt};
use crate::tools::process::{Wrapper, is_stray, kill_all, measures_memory, suspend_all_during};
use crate::tools::record::{Resources, TimeControl};

pub const BOT_HELP: &str = "A bot is a level (random, easy, medium, hard, perfect, tricky, elo:N), an executable file, \
    a folder, a command in quotes, connectx:AGENT.py or gomocup:COMMAND. NAME= before it gives it a name.";

#[derive(Args)]
pub struct GameFlags {
    #[command(flatten)]
    board: BoardFlags,
    #[command(flatten)]
    clock: ClockFlags,
    /// Put these words before each bot's command, as for a sandbox
    #[arg(long, value_name = "COMMAND", help_heading = "Machine", value_parser = Wrapper::new)]
    wrap: Option<Wrapper>,
}

#[derive(Args, Clone, Copy)]
pub struct MachineFlags {
    /// How many games or positions are played at once [default: all cores]
    #[arg(long, value_name = "N", help_heading = "Machine", value_parser = from_one_to(MAX_THREADS))]
    pub jobs: Option<usize>,
    #[command(flatten)]
    pub resources: ResourceFlags,
}

#[derive(Args, Clone, Copy)]
pub struct ResourceFlags {
    /// Give each job a core of its own
    #[arg(long, help_heading = "Machine")]
    fair: bool,
    /// Let waiting bots compute. Otherwise one that does is suspended while another thinks
    #[arg(long, help_heading = "Machine", conflicts_with = "fair")]
    ponder: bool,
    /// A bot loses if its processes together hold more resident memory than this
    #[arg(long, value_name = "MB", help_heading = "Machine", value_parser = clap::value_parser!(u32).range(1..))]
    memory_mb: Option<u32>,
}

pub struct ArenaSetup<'a> {
    pub rules: Rules,
    pub time_control: TimeControl,
    pub resources: Resources,
    pub jobs: usize,
    pub bots: Vec<BotSpec>,
    advice: &'a Advice,
    interrupt: Interrupt,
}

/// From here on, a signal raises `stop`, and no bot outlives this process.
pub fn catch_signals(interrupt: &Interrupt, stop: &Arc<AtomicBool>) -> anyhow::Result<()> {
    interrupt
        .catch(stop, Children { suspend_during: suspend_all_during, kill: kill_all })
        .context("cannot catch signals")
}

/// A pattern such as `subs/*/` also takes in what unpacking has left there.
pub fn without_strays(arguments: &[String]) -> Vec<String> {
    let (strays, kept): (Vec<String>, Vec<String>) = arguments.iter().cloned().partition(|argument| {
        let path = Path::new(argument);
        path.is_dir() && path.file_name().is_some_and(|name| is_stray(&name.to_string_lossy()))
    });
    // A check of no program at all would pass.
    if kept.is_empty() {
        return strays;
    }
    for stray in strays.iter().map(Path::new).map(path_name) {
        console::note(format_args!("inarow: {stray} is passed over; if it is meant, put NAME= before it"));
    }
    kept
}

impl<'a> ArenaSetup<'a> {
    pub fn new(flags: &GameFlags, machine: MachineFlags, bots: &[String], advice: &'a Advice) -> anyhow::Result<Self> {
        let rules = flags.board.rules()?;
        let ResourceFlags { fair, ponder, memory_mb } = machine.resources;
        if memory_mb.is_some() && !measures_memory() {
            bail!("--memory-mb needs Windows, or Linux with /proc, as a bot's memory cannot be measured here");
        }
        let (resources, jobs) =
            (Resources { fair, ponder: Some(ponder), memory_mb }, machine.jobs.unwrap_or_else(core_count));
        let mut bots = name_bots(&without_strays(bots), rules)?;
        let time_control = flags.clock.apply(&mut bots)?;
        flags.wrap.iter().for_each(|wrapper| bots.iter_mut().for_each(|bot| bot.wrap(wrapper)));
        Ok(Self { rules, time_control, resources, jobs, bots, advice, interrupt: Interrupt::default() })
    }

    /// From here on, a signal stops the arena, and the caller must `conclude`.
    pub fn arena(&self, keeps_logs: bool) -> anyhow::Result<Arena<'_>> {
        let (stop, warned) = (Arc::<AtomicBool>::default(), Mutex::new(HashSet::new()));
        catch_signals(&self.interrupt, &stop)?;
        let warn = Box::new(move |subject: &str, warning: &str| {
            let text = format!("{subject}: {warning}");
            if locked(&warned).insert(text.clone()) {
                console::warn(text);
            }
        });
        let cores = if self.resources.fair { Core::claim(self.jobs).context("--fair is refused")? } else { Vec::new() };
        if cores.iter().any(Core::is_shared) {
            console::warn("other matches with --fair have left too few cores, so some are shared with them");
        }
        let plain = Arena::new(self.rules, self.time_control, &self.bots, self.advice);
        Ok(Arena { resources: self.resources, cores, keeps_logs, stop, warn, ..plain })
    }

    /// `exit`, unless a signal has stopped the arena.
    pub fn conclude(&self, exit: anyhow::Result<Exit>) -> anyhow::Result<Exit> {
        let is_stop = |error: &anyhow::Error| {
            matches!(error.downcast_ref(), Some(ArenaError::Stopped))
                || matches!(error.downcast_ref(), Some(TournamentError::Arena(ArenaError::Stopped)))
        };
        match (self.interrupt.termination(), exit) {
            (None, exit) => exit,
            (_, Err(error)) if !is_stop(&error) => Err(error),
            (Some(termination), _) => Ok(Exit::Signalled(termination)),
        }
    }
}
