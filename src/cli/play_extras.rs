//! What joins `inarow play` to the arena and to records.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, ensure};

use super::console::cannot_write;
use crate::arena::{Arena, BotSpec, InteractiveBot, StartFailures};
use crate::game::{Game, Rules};
use crate::play::{Stop, UserBot};
use crate::record::{Entrant, Forfeit, Header, PlayedGame, RecordLock, Resources, Resumption, TimeControl, Writer};
use crate::text::Advice;

/// Warnings would be wiped off the screen at once; `check` and `match` give them.
pub fn arena_for_play<'a>(
    rules: Rules,
    time_control: TimeControl,
    bots: &'a [BotSpec],
    advice: &'a Advice,
) -> Arena<'a> {
    let (resources, cores, stop) = (Resources::default(), Vec::new(), Arc::default());
    Arena {
        rules,
        time_control,
        resources,
        cores,
        suspension: Default::default(),
        bots,
        keeps_logs: false,
        stop,
        warn: Box::new(|_, _| ()),
        advice,
    }
}

pub struct ArenaBot<'a>(&'a Arena<'a>, InteractiveBot<'a>);

impl<'a> ArenaBot<'a> {
    pub fn start(arena: &'a Arena<'a>, seed: u64) -> anyhow::Result<Self> {
        let mut bot = InteractiveBot::new(arena, seed);
        StartFailures(vec![(arena.bots[0].name.clone(), bot.start()?.err())]).require_none()?;
        Ok(Self(arena, bot))
    }
}

impl UserBot for ArenaBot<'_> {
    fn name(&self) -> String {
        self.0.bots[0].name.clone()
    }

    fn take_turn(&mut self, game: &mut Game) -> Result<Result<(), Forfeit>, Stop> {
        self.1.take_turn(game).map_err(|error| Stop::Other(error.into()))
    }

    fn end(&mut self, game: &Game, played: &PlayedGame) {
        self.1.end(game, played);
    }

    fn stop_flag(&self) -> Arc<AtomicBool> {
        Arc::clone(&self.0.stop)
    }
}

/// Writes the games to a record, which is made with the first of them.
pub struct GameRecorder<'a> {
    path: &'a Path,
    time_control: TimeControl,
    bot: Option<&'a BotSpec>,
    writer: Option<Writer>,
}

impl<'a> GameRecorder<'a> {
    /// It fails now if it can, and not after a game.
    pub fn new(path: &'a Path, time_control: TimeControl, bot: Option<&'a BotSpec>) -> anyhow::Result<Self> {
        RecordLock::new(path, false).with_context(|| cannot_write(path))?;
        ensure!(!path.is_dir(), "{}: it is a folder", cannot_write(path));
        if !path.exists() {
            let folder = std::path::absolute(path)?.parent().map(Path::to_owned).unwrap_or_default();
            tempfile::tempfile_in(folder).with_context(|| cannot_write(path))?;
        }
        Ok(Self { path, time_control, bot, writer: None })
    }

    pub fn record(&mut self, rules: Rules, names: [&str; 2], game: &PlayedGame) -> Result<(), Stop> {
        self.append(rules, names, game)
            .with_context(|| cannot_write(self.path))
            .map_err(|error| Stop::Other(error.into()))
    }

    fn append(&mut self, rules: Rules, names: [&str; 2], game: &PlayedGame) -> anyhow::Result<()> {
        let writer = match &mut self.writer {
            Some(writer) => writer,
            None => {
                let mut bots = names.map(|name| Entrant { name: name.to_owned(), ..Entrant::default() });
                // The screen may have shortened its name.
                if let Some(bot) = self.bot.filter(|bot| bot.name != names[0]) {
                    bots[1] = Entrant {
                        name: bot.name.clone(),
                        command: bot.command.clone(),
                        digest: bot.digest(),
                        ..Entrant::default()
                    };
                }
                let header = Header::plain(rules, bots.into(), self.time_control);
                self.writer.insert(RecordLock::new(self.path, false)?.begin(&header, &Resumption::default())?)
            }
        };
        writer.set_games(game.index + 1)?;
        Ok(writer.append(game)?)
    }
}
