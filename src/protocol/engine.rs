//! Applies commands to the game. It knows nothing of text or formats.

use super::command::{Command, Query};
use super::fault::Fault;
use super::grammar::Integer;
use super::reply::{Reply, Sink, Table};
use super::thinking::Thinker;
use crate::game::{Game, IllegalMove, Refusal, Rules};
use crate::text::quoted;

#[derive(Default)]
pub struct Engine {
    table: Option<Table>,
    pub thinker: Thinker,
}

impl Engine {
    pub fn game(&self) -> Option<&Game> {
        self.table.as_ref().map(|table| &table.game)
    }

    /// A command that is refused sends nothing and changes nothing.
    pub fn apply(&mut self, command: &Command<'_>, sink: &mut impl Sink) -> Result<(), Fault> {
        let reply = match *command {
            Command::New(rules, signs) => Reply::Started(self.table.insert(Table { game: Game::new(rules), signs })),
            Command::Play(chosen) => {
                let table = self.table()?;
                chosen.play(&mut table.game)?;
                Reply::Moved(table)
            }
            Command::Ask(query) => Reply::Told(self.table()?, query),
            Command::Undo(count) => {
                let table = self.table()?;
                table.game.undo(count)?;
                Reply::Told(table, Query::Picture)
            }
            Command::Replay(ref moves) => self.replace_game(|rules| replay(rules, moves))?,
            Command::SetUp(word) => {
                self.replace_game(|rules| Game::from_board(rules, word).map_err(|error| error.to_string()))?
            }
            Command::Help(topic) => Reply::Help(topic),
            Command::Version => Reply::Version,
            Command::Think(task, limit) => {
                return self.thinker.perform(task, limit, self.table.as_mut().ok_or(Fault::NoGame)?, sink);
            }
            Command::Seed(seed) => {
                self.thinker.computer.seed(seed);
                Reply::Nothing
            }
            Command::Format(_) | Command::Quit => Reply::Nothing,
        };
        sink.send(&reply);
        Ok(())
    }

    fn table(&mut self) -> Result<&mut Table, Fault> {
        self.table.as_mut().ok_or(Fault::NoGame)
    }

    fn replace_game(&mut self, build: impl FnOnce(Rules) -> Result<Game, String>) -> Result<Reply<'_>, Fault> {
        let table = self.table()?;
        table.game = build(table.game.rules()).map_err(Fault::BadPosition)?;
        Ok(Reply::Told(table, Query::Picture))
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
