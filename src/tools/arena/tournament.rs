//! Runs a match: resumes its record, plays the games that are missing, and stops when an SPRT has decided.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering::Relaxed;

use super::referee::Referee;
use super::schedule::{GameQueue, order_of_play};
use super::{Arena, ArenaError, BotSpec, LogFolder, OpeningSource, Openings, OpeningsError, StartFailures, WorkerPool};
use crate::engine::game::Game;
use crate::engine::text::{joined, quoted};
use crate::tools::job::{AccessError, Remedy, path_name};
use crate::tools::record::{
    Difference, Entrant, GameIndex, Header, LockError, PlayedGame, RecordError, RecordLock, Resumption, ScheduledGame,
    Scoreboard,
};

/// Is told how a match goes.
pub trait Observer: Sync {
    /// Returns a function that receives each position of that game.
    fn game_started(&self, scheduled: ScheduledGame) -> impl FnMut(&Game);

    fn game_ended(&self, game: &PlayedGame, scoreboard: &Scoreboard);
}

#[derive(Debug, thiserror::Error)]
pub enum TournamentError {
    #[error("cannot write {}", path_name(.0))]
    Lock(PathBuf, #[source] LockError),
    #[error("cannot write {}", path_name(.0))]
    Write(PathBuf, #[source] io::Error),
    #[error(transparent)]
    Logs(#[from] AccessError),
    #[error("cannot resume {}: its match has {}", path_name(.0), .1)]
    OtherMatch(PathBuf, Difference),
    #[error("cannot resume {}: it has games that were played before the files of {} changed", path_name(.0), .1)]
    ChangedBots(PathBuf, String),
    #[error("game {0} was played twice")]
    PlayedTwice(u64),
    #[error(transparent)]
    Record(#[from] RecordError),
    #[error(transparent)]
    Openings(#[from] OpeningsError),
    #[error(transparent)]
    Start(#[from] StartFailures),
    #[error(transparent)]
    Arena(#[from] ArenaError),
}

impl TournamentError {
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            Self::Lock(_, LockError::Exists) => Some(Remedy::ResumeMatch),
            Self::ChangedBots(..) => Some(Remedy::AllowChangedBots),
            Self::Openings(error) => error.remedy(),
            Self::Arena(error) => error.remedy(),
            _ => None,
        }
    }
}

/// Where a match keeps its games.
#[derive(Clone, Copy)]
pub struct RecordTarget<'a> {
    pub path: &'a Path,
    /// Whether to go on with a record that is there.
    pub resumes: bool,
}

pub struct Tournament {
    pub header: Header,
    /// These two hold the games of earlier runs too.
    pub scoreboard: Scoreboard,
    pub game_index: GameIndex,
    pub resumption: Resumption,
    pub openings: Openings,
    /// The places of the record's bots that were not named again.
    withdrawn: Vec<usize>,
    lock: Option<RecordLock>,
}

impl Tournament {
    /// Locks and reads the record, and makes the openings. It starts no bot and changes no file.
    pub fn new(
        mut header: Header,
        source: &OpeningSource,
        target: Option<RecordTarget<'_>>,
    ) -> Result<Self, TournamentError> {
        let lock = |RecordTarget { path, resumes }| {
            RecordLock::new(path, resumes).map_err(|error| TournamentError::Lock(path.to_owned(), error))
        };
        let lock = target.map(lock).transpose()?;
        let openings = Openings::make(source, header.settings.rules, header.settings.seed, header.schedule().rounds())?;
        header.settings.openings.clone_from(&openings.label);
        let (scoreboard, game_index) = Default::default();
        let mut tournament = Self {
            header,
            scoreboard,
            game_index,
            resumption: Resumption::default(),
            openings,
            withdrawn: Vec::new(),
            lock,
        };
        tournament.read_earlier_games()?;
        if tournament.header.longer_openings {
            tournament.openings.go_on_to_longer(tournament.header.settings.seed);
        }
        Ok(tournament)
    }

    /// Makes the named `bots` agree with the header.
    pub fn add_withdrawn(&self, bots: &mut Vec<BotSpec>) {
        self.withdrawn
            .iter()
            .for_each(|&place| bots.insert(place, BotSpec::withdrawn(&self.header.settings.bots[place])));
    }

    /// Fails if the record has a game that one of `bots` played with other files than it has now.
    pub fn require_unchanged(&self, bots: &[BotSpec]) -> Result<(), TournamentError> {
        let has_changed = |(bot, spec): &(&Entrant, &BotSpec)| {
            bot.has_changed || (bot.digest.is_some() && spec.digest() != bot.digest)
        };
        let changed = self.header.settings.bots.iter().zip(bots).filter(has_changed);
        let names = joined(changed.map(|(bot, _)| quoted(&bot.name)), ", ");
        match &self.lock {
            Some(lock) if !names.is_empty() => Err(TournamentError::ChangedBots(lock.path().to_owned(), names)),
            _ => Ok(()),
        }
    }

    /// Starts each bot once. With `keeps_going`, those that fail are left out, as long as a pairing remains.
    pub fn start_bots(&mut self, pool: &mut WorkerPool<'_>, keeps_going: bool) -> Result<(), TournamentError> {
        let mut failures = pool.start_all()?;
        for (bot, (_, failure)) in self.header.settings.bots.iter_mut().zip(&failures.0) {
            bot.left_out = failure.as_ref().map(|failure| failure.detail.clone());
        }
        let can_play = |bots: &[usize; 2]| bots.iter().all(|&bot| failures.0[bot].1.is_none());
        if !self.header.schedule().pairings().iter().any(can_play) {
            failures.require_none()?;
        } else if !keeps_going {
            self.withdrawn.iter().for_each(|&bot| failures.0[bot].1 = None);
            failures.require_none()?;
        }
        Ok(())
    }

    /// The games still to be played, in their order.
    pub fn remaining(&self) -> impl Iterator<Item = ScheduledGame> + use<> {
        let (header, played) = (self.header.clone(), self.game_index.clone());
        let has_ended = self.scoreboard.sprt.has_ended();
        order_of_play(header.schedule()).take_while(move |_| !has_ended).filter(move |game| {
            header.is_playable(game)
                && header.shard.is_none_or(|shard| shard.holds(game.index))
                && !played.has(game.index)
        })
    }

    /// Plays the remaining games, until the arena is stopped. `logs` is the folder for the bots' logs.
    pub fn play(
        &mut self,
        arena: &Arena<'_>,
        mut pool: WorkerPool<'_>,
        logs: Option<&Path>,
        observer: &impl Observer,
    ) -> Result<(), TournamentError> {
        let logs = logs.map(LogFolder::create).transpose()?;
        let path = self.lock.as_ref().map(|lock| lock.path().to_owned()).unwrap_or_default();
        let unwritten = |error| TournamentError::Write(path.clone(), error);
        let current = self.header_with_digests(arena);
        let begin = |lock: RecordLock| lock.begin(&current, &self.resumption);
        let mut writer = self.lock.take().map(begin).transpose().map_err(unwritten)?;
        if let Some(cause) = writer.as_ref().and_then(|writer| writer.unlocked.as_ref()) {
            (arena.warn)(&path_name(&path), &format!("it cannot be locked ({cause}), so let no other match write it"));
        }
        let referee = Referee { arena, seed: self.header.settings.seed, openings: &self.openings };
        let mut queue = GameQueue::new(self.remaining(), &self.header, pool.jobs());
        pool.run_batches(
            move |cache| queue.take(cache.bots()),
            |cache, scheduled| referee.play(cache, scheduled, observer.game_started(scheduled)),
            |(game, texts)| {
                writer.iter_mut().try_for_each(|writer| writer.append(&game)).map_err(unwritten)?;
                if !self.game_index.enter(&game).is_ok_and(|is_new| is_new) {
                    return Err(TournamentError::PlayedTwice(game.index));
                }
                for bot in game.bots {
                    self.header.settings.bots[bot].note_digest(current.settings.bots[bot].digest.as_ref());
                }
                self.scoreboard.add(&self.header, &game);
                if self.scoreboard.sprt.has_ended() {
                    arena.stop.store(true, Relaxed);
                }
                if let Some(folder) = &logs {
                    for (bot, text) in game.bots.into_iter().zip(texts.iter().flatten()) {
                        folder.save(&format!("game-{}", game.index), &self.header.settings.bots[bot].name, text)?;
                    }
                }
                observer.game_ended(&game, &self.scoreboard);
                Ok(())
            },
        )
    }

    /// The header with the digests that the bots' files have now. It warns of those that have changed.
    fn header_with_digests(&self, arena: &Arena<'_>) -> Header {
        let mut current = self.header.clone();
        for (bot, spec) in current.settings.bots.iter_mut().zip(arena.bots).filter(|_| self.lock.is_some()) {
            let now = spec.digest().filter(|_| bot.left_out.is_none());
            if now.is_some() && bot.digest.is_some() && now != bot.digest {
                (arena.warn)(
                    &bot.name,
                    "its files have changed since the match began, so two programs are rated as one",
                );
            }
            bot.digest = now;
        }
        current
    }

    fn read_earlier_games(&mut self) -> Result<(), TournamentError> {
        let Some((lock, file)) = self.lock.as_ref().and_then(|lock| Some((lock, lock.earlier()?))) else {
            return Ok(());
        };
        let Resumption { records, torn_line } = &mut self.resumption;
        let read = records.read(&path_name(lock.path()), file, |header, game| {
            self.scoreboard.add(header, &game);
            Ok(())
        });
        *torn_line = match read {
            // The match was ended before its header was written.
            Err(RecordError::Empty { .. }) => None,
            read => read?,
        };
        self.game_index = std::mem::take(&mut records.game_index);
        let Some(earlier) = records.header() else { return Ok(()) };
        let has_played = |bot: usize| self.scoreboard.pairings.keys().any(|pairing| pairing.contains(&bot));
        // Another bot in a withdrawn one's place is another match.
        if self.header.settings.bots.len() < earlier.settings.bots.len() {
            self.withdrawn = self.header.keep_withdrawn(earlier, has_played);
        }
        self.header
            .resume(earlier)
            .map_err(|difference| TournamentError::OtherMatch(lock.path().to_owned(), difference))
    }
}
