//! Positions that are built around one line, so that every line of the board is tried.
//!
//! Each comes four times: as a win and, with one more piece, as a block, and both in the mirror.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::super::proofs::Proofs;
use super::{Lines, Task, Trial, mirrored_cell};
use crate::engine::explain::{Direction, Threat};
use crate::engine::game::{Cell, Game, Player, Rules};
use crate::engine::search::Rng;

const ATTEMPTS: usize = 60;
/// So many moves at most are added that the line does not need.
const MAX_SPARE_MOVES: usize = 3;
/// These have one cell more than a win needs.
const LONG_LINES: usize = 5;
/// One line in this many has a lead-in.
const LED_ONE_IN: usize = 2;

pub struct Patterns<'a> {
    rules: Rules,
    lines: &'a Lines,
    proofs: &'a Proofs,
    rng: Rng,
    seen: HashSet<u64>,
    built: usize,
}

impl<'a> Patterns<'a> {
    pub fn new(rules: Rules, lines: &'a Lines, proofs: &'a Proofs, rng: Rng) -> Self {
        Self { rules, lines, proofs, rng, seen: HashSet::new(), built: 0 }
    }

    /// For `count` lines, spread evenly over the board, the cell that is missing and the side.
    pub fn covering(&mut self, count: usize) -> Vec<Trial> {
        let rules = self.rules;
        let ends = |line: &[Cell]| [line[0], line[line.len() - 1]];
        let is_left_of_its_mirror = |threat: &&Threat| {
            let [start, end] = ends(&threat.line);
            match start.column.cmp(&mirrored_cell(rules, end).column) {
                Ordering::Equal => threat.direction != Direction::Falling,
                order => order == Ordering::Less,
            }
        };
        let mut lines = Vec::from_iter(self.lines.all.iter().filter(is_left_of_its_mirror));
        self.rng.shuffle(&mut lines);
        // Loops go wrong at their ends, so on a large board the lines at an edge come first.
        let is_at_an_edge = |cell: Cell| cell.column == 0 || cell.row == 0 || cell.row + 1 == rules.rows();
        lines.sort_by_key(|threat| !ends(&threat.line).into_iter().any(is_at_an_edge));
        let pattern = |turn: usize| {
            let (round, place) = (turn / lines.len(), turn % lines.len());
            let step = if rules.connect() % 2 == 1 { round } else { 2 * round + round / 2 };
            (with_gap(rules, lines[place], (place / 2 + step) % rules.connect()), Player::after(place + round))
        };
        let mut trials =
            Vec::from_iter((0..count).map(pattern).flat_map(|(threat, owner)| self.family(&threat, owner)));
        trials.extend(self.more(LONG_LINES, |threat| threat.line.len() > rules.connect()));
        // A bot that fails on a crowded board can first show what it does on a plain one.
        trials.sort_by_key(|trial| trial.game.moves().len());
        trials
    }

    /// For up to `count` more of the lines that `is_wanted`.
    pub fn more(&mut self, count: usize, is_wanted: impl Fn(&Threat) -> bool) -> Vec<Trial> {
        let rules = self.rules;
        let all =
            self.lines.all.iter().flat_map(|line| (0..rules.connect()).map(move |gap| with_gap(rules, line, gap)));
        let longer = |threat: Threat| {
            let line = [&threat.line[..], &[threat.direction.step(rules, *threat.line.last()?, 1)?]].concat();
            let is_inside = threat.cell != line[0] && !(rules.has_gravity() && threat.direction == Direction::Vertical);
            is_inside.then_some(Threat { line, ..threat })
        };
        let mut wanted = Vec::from_iter(all.clone().chain(all.filter_map(longer)).filter(is_wanted));
        self.rng.shuffle(&mut wanted);
        let turns = wanted.iter().cycle().take(count).enumerate();
        turns.flat_map(|(turn, threat)| self.family(threat, Player::after(turn + turn / wanted.len()))).collect()
    }

