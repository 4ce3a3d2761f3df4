//! Applies commands to the game. It knows nothing of text or formats.

use std::error::Error;

use super::command::{Command, Query};
use super::error::CommandError;
use super::reply::{CurrentGame, Reply, Sink};
use super::searcher::Searcher;
use crate::engine::game::{Game, Player, Rules};
use crate::engine::notation::{read_word, replay};

#[derive(Default)]
pub struct Engine {
    current: Option<CurrentGame>,
    pub searcher: Searcher,
}

impl Engine {
    pub fn game(&self) -> Option<&Game> {
        self.current.as_ref().map(|current| &current.game)
    }

    pub(super) fn current_game(&self) -> Option<&CurrentGame> {
        self.current.as_ref()
    }

    /// A command that is refused sends nothing and changes nothing.
    pub fn apply(&mut self, command: &Command<'_>, sink: &mut impl Sink) -> Result<(), CommandError> {
        let reply = match *command {
            Command::New(rules, signs) => {
                Reply::Started(self.current.insert(CurrentGame { game: Game::new(rules), signs }))
            }
            Command::Play(chosen) => {
                let current = self.current()?;
                chosen.play(&mut current.game)?;
                Reply::Moved(current)
            }
            Command::Query(query) => Reply::Queried(self.current()?, query),
            Command::Undo(count) => {
                let current = self.current()?;
                current.game.undo(count)?;
                Reply::Queried(current, Query::Drawing)
            }
            Command::Replay(ref moves) => self.replace_game(|rules| replay(rules, moves))?,
            Command::SetUp(word) => {
                let first = self.current()?.signs.of(Player::One).name;
                self.replace_game(|rules| read_word(word, rules, first))?
            }
            Command::Translate(notation, moves) => self.replace_game(|rules| notation.read(moves, rules))?,
            Command::Help(topic) => Reply::Help(topic),
            Command::Version => Reply::Version,
            Command::Search(task, limit) => {
                return self.searcher.perform(task, limit, self.current.as_mut().ok_or(CommandError::NoGame)?, sink);
            }
            Command::Seed(seed) => {
                self.searcher.computer.seed(seed);
                Reply::Nothing
            }
            Command::Stop | Command::Format(_) | Command::Quit => Reply::Nothing,
        };
        sink.send(&reply);
        Ok(())
    }

    fn current(&mut self) -> Result<&mut CurrentGame, CommandError> {
        self.current.as_mut().ok_or(CommandError::NoGame)
    }

    fn replace_game<E: Error>(
        &mut self,
        build: impl FnOnce(Rules) -> Result<Game, E>,
    ) -> Result<Reply<'_>, CommandError> {
        let current = self.current()?;
        current.game = build(current.game.rules()).map_err(|error| CommandError::BadPosition(error.to_string()))?;
        Ok(Reply::Queried(current, Query::Drawing))
    }
}
