//! Applies commands to the game. It knows nothing of text or formats.

use super::command::{Command, Query};
use super::error::CommandError;
use super::grammar::Integer;
use super::reply::{CurrentGame, Reply, Sink};
use super::searcher::Searcher;
use crate::game::{Game, IllegalMove, Refusal, Rules};
use crate::text::quoted;

#[derive(Default)]
pub struct Engine {
    current: Option<CurrentGame>,
    pub searcher: Searcher,
}

impl Engine {
    pub fn game(&self) -> Option<&Game> {
        self.current.as_ref().map(|current| &current.game)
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
                self.replace_game(|rules| Game::from_board(rules, word).map_err(|error| error.to_string()))?
            }
            Command::Help(topic) => Reply::Help(topic),
            Command::Version => Reply::Version,
            Command::Search(task, limit) => {
                return self.searcher.perform(task, limit, self.current.as_mut().ok_or(CommandError::NoGame)?, sink);
            }
            Command::Seed(seed) => {
                self.searcher.computer.seed(seed);
                Reply::Nothing
            }
            Command::Format(_) | Command::Quit => Reply::Nothing,
        };
        sink.send(&reply);
        Ok(())
    }

    fn current(&mut self) -> Result<&mut CurrentGame, CommandError> {
        self.current.as_mut().ok_or(CommandError::NoGame)
    }

    fn replace_game(&mut self, build: impl FnOnce(Rules) -> Result<Game, String>) -> Result<Reply<'_>, CommandError> {
        let current = self.current()?;
        current.game = build(current.game.rules()).map_err(CommandError::BadPosition)?;
        Ok(Reply::Queried(current, Query::Drawing))
    }
}

/// The game after `moves`, or which of them failed and why.
pub fn replay(rules: Rules, moves: &[Integer<'_>]) -> Result<Game, String> {
    Game::from_moves(rules, moves.iter().map(|number| number.index())).map_err(|IllegalMove { index, refusal }| {
        let advice = match refusal {
            Refusal::OutOfBounds => format!("; moves run from 0 to {}, with spaces between", rules.move_count() - 1),
            _ => String::new(),
        };
        let number = quoted(moves[index].text());
        format!("move {} of the list, {number}, cannot be played: {}{advice}", index + 1, refusal.cause())
    })
}
