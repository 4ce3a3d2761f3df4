//! The scripts that several checks are made of.

use super::reference::{Script, command_for};
use crate::engine::game::{Game, Rules};
use crate::engine::notation::new_command;
use crate::engine::search::Rng;

/// Makes scripts. Each starts from `new`.
pub(super) struct Builder {
    pub rules: Rules,
    pub rng: Rng,
    /// A short win for each bot and a draw, where there are such.
    pub finished: Vec<Game>,
}

impl Builder {
    pub fn script(&self, moves: &[usize], then: impl IntoIterator<Item: ToString>) -> Script {
        let moves = moves.iter().map(|&number| command_for(self.rules, number));
        [new_command(self.rules)]
            .into_iter()
            .chain(moves)
            .chain(then.into_iter().map(|command| command.to_string()))
            .collect()
    }

    /// Each of `commands`, twice, after each move of the finished games and of a full column.
    pub fn queries(&self, commands: &[&str]) -> Vec<Script> {
        let games = self.finished.iter().map(|game| game.moves().to_vec()).chain(self.filled(0));
        let starts = games.flat_map(|moves| (0..=moves.len()).map(move |length| moves[..length].to_vec()));
        starts
            .flat_map(|moves| Vec::from_iter(commands.iter().map(|command| self.script(&moves, [command; 2]))))
            .collect()
    }

    /// The moves of an unfinished game in which the move `number` has just become impossible.
    pub fn filled(&self, number: usize) -> Option<Vec<usize>> {
        let moves = vec![number; if self.rules.has_gravity() { self.rules.rows() } else { 1 }];
        Game::from_moves(self.rules, moves.iter().copied()).ok()?.turn().map(|_| moves)
    }

    pub fn off_the_board(&self) -> Vec<String> {
        let (columns, rows) = (self.rules.columns() as isize, self.rules.rows() as isize);
        let beyond = |size: isize| [size, -1, size + 1, -size, (size + 2).max(10), 256];
        if self.rules.has_gravity() {
            return beyond(columns).map(|column| format!("move {column}")).into();
        }
        let sideways = beyond(columns).into_iter().flat_map(|column| [(column, 0), (column, rows - 1)]);
        let upright = beyond(rows).into_iter().flat_map(|row| [(0, row), (columns - 1, row)]);
        sideways
            .chain(upright)
            .chain([(columns, rows), (-1, -1)])
            .map(|(column, row)| format!("place {column} {row}"))
            .collect()
    }

    /// After `moves`, the `refused` command twice, and then the same bot's move, which shows that nothing has changed.
    pub fn refusal(&self, moves: &[usize], refused: &str) -> Script {
        let next = Game::from_moves(self.rules, moves.iter().copied()).ok().and_then(|game| game.legal_moves().next());
        let next = next.map(|number| command_for(self.rules, number));
        let once = [refused, "status", "show"].into_iter().chain(next.as_deref());
        self.script(moves, once.chain([refused, refused, "status"]))
    }
}
