//! Positions that are picked from random games: deeper tasks, and quiet ones. Each comes with its mirror image.

use std::collections::HashSet;

use super::super::proofs::Proofs;
use super::{Lines, Task, Trial};
use crate::engine::computer::{Wdl, quiet_moves};
use crate::engine::explain::{Threat, winning_cells};
use crate::engine::game::{Game, Player, Rules};
use crate::engine::search::Rng;

/// The positions that are looked at for one task, times their legal moves.
const MAX_EFFORT: usize = 60_000;
/// In a quiet position, no move is known to win or lose within this many.
const QUIET_PLIES: usize = 3;

pub struct Tactics<'a> {
    rules: Rules,
    lines: &'a Lines,
    proofs: &'a Proofs,
    rng: Rng,
    seen: HashSet<u64>,
}

impl<'a> Tactics<'a> {
    pub fn new(rules: Rules, lines: &'a Lines, proofs: &'a Proofs, rng: Rng) -> Self {
        Self { rules, lines, proofs, rng, seen: HashSet::new() }
    }

    /// Up to `count` pairs for each side. There are fewer if such positions are rare, or cannot be proved.
    pub fn pairs(&mut self, task: Task, count: usize) -> Vec<Trial> {
        let (mut trials, mut missing, mut effort) = (Vec::new(), [count; 2], 0);
        while missing != [0; 2] && effort < MAX_EFFORT {
            let whole = self.random_game(task);
            effort += self.rules.move_count() * (1 + whole.moves().len());
            // Positions that tempt a shallow bot tell the most, but a small board has too few.
            let is_choosy = effort < MAX_EFFORT / 2;
            let mut plies = Vec::from_iter((0..=whole.moves().len()).filter(|&ply| missing[ply % 2] > 0));
            self.rng.shuffle(&mut plies);
            let games = plies.into_iter().map(|ply| whole.rewound(ply));
            let mut games = games.filter(|game| !self.seen.contains(&game.board().digest()));
            let Some(trial) = games.find_map(|game| self.trial(&game, task, is_choosy)) else { continue };
            missing[trial.side().index()] -= 1;
            let mirrored = trial.mirrored().map(|twin| match task {
                Task::LookAhead(3..) => twin.after_its_predecessor(),
                _ => twin,
            });
            trials.extend(
                [trial].into_iter().chain(mirrored).filter(|trial| self.seen.insert(trial.game.board().digest())),
            );
        }
        trials
    }

    /// Nobody takes a win, so the game lasts. Only for `WinFirst` are threats left standing.
    fn random_game(&mut self, task: Task) -> Game {
        const MAX_LENGTH: usize = 36;
        const MAX_QUIET_LENGTH: usize = 6;
        let (rules, mut game) = (self.rules, Game::new(self.rules));
        let length = if task == Task::Quiet { MAX_QUIET_LENGTH } else { MAX_LENGTH };
        while game.moves().len() < length.min(rules.cell_count() - 2) {
            let (board, moves) = (game.board(), quiet_moves(&game));
            let block = winning_cells(board, game.last_mover()).map(|cell| rules.move_to(cell)).next();
            let block = block.filter(|block| task != Task::WinFirst && moves.contains(block));
            // The best of a few random moves keeps the pieces together, also on a large board.
            let tries = Vec::from_iter((0..1 + moves.len() / 4).filter_map(|_| self.rng.pick(&moves)));
            let chosen = block.or(tries.into_iter().max_by_key(|&number| self.lines.potential(board, number)));
            if chosen.is_none_or(|number| game.play(number).is_err()) {
                break;
            }
        }
        game
    }

    fn trial(&self, game: &Game, task: Task, is_choosy: bool) -> Option<Trial> {
        let has_a_win = |side: Player| winning_cells(game.board(), side).next().is_some();
        match task {
            _ if game.legal_moves().count() < 2 => None,
            Task::WinFirst if Player::BOTH.into_iter().all(has_a_win) => Trial::of_one_line(game, self.proofs),
            _ if Player::BOTH.into_iter().any(has_a_win) => None,
            Task::Quiet => self.quiet(game, is_choosy),
            Task::LookAhead(plies) if plies % 2 == 1 => self.win(game, plies, is_choosy),
            Task::LookAhead(plies) => self.loss(game, plies, is_choosy),
            Task::Win | Task::WinFirst | Task::Block => None,
        }
    }

    fn quiet(&self, game: &Game, is_choosy: bool) -> Option<Trial> {
        // A deep search with a wrong evaluation still makes threats, for the replies that they force.
        let mut cells = game.legal_moves().filter_map(|number| game.board().target(number).ok());
        if is_choosy && cells.any(|cell| self.lines.makes_a_threat(game.board(), game.side_to_move(), cell)) {
            return None;
        }
        let is_at_stake = |wdl: Wdl| !self.proofs.ending_within(game, game.legal_moves(), wdl, QUIET_PLIES).is_empty();
        let is_symmetric = super::mirrored_game(game)?.board() == game.board();
        (!is_symmetric && !is_at_stake(Wdl::Win) && !is_at_stake(Wdl::Loss))
            .then(|| Trial::new(game, Task::Quiet, game.legal_moves().collect()))
    }

    fn win(&self, game: &Game, plies: usize, is_choosy: bool) -> Option<Trial> {
        let winning = |plies: usize| self.proofs.ending_within(game, game.legal_moves(), Wdl::Win, plies);
        if (3..=plies).step_by(2).find(|&plies| !winning(plies).is_empty()) != Some(plies) {
            return None;
        }
        let right = winning(self.proofs.margin);
        let is_telling = !right.is_empty() && 2 * right.len() <= game.legal_moves().count();
        (is_telling && !(is_choosy && right.contains(&self.tempting(game)?)))
            .then(|| Trial::new(game, Task::LookAhead(plies), right))
    }

    fn loss(&self, game: &Game, plies: usize, is_choosy: bool) -> Option<Trial> {
        let losing = |plies: usize| self.proofs.ending_within(game, game.legal_moves(), Wdl::Loss, plies);
        let tempting = self.tempting(game)?;
        if is_choosy
            && (2..=plies).step_by(2).find(|&plies| self.proofs.ends_within(game, tempting, Wdl::Loss, plies))
                != Some(plies)
        {
            return None;
        }
        let (wrong, count) = (losing(plies), game.legal_moves().count());
        let is_telling = if plies == 2 {
            !wrong.is_empty()
        } else {
            2 * wrong.len() >= count && losing(plies - 2).len() < wrong.len()
        };
        if !is_telling || losing(self.proofs.margin).len() == count {
            return None;
        }
        let right = game.legal_moves().filter(|number| !wrong.contains(number)).collect();
        let mut next = game.clone();
        let threats = (plies == 2 && wrong.len() == 1 && next.play(wrong[0]).is_ok())
            .then(|| Threat::playable(next.board(), next.side_to_move()));
        let threat = threats.into_iter().flatten().find(|threat| threat.line.len() == self.rules.connect());
        Some(Trial { threat, ..Trial::new(game, Task::LookAhead(plies), right) })
    }

    fn tempting(&self, game: &Game) -> Option<usize> {
        game.legal_moves().max_by_key(|&number| self.lines.potential(game.board(), number))
    }
}
