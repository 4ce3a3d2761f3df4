//! `inarow match`: bots against each other.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, bail, ensure};
use clap::Args;

use super::arena_setup::{ArenaSetup, BOT_HELP, GameFlags, JobsFlag};
use super::console::{cannot_write, print_as};
use super::exit::Exit;
use super::flags::{from_one_to, output_file};
use super::match_display::{MatchDisplay, Stream};
use super::records::read_record;
use crate::arena::{Arena, OpeningSource, Openings, Referee, Venue, order_of_play};
use crate::record::{
    Entrant, GameIndex, Header, RecordError, RecordLock, Records, ScheduledGame, Scoreboard, Settings, Shard,
};
use crate::report::Summary;
use crate::stats::Sprt;
use crate::text::path_name;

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
    /// none, random:N, balanced:N, or a file of move lists [default: none; with --sprt, random:4]
    #[arg(long, value_name = "SOURCE")]
    openings: Option<OpeningSource>,
    #[command(flatten)]
    jobs: JobsFlag,
    /// Fixes the openings and the bots' seeds
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Stop once it is clear whether the first of two bots leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, conflicts_with = "shard")]
    sprt: Option<Sprt>,
    /// Write the record to this new file
    #[arg(long, value_name = "FILE", value_parser = output_file())]
    out: Option<PathBuf>,
    /// Play only the games that the record lacks
    #[arg(long, requires = "out")]
    resume: bool,
    /// Play every Nth pair of games, from the Ith
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Leave out the bots that cannot start
    #[arg(long)]
    keep_going: bool,
    /// Save all that each bot hears and says, in a file for each game and bot
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    /// Print each move as it is played, one game at a time
    #[arg(long)]
    watch: bool,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
}

/// The games that have been played, before and in this run.
#[derive(Default)]
struct Played {
    scoreboard: Scoreboard,
    game_index: GameIndex,
}

impl MatchArgs {
    pub fn run(self) -> anyhow::Result<Exit> {
        let setup = ArenaSetup::new(&self.flags, &self.bots)?;
        let mut header = self.header(&setup);
        header.check().map_err(anyhow::Error::msg)?;
        let lock = self
            .out
            .as_ref()
            .map(|path| RecordLock::new(path, self.resume).with_context(|| cannot_write(path)))
            .transpose()?;
        let usual = if self.sprt.is_some() { OpeningSource::Random(4) } else { OpeningSource::None };
        let openings = Openings::make(
            self.openings.as_ref().unwrap_or(&usual),
            setup.rules,
            self.seed,
            header.schedule().rounds(),
        );
        let openings = openings.map_err(anyhow::Error::msg)?;
        header.settings.openings.clone_from(&openings.label);
        let mut played = self.played_earlier(lock.as_ref(), &header)?;

        let arena = setup.arena(self.logs.is_some())?;
        let mut venue = Venue::new(&arena, if self.watch { 1 } else { self.jobs.count() });
        if let Err(error) = self.call_the_roll(&mut venue, &setup, &mut header) {
            return setup.conclude(Err(error));
        }
        let referee = Referee { arena: &arena, seed: self.seed, openings: &openings };
        let ending = self.play(venue, &referee, lock, &header, &mut played);
        // Whatever has stopped the match, the games that were finished are worth their summary.
        let printed = match ending.is_ok() || played.scoreboard.games() > 0 {
            true => print_as(&Summary::of(&header, &played.scoreboard, &played.game_index), self.json),
            false => Ok(()),
        };
        setup.conclude(ending.and(printed).map(|()| Exit::Success))
    }

    /// All but the openings' label.
    fn header(&self, ArenaSetup { rules, time_control, bots, .. }: &ArenaSetup) -> Header {
        let bots =
            bots.iter().map(|bot| Entrant { name: bot.name.clone(), command: bot.command.clone(), left_out: None });
        let Self { seed, gauntlet, sprt, shard, .. } = *self;
        let settings = Settings {
            rules: *rules,
            bots: bots.collect(),
            seed,
            gauntlet,
            openings: String::new(),
            time_control: *time_control,
            sprt,
        };
        Header { settings, games: self.games.unwrap_or(if sprt.is_some() { 100_000 } else { 100 }) as u64, shard }
    }

