//! `inarow match`: bots against each other.

use std::path::PathBuf;

use anyhow::{anyhow, bail, ensure};
use clap::Args;

use super::super::arena_setup::{ArenaSetup, BOT_HELP, GameFlags, MachineFlags};
use super::super::console::note;
use super::super::exit::{Exit, is_closed_stdout};
use super::super::flags::{NotationFlag, file_name, from_one_to};
use super::super::match_display::{MatchDisplay, WatchOutput};
use super::super::progress::Terminal;
use super::super::summary_flags::SummaryFlags;
use crate::engine::text::quoted;
use crate::tools::arena::{OpeningSource, RecordTarget, Tournament, TournamentError, WorkerPool};
use crate::tools::games::warn_of_torn_line;
use crate::tools::job::{Advice, path_name};
use crate::tools::record::{Entrant, Header, Settings, Shard, Source};
use crate::tools::report::{Requirement, Summary};
use crate::tools::stats::Sprt;

const EXAMPLES: &str = "Examples:
  inarow match connect4 \"python3 bot.py\" medium
  inarow match connect4 new=./bot old=./bot-v1 --sprt 0,20 --out match.jsonl";

/// Play bots against each other, and rate them
#[derive(Args)]
#[command(after_help = format!("{BOT_HELP}\n\n{EXAMPLES}"))]
pub struct MatchArgs {
    #[command(flatten)]
    flags: GameFlags,
    /// Two or more bots
    #[arg(required = true, value_name = "BOT")]
    bots: Vec<String>,
    /// Play the first bot against each of the rest, and not all against all
    #[arg(long)]
    gauntlet: bool,
    /// Games for each pairing, in pairs with the sides swapped [default: 100; with --sprt, at most 100000]
    #[arg(long, value_name = "N", value_parser = from_one_to(Header::MAX_GAMES as usize))]
    games: Option<usize>,
    /// none, random:N, balanced:N, central:N, or a file of positions [default: none; with --sprt, random:4 and then longer ones]
    #[arg(long, value_name = "SOURCE")]
    openings: Option<OpeningSource>,
    /// Take the file's openings in an order drawn from the seed
    #[arg(long)]
    shuffle: bool,
    #[command(flatten)]
    notation: NotationFlag,
    /// The seed for the openings and the bots
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop once it is clear whether the first of two bots leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,
    /// Exit with status 1 unless this holds: h1 (the SPRT's verdict), no-forfeits, or score=PERCENT (the first bot's least)
    #[arg(long, value_name = "CONDITION")]
    require: Vec<Requirement>,
    /// Write the record to this new file
    #[arg(long, value_name = "FILE", value_parser = file_name())]
    out: Option<PathBuf>,
    /// Play only the games that the record lacks
    #[arg(long, requires = "out")]
    resume: bool,
    /// Resume even if the files of a bot that has played have changed
    #[arg(long, requires = "resume")]
    allow_changed_bots: bool,
    /// Play every Nth pair of games, from the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Leave out the bots that cannot start
    #[arg(long)]
    keep_going: bool,
    /// Save the lines to and from each bot, in a file for each game and bot
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Print each move as it is played, one game at a time
    #[arg(long)]
    watch: bool,
    #[command(flatten)]
    summary: SummaryFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl MatchArgs {
    pub fn run(self, advice: &Advice) -> anyhow::Result<Exit> {
        // A shell passes on a pattern that matches nothing.
        if let [pattern] = &self.bots[..] {
            ensure!(!pattern.contains('*'), "no file or folder matches {}, so there are no bots", quoted(pattern));
        }
        ensure!(
            self.sprt.is_some() || !self.require.contains(&Requirement::H1),
            "--require h1 needs --sprt, as in --sprt 0,20"
        );
        let mut machine = self.machine;
        machine.jobs = if self.watch { Some(1) } else { machine.jobs };
        let mut setup = ArenaSetup::new(&self.flags, machine, &self.bots, advice)?;
        let mut tournament = self.tournament(&setup)?;
        tournament.add_withdrawn(&mut setup.bots);
        if !self.allow_changed_bots {
            tournament.require_unchanged(&setup.bots)?;
        }
        let anchors = self.summary.anchors(&tournament.header)?;
        let arena = setup.arena(self.logs.is_some())?;
        let mut pool = WorkerPool::new(&arena, setup.jobs);
        if let Err(error) = tournament.start_bots(&mut pool, self.keep_going) {
            return setup.conclude(Err(error.into()));
        }
        let watch =
            self.watch.then_some(if self.summary.is_for_people() { WatchOutput::Stdout } else { WatchOutput::Stderr });
        let display = MatchDisplay::new(&tournament, watch, &arena.stop);
        let played = tournament.play(&arena, pool, self.logs.as_deref(), &display);
        let ending = played.map_err(anyhow::Error::from).and(display.finish().map_err(anyhow::Error::from));
        // Whatever has stopped the match, the games that were finished get their summary.
        let Tournament { header, scoreboard, game_index, .. } = &tournament;
        let summary = Summary::of(header, scoreboard, game_index, &anchors, advice);
        let printed = if ending.is_ok() || scoreboard.games > 0 { self.summary.print(&summary) } else { Ok(()) };
        setup.conclude(match ending.and(printed) {
            // A reader that has left must not hide a requirement that is not met.
            Err(error) if !is_closed_stdout(&error) => Err(error),
            _ => {
                let is_complete = tournament.remaining().next().is_none();
                let shortfalls =
                    self.require.iter().filter_map(|requirement| requirement.shortfall(&summary, is_complete));
                Ok(Exit::success_if(shortfalls.inspect(|cause| note(format_args!("inarow: {cause}"))).count() == 0))
            }
        })
    }

    fn tournament(&self, setup: &ArenaSetup<'_>) -> anyhow::Result<Tournament> {
        let header = self.header(setup);
        header.check()?;
        let default = if self.sprt.is_some() { OpeningSource::Random(4) } else { OpeningSource::None };
        let mut source = self.openings.clone().unwrap_or(default);
        match &mut source {
            OpeningSource::File { notation, is_shuffled, .. } => {
                (*notation, *is_shuffled) = (self.notation.notation, self.shuffle)
            }
            _ if self.shuffle => {
                bail!("--shuffle is for a file of --openings; the others come in a random order anyway")
            }
            _ => ensure!(self.notation.notation.is_none(), "--notation is for a file of --openings"),
        }
        let target = self.out.as_deref().map(|path| RecordTarget { path, resumes: self.resume });
        let tournament = Tournament::new(header, &source, target).map_err(|error| match error {
            TournamentError::OtherMatch(path, difference) => {
                // The header's keys are named after the flags.
                let difference = difference.describe(|key| format!("--{}", key.replace('_', "-")));
                anyhow!("cannot resume {}: its match has {difference}", path_name(&path))
            }
            error => error.into(),
        })?;
        if let (Some(path), Some(line)) = (&self.out, tournament.resumption.torn_line) {
            warn_of_torn_line(&Terminal::default(), &path_name(path), line);
        }
        Ok(tournament)
    }

    /// All but the openings' label.
    fn header(&self, ArenaSetup { rules, time_control, resources, bots, .. }: &ArenaSetup<'_>) -> Header {
        let bots = bots.iter().map(|bot| Entrant {
            name: bot.name.clone(),
            command: bot.command.clone(),
            clock: bot.clock,
            ..Entrant::default()
        });
        let Self { seed, gauntlet, sprt, shard, .. } = *self;
        let plain = Header::new(Source::Match, *rules, bots.collect(), Some(*time_control));
        Header {
            settings: Settings { seed, gauntlet, resources: *resources, sprt, ..plain.settings },
            games: self.games.unwrap_or(if sprt.is_some() { 100_000 } else { 100 }) as u64,
            shard,
            longer_openings: sprt.is_some() && self.openings.is_none(),
            ..plain
        }
    }
}
