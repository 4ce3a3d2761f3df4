use std::path::Path;

use super::stop::Stop;
use crate::engine::game::Rules;
use crate::tools::arena::BotSpec;
use crate::tools::job::{AccessError, cannot_write};
use crate::tools::record::{
    Entrant, Header, LockError, PlayedGame, RecordLock, Resumption, Source, TimeControl, Writer,
};

/// Writes the games to a record, which is made with the first of them.
pub struct GameRecorder<'a> {
    path: &'a Path,
    time_control: TimeControl,
    bot: Option<&'a BotSpec>,
    writer: Option<Writer>,
}

impl<'a> GameRecorder<'a> {
    /// It fails now if it can, and not after a game.
    pub fn new(path: &'a Path, time_control: TimeControl, bot: Option<&'a BotSpec>) -> Result<Self, AccessError> {
        RecordLock::new(path, false).map_err(cannot_write(path))?;
        if path.is_dir() {
            return Err(cannot_write(path)("it is a folder"));
        } else if !path.exists() {
            std::path::absolute(path)
                .and_then(|path| tempfile::tempfile_in(path.parent().unwrap_or(&path)))
                .map_err(cannot_write(path))?;
        }
        Ok(Self { path, time_control, bot, writer: None })
    }

    pub fn record(&mut self, rules: Rules, names: [&str; 2], game: &PlayedGame) -> Result<(), Stop> {
        self.append(rules, names, game).map_err(cannot_write(self.path)).map_err(|error| Stop::Other(error.into()))
    }

    fn append(&mut self, rules: Rules, names: [&str; 2], game: &PlayedGame) -> Result<(), LockError> {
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
                let header = Header::new(Source::Match, rules, bots.into(), Some(self.time_control));
                self.writer.insert(RecordLock::new(self.path, false)?.begin(&header, &Resumption::default())?)
            }
        };
        writer.set_games(game.index + 1)?;
        Ok(writer.append(game)?)
    }
}