    fn played_earlier(&self, lock: Option<&RecordLock>, header: &Header) -> anyhow::Result<Played> {
        let (Some(path), Some(file)) = (&self.out, lock.and_then(RecordLock::earlier)) else {
            return Ok(Played::default());
        };
        let (name, mut records, mut scoreboard) = (path_name(path), Records::default(), Scoreboard::default());
        let read = read_record(&mut records, &name, file, |header, game| {
            scoreboard.add(header, &game);
            Ok(())
        });
        match read {
            // The match was ended before its header was written.
            Err(error) if matches!(error.downcast_ref(), Some(RecordError::Empty { .. })) => {}
            read => read?,
        }
        if let Some(Err(difference)) = records.header().map(|earlier| header.check_resumes(earlier)) {
            bail!("cannot resume {name}: its match has {difference}");
        }
        Ok(Played { scoreboard, game_index: records.game_index })
    }

    fn call_the_roll(&self, venue: &mut Venue<'_>, setup: &ArenaSetup, header: &mut Header) -> anyhow::Result<()> {
        let failures = venue.roll_call()?;
        let can_play = |bots: &[usize; 2]| bots.iter().all(|&bot| failures[bot].is_none());
        if !self.keep_going || !header.schedule().pairings().iter().any(can_play) {
            setup.require_all(&failures)?;
        }
        for (bot, failure) in header.settings.bots.iter_mut().zip(failures) {
            bot.left_out = failure.map(|failure| failure.detail);
        }
        Ok(())
    }

    fn play(
        &self,
        mut venue: Venue<'_>,
        referee: &Referee<'_>,
        lock: Option<RecordLock>,
        header: &Header,
        Played { scoreboard, game_index }: &mut Played,
    ) -> anyhow::Result<()> {
        let Arena { stop, .. } = referee.arena;
        if let Some(folder) = &self.logs {
            fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {}", path_name(folder)))?;
        }
        let unwritten = || cannot_write(self.out.as_deref().unwrap_or(Path::new("")));
        let mut writer = lock.map(|lock| lock.begin(header)).transpose().with_context(unwritten)?;
        let (schedule, earlier, is_decided) = (header.schedule(), game_index.clone(), scoreboard.decision().is_some());
        let is_open = |scheduled: &ScheduledGame| {
            header.is_playable(scheduled)
                && self.shard.is_none_or(|shard| shard.holds(scheduled.index))
                && !earlier.has(scheduled.index)
        };
        let open = || order_of_play(&schedule).take_while(|_| !is_decided).filter(is_open);
        let watch_stream = self.watch.then_some(if self.json { Stream::Stderr } else { Stream::Stdout });
        let display = MatchDisplay::new(header, watch_stream, stop, || open().count() as u64);
        venue.share(
            open(),
            |corner, scheduled| referee.play(corner, scheduled, display.watch(scheduled)),
            |(game, logs)| {
                writer.iter_mut().try_for_each(|writer| writer.append(&game)).with_context(unwritten)?;
                ensure!(game_index.enter(&game).is_ok_and(|is_new| is_new), "game {} was played twice", game.index);
                scoreboard.add(header, &game);
                if scoreboard.decision().is_some() {
                    stop.store(true, Relaxed);
                }
                for (side, (folder, log)) in
                    logs.iter().filter_map(|log| self.logs.as_ref().zip(log.as_ref())).enumerate()
                {
                    let path =
                        folder.join(format!("game-{}-{}.log", game.index, header.settings.bots[game.bots[side]].name));
                    fs::write(&path, log).with_context(|| cannot_write(&path))?;
                }
                display.count(&game, scoreboard);
                Ok(())
            },
        )?;
        Ok(display.leave()?)
    }
}
