//! The positions that are kept out of training data, so that no net is graded on what it has learnt from.

use std::sync::Arc;

use foldhash::HashSet;

use super::Exam;
use super::drawing::{Drawing, default_positions, list_if_small};
use crate::engine::computer::SearchError;
use crate::engine::game::{Board, Game, Rules};
use crate::engine::review::Policy;
use crate::engine::search::Rng;

/// One position in this many is for exams, on the boards that are split by a hash.
const SHARE: u64 = 3;

pub enum Holdout {
    /// The keys of the default exam's positions.
    Listed(HashSet<u64>),
    /// Drawing an exam on other boards can take minutes, so every exam there keeps to one part of the positions.
    Hashed,
}

impl Holdout {
    pub fn of(rules: Rules, threads: usize) -> Result<Self, SearchError> {
        let games = if let Some(games) = default_positions(rules) {
            games
        } else if list_if_small(rules).is_some() {
            let policy = Policy::for_exam(rules, None, &Arc::default())?;
            let exam = Drawing::new(&policy, 0, Exam::DEFAULT_SIZE, threads, &()).draw()?;
            exam.questions.into_iter().filter_map(|question| Game::from_moves(rules, question.moves).ok()).collect()
        } else {
            return Ok(Self::Hashed);
        };
        Ok(Self::Listed(games.iter().map(|game| key(game.board())).collect()))
    }

    /// It holds a position's mirror images and rotations too.
    pub fn holds(&self, game: &Game) -> bool {
        match self {
            Self::Listed(keys) => keys.contains(&key(game.board())),
            Self::Hashed => key(game.board()) % SHARE == 1,
        }
    }
}

/// The least Zobrist hash among the board's symmetric images. It is the same on every machine.
fn key(board: &Board) -> u64 {
    let (rules, mut sums) = (board.rules(), [0_u64; 8]);
    let (columns, rows) = (rules.columns(), rules.rows());
    let images = &mut sums[..if rules.has_gravity() {
        2
    } else if columns == rows {
        8
    } else {
        4
    }];
    for (cell, owner) in rules.cells().filter_map(|cell| Some((cell, board.piece(cell)?))) {
        for (image, sum) in images.iter_mut().enumerate() {
            let (column, row) = if image & 4 == 0 { (cell.column, cell.row) } else { (cell.row, cell.column) };
            let column = if image & 1 == 0 { column } else { columns - 1 - column };
            let row = if image & 2 == 0 { row } else { rows - 1 - row };
            let mut rng = Rng::new((2 * (row * columns + column) + owner.index()) as u64);
            *sum ^= u64::from(rng.draw()) << 32 | u64::from(rng.draw());
        }
    }
    images.iter().copied().min().unwrap_or_default()
}
