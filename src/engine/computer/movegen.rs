use super::grid::Grid;

/// What the rules leave the mover to choose from.
pub enum Candidates {
    /// A move wins at once.
    Win,
    /// The other side wins next, whatever is played.
    Loss,
    /// The moves to consider, the most promising first: one if it is forced, none on a full board.
    Moves(Vec<usize>),
}

impl Candidates {
    /// At most `width` moves are listed.
    pub fn of(grid: &Grid, width: usize) -> Self {
        let mover = grid.mover();
        let mut cells: Vec<usize> = Vec::with_capacity(grid.rules().move_count());
        cells.extend(grid.playable());
        if cells.iter().any(|&cell| grid.wins(mover, cell)) {
            return Self::Win;
        }
        let mut blocks = cells.iter().filter(|&&cell| grid.wins(mover.opponent(), cell));
        match (blocks.next(), blocks.next()) {
            (Some(_), Some(_)) => return Self::Loss,
            (Some(&block), None) => return Self::Moves(vec![block]),
            _ => {}
        }
        // No two keys are equal, so the order cannot depend on the sorting algorithm.
        let rank = |&cell: &usize| (-grid.move_score(cell), cell);
        if cells.len() > width {
            cells.select_nth_unstable_by_key(width, rank);
            cells.truncate(width);
        }
        cells.sort_unstable_by_key(rank);
        Self::Moves(cells)
    }
}
