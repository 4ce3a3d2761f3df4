//! The scripts in which a command is refused.

use super::area::Area;
use super::builder::Builder;
use super::reference::{Script, command_for};
use crate::engine::game::Game;

/// How often a refused command is given in a row.
const REPEATS: [usize; 4] = [2, 3, 4, 10];

impl Builder {
    /// `full` are games that fill the board.
    pub(super) fn refusals(&self, full: &[&Game]) -> [(Area, Vec<Script>); 6] {
        let off = self.off_the_board();
        let outside = off.iter().flat_map(|refused| [self.refusal(&[], refused), self.refusal(&[0], refused)]);
        [
            (Area::OffTheBoard, outside.collect()),
            (Area::Taken, self.taken()),
            (Area::AfterRefusal, self.interrupted_games()),
            (Area::RepeatedRefusals, self.repeated_refusals()),
            (Area::LateRefusal, full.iter().flat_map(|game| self.refusals_throughout(game)).collect()),
            (Area::AfterTheEnd, self.moves_after_the_end()),
        ]
    }

    fn taken(&self) -> Vec<Script> {
        let (rules, mut scripts) = (self.rules, Vec::new());
        for (number, moves) in (0..rules.move_count()).filter_map(|number| Some((number, self.filled(number)?))) {
            let one_more = [&moves[..], &[(number + 1) % rules.move_count()]].concat();
            scripts.extend([moves, one_more].map(|moves| self.refusal(&moves, &command_for(rules, number))));
        }
        scripts
    }

    /// A refusal must not count as a move.
    fn interrupted_games(&self) -> Vec<Script> {
        let (off, mut scripts) = (self.off_the_board(), Vec::new());
        for moves in self.finished.iter().map(Game::moves) {
            let (last, again) = (moves.len() - 1, command_for(self.rules, moves[0]));
            let refusals = [(0, &off[0]), (last, &off[1]), (last, &again)];
            scripts.extend(refusals.map(|(place, refused)| self.interrupted(moves, place, [refused.clone()])));
        }
        scripts
    }

    /// The same command, and different ones in turn, for each side.
    fn repeated_refusals(&self) -> Vec<Script> {
        let (off, mut scripts) = (self.off_the_board(), Vec::new());
        let start = self.filled(0).unwrap_or_default();
        let refused = [&off[..2], &[command_for(self.rules, 0)]].concat();
        let others = (1..self.rules.move_count()).rev().take(2);
        let moves = Vec::from_iter(start.iter().copied().chain(others));
        for (place, count) in (start.len()..moves.len()).flat_map(|place| REPEATS.map(|count| (place, count))) {
            scripts.extend(refused.iter().map(|command| self.interrupted(&moves, place, vec![command.clone(); count])));
            scripts.push(self.interrupted(&moves, place, refused.iter().cycle().take(count).cloned()));
        }
        scripts
    }

    /// A refusal may change a count or a height that shows only when the board is full. So each kind comes as early as
    /// it can, and just before the last move.
    fn refusals_throughout(&self, game: &Game) -> Vec<Script> {
        let (moves, off) = (game.moves(), self.off_the_board());
        let last = moves.len() - 1;
        let filled = (1..=last).filter(|&place| game.rewound(place).board().target(moves[place - 1]).is_err());
        let taken = filled.take(self.rules.columns()).map(|place| (place, command_for(self.rules, moves[place - 1])));
        let refusals = off[..2].iter().map(|command| (0, command.clone())).chain(taken);
        let twice = refusals.flat_map(|(first, command)| [(first, command.clone()), (last, command)]);
        twice.map(|(place, command)| self.interrupted(moves, place, [command])).collect()
    }

    fn moves_after_the_end(&self) -> Vec<Script> {
        let (command, mut scripts) = (|number: usize| command_for(self.rules, number), Vec::new());
        let tries = Vec::from_iter((0..self.rules.move_count()).map(command).chain(self.off_the_board().drain(..2)));
        for moves in self.finished.iter().map(Game::moves) {
            scripts.push(self.script(moves, ["status", &command(0), "status", "show"]));
            scripts.extend(tries.iter().map(|tried| self.script(moves, [tried, "status", "show"])));
            scripts.push(self.script(moves, tries.iter().map(String::as_str).chain(["status"])));
        }
        scripts
    }

    /// The game of `moves`, with `refused` before the move at `place`.
    fn interrupted(&self, moves: &[usize], place: usize, refused: impl IntoIterator<Item = String>) -> Script {
        let rest = moves[place..].iter().map(|&number| command_for(self.rules, number));
        self.script(&moves[..place], refused.into_iter().chain(rest).chain(["status".to_owned()]))
    }
}