    fn family(&mut self, threat: &Threat, owner: Player) -> Vec<Trial> {
        let mut family = Vec::new();
        for _ in 0..ATTEMPTS {
            let Some(game) = self.build(threat, owner) else { continue };
            let block = self.spare_move(&game, threat, &[]).and_then(|cell| {
                let mut next = game.clone();
                next.place(cell).ok()?;
                self.trial(&next, Task::Block, threat)
            });
            let found = Vec::from_iter(self.trial(&game, Task::Win, threat).into_iter().chain(block));
            if found.len() > family.len() {
                family = found;
            }
            if family.len() == 2 {
                break;
            }
        }
        family.extend(Vec::from_iter(family.iter().filter_map(Trial::mirrored)));
        family.retain(|trial| self.seen.insert(trial.game.board().digest()));
        self.built += 1;
        if let Some(first) = family.first_mut().filter(|_| self.built.is_multiple_of(LED_ONE_IN)) {
            first.lead_in.extend(self.recoloured(&first.game));
        }
        family
    }

    fn trial(&self, game: &Game, task: Task, threat: &Threat) -> Option<Trial> {
        let is_new = !self.seen.contains(&game.board().digest());
        let trial = is_new.then(|| Trial::of_one_line(game, self.proofs))??;
        (trial.task == task && trial.threat.as_ref() == Some(threat)).then_some(trial)
    }

    /// A game in which `owner` is to move, and has all of the line but its gap.
    fn build(&mut self, threat: &Threat, owner: Player) -> Option<Game> {
        let (rules, mut game) = (self.rules, Game::new(self.rules));
        let below = |cell: &Cell| {
            let rows = cell.row + 1..if rules.has_gravity() { rules.rows() } else { 0 };
            Vec::from_iter(rows.map(|row| Cell { row, ..*cell }))
        };
        let supports = Vec::from_iter(threat.line.iter().flat_map(below).filter(|cell| !threat.line.contains(cell)));
        let pieces = Vec::from_iter(threat.line.iter().copied().filter(|&cell| cell != threat.cell));
        // An unbroken row of pieces could be completed at its other end too.
        let far_end = [(threat.line.first(), 1), (threat.line.last(), -1)]
            .into_iter()
            .find(|&(end, _)| end == Some(&threat.cell));
        let far_end =
            far_end.and_then(|(_, sign)| threat.direction.step(rules, threat.cell, sign * rules.connect() as isize));
        let mut spare = self.rng.below(MAX_SPARE_MOVES + 1);
        loop {
            let (mover, board) = (game.turn()?, game.board());
            let is_playable = |cell: &Cell| board.target(rules.move_to(*cell)) == Ok(*cell);
            if mover == owner && pieces.iter().chain(&supports).all(|&cell| board.piece(cell).is_some()) {
                let Some(rest) = spare.checked_sub(2) else { return Some(game) };
                spare = rest;
            }
            let urgent = if mover == owner { &pieces[..] } else { far_end.as_slice() };
            let cell = self.rng.pick(&Vec::from_iter(urgent.iter().copied().filter(is_playable)));
            game.place(cell.or_else(|| self.spare_move(&game, threat, &supports))?).ok()?;
        }
    }

    /// A move outside the line that makes no threat: one of `wanted` if it can.
    fn spare_move(&mut self, game: &Game, threat: &Threat, wanted: &[Cell]) -> Option<Cell> {
        let (board, mover) = (game.board(), game.turn()?);
        let mut cells = Vec::from_iter(game.legal_moves().filter_map(|number| board.target(number).ok()));
        cells.retain(|cell| !threat.line.contains(cell) && !board.completes_line(mover, *cell));
        self.rng.shuffle(&mut cells);
        cells.sort_by_key(|cell| !wanted.contains(cell));
        cells.iter().copied().find(|&cell| !self.lines.makes_a_threat(board, mover, cell)).or(cells.first().copied())
    }

    /// The same cells with other colours, which a key of the occupied cells alone cannot tell from `game`.
    fn recoloured(&mut self, game: &Game) -> Option<Game> {
        let mut moves = game.moves().to_vec();
        (0..ATTEMPTS).find_map(|_| {
            self.rng.shuffle(&mut moves);
            let other = Game::from_moves(self.rules, moves.iter().copied()).ok()?;
            (other.turn().is_some() && other.board() != game.board()).then_some(other)
        })
    }
}

/// With gravity, only the top cell of a column can be missing.
fn with_gap(rules: Rules, line: &Threat, gap: usize) -> Threat {
    let gap = if rules.has_gravity() && line.direction == Direction::Vertical { 0 } else { gap };
    Threat { cell: line.line[gap], ..line.clone() }
}
