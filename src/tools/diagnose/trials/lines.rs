//! Every place on the board where a winning line fits.

use crate::engine::explain::{Direction, Threat};
use crate::engine::game::{Board, Cell, Player, Rules};

pub struct Lines {
    /// Each as a threat on its first cell.
    pub all: Vec<Threat>,
    /// For each cell in reading order, the places in `all` of the lines through it.
    through: Vec<Vec<usize>>,
}

impl Lines {
    pub fn of(rules: Rules) -> Self {
        let line_from = |cell: Cell, direction: Direction| {
            let line = (0..rules.connect() as isize).map(|steps| direction.step(rules, cell, steps));
            Some(Threat { cell, direction, line: line.collect::<Option<_>>()? })
        };
        let all =
            Vec::from_iter(rules.cells().flat_map(|cell| Direction::ALL.map(|way| line_from(cell, way))).flatten());
        let mut through = vec![Vec::new(); rules.cell_count()];
        for (place, Threat { line, .. }) in all.iter().enumerate() {
            line.iter().for_each(|&cell| through[rules.index_of(cell)].push(place));
        }
        Self { all, through }
    }

    /// The pieces of each side in each line through `cell`.
    fn counts(&self, board: &Board, cell: Cell) -> impl Iterator<Item = [usize; 2]> {
        self.through[board.rules().index_of(cell)].iter().map(|&place| {
            let pieces = |side| self.all[place].line.iter().filter(|&&cell| board.piece(cell) == Some(side)).count();
            Player::BOTH.map(pieces)
        })
    }

    /// Whether a piece of `side` on the free `cell` would leave a line short of one piece, or complete it.
    pub fn makes_a_threat(&self, board: &Board, side: Player, cell: Cell) -> bool {
        let is_near = |counts: [usize; 2]| counts[side.index()] + 2 >= board.rules().connect();
        self.counts(board, cell).any(|counts| counts[side.opponent().index()] == 0 && is_near(counts))
    }

    /// How much the legal move `number` builds and blocks, as the usual evaluations count it.
    pub fn potential(&self, board: &Board, number: usize) -> usize {
        let open = board.target(number).into_iter().flat_map(|cell| self.counts(board, cell));
        open.filter(|counts| counts.contains(&0)).map(|[first, second]| (1 + first + second).pow(2)).sum()
    }
}
