//! The positions that a bot is asked, each with its right answers.

mod lines;
mod patterns;
mod tactics;

pub use lines::Lines;
pub use patterns::Patterns;
pub use tactics::Tactics;

use super::proofs::Proofs;
use crate::engine::computer::Wdl;
use crate::engine::explain::{Threat, winning_cells};
use crate::engine::game::{Cell, Game, Player, Rules};

/// In the order of how far a bot must look.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Task {
    /// One move wins at once.
    Win,
    /// The same, while the other side threatens to win elsewhere.
    WinFirst,
    /// The other side threatens to win on one cell.
    Block,
    /// A win to find that takes so many moves or, if they are even, such a loss to avoid.
    LookAhead(usize),
    /// Nothing is at stake, and any move is right.
    Quiet,
}

#[derive(Clone)]
pub struct Trial {
    pub game: Game,
    pub task: Task,
    pub right: Vec<usize>,
    /// The one line that the bot must see, if there is just one.
    pub threat: Option<Threat>,
    /// What is asked just before it, to mislead a bot that remembers too much.
    pub lead_in: Vec<Game>,
}

impl Task {
    pub fn depth(self) -> Option<usize> {
        match self {
            Self::Win | Self::WinFirst => Some(1),
            Self::Block => Some(2),
            Self::LookAhead(plies) => Some(plies),
            Self::Quiet => None,
        }
    }
}

impl Trial {
    pub fn new(game: &Game, task: Task, right: Vec<usize>) -> Self {
        Self { game: game.clone(), task, right, threat: None, lead_in: Vec::new() }
    }

    /// If just one move wins or blocks, by just one line, and no search could take another move for as good.
    pub fn of_one_line(game: &Game, proofs: &Proofs) -> Option<Self> {
        let (rules, board, mover) = (game.rules(), game.board(), game.turn()?);
        let [own, other] = [mover, mover.opponent()].map(|side| Vec::from_iter(winning_cells(board, side)));
        let (task, cell, owner) = match (&own[..], &other[..]) {
            (&[cell], []) => (Task::Win, cell, mover),
            (&[cell], &[threat]) if cell != threat => (Task::WinFirst, cell, mover),
            ([], &[cell]) => (Task::Block, cell, mover.opponent()),
            _ => return None,
        };
        let (number, [threat]) =
            (rules.move_to(cell), Vec::from_iter(Threat::all_at(board, owner, cell)).try_into().ok()?);
        let others = game.legal_moves().filter(|&other| other != number);
        let is_clear = game.legal_moves().count() > 1
            && match task {
                Task::Block => !proofs.ends_within(game, number, Wdl::Loss, proofs.margin),
                _ => proofs.ending_within(game, others, Wdl::Win, proofs.margin).is_empty(),
            };
        is_clear.then(|| Self { threat: Some(threat), ..Self::new(game, task, vec![number]) })
    }

    pub fn side(&self) -> Player {
        self.game.side_to_move()
    }

    /// The share of the legal moves that are right.
    pub fn chance(&self) -> f64 {
        self.right.len() as f64 / self.game.legal_moves().count() as f64
    }

    /// With left and right swapped.
    pub fn mirrored(&self) -> Option<Self> {
        let rules = self.game.rules();
        let game = mirrored_game(&self.game)?;
        let threat = self.threat.as_ref().and_then(|threat| {
            let owner = self.game.board().piece(*threat.line.iter().find(|&&cell| cell != threat.cell)?)?;
            Threat::all_at(game.board(), owner, mirrored_cell(rules, threat.cell)).next()
        });
        let mut right = Vec::from_iter(self.right.iter().map(|&number| mirrored_move(rules, number)));
        right.sort_unstable();
        Some(Self { game, task: self.task, right, threat, lead_in: Vec::new() })
    }

    /// After the position two moves earlier, whose search has been through this one.
    #[must_use]
    pub fn after_its_predecessor(self) -> Self {
        let earlier = self.game.moves().len().checked_sub(2).map(|ply| self.game.rewound(ply));
        Self { lead_in: earlier.into_iter().collect(), ..self }
    }
}

pub fn mirrored_cell(rules: Rules, cell: Cell) -> Cell {
    Cell { column: rules.columns() - 1 - cell.column, ..cell }
}

pub fn mirrored_move(rules: Rules, number: usize) -> usize {
    rules.move_to(mirrored_cell(rules, rules.cell_at(number)))
}

pub fn mirrored_game(game: &Game) -> Option<Game> {
    Game::from_moves(game.rules(), game.moves().iter().map(|&number| mirrored_move(game.rules(), number))).ok()
}
