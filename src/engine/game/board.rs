use std::fmt::{self, Write};
use std::hash::Hash;
use std::hash::{BuildHasher, Hasher};

use super::tracks::Tracks;
use super::{Cell, Player, Refusal, Rules};

/// The pieces on the board.
///
/// It displays as one word: rows from the top with `/` between, and cells `.`, `1` or `2`.
///
/// ```
/// use inarow::game::{Cell, Game, Kind, Player, Rules};
///
/// let game = Game::from_moves(Rules::standard(Kind::TicTacToe), [4, 0])?;
/// assert_eq!(game.board().to_string(), "2../.1./...");
/// assert_eq!(game.board().piece(Cell { column: 1, row: 1 }), Some(Player::One));
/// # Ok::<(), inarow::game::IllegalMove>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    tracks: Tracks,
    piece_count: usize,
}

impl Board {
    pub(super) fn empty(rules: Rules) -> Self {
        Self { rules, tracks: Tracks::empty(rules), piece_count: 0 }
    }

    /// Whose piece is on `cell`: nobody's if it is free or off the board.
    pub fn piece(&self, cell: Cell) -> Option<Player> {
        if !self.rules.contains(cell) {
            return None;
        }
        Player::BOTH.into_iter().find(|&player| self.row_of(player, cell.row) >> cell.column & 1 == 1)
    }

    /// Every cell of every winning line, sorted by column and then by row.
    pub fn winning_cells(&self) -> Vec<Cell> {
        let is_in_a_line = |&cell: &Cell| self.piece(cell).is_some_and(|owner| self.completes_line(owner, cell));
        let mut cells: Vec<Cell> = self.rules.cells().filter(is_in_a_line).collect();
        cells.sort_unstable();
        cells
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    pub(crate) fn piece_count(&self) -> usize {
        self.piece_count
    }

    /// The pieces of `player` in `row`: bit N is column N.
    pub(crate) fn row_of(&self, player: Player, row: usize) -> u32 {
        self.tracks.row(player, row)
    }

    /// The pieces of `player` in `column`: bit N is row N.
    pub(crate) fn column_of(&self, player: Player, column: usize) -> u32 {
        self.tracks.column(self.rules, player, column)
    }

    /// The same for equal boards, within one run of the program.
    pub(crate) fn digest(&self) -> u64 {
        let mut hasher = foldhash::quality::FixedState::default().build_hasher();
        (0..self.rules.rows()).for_each(|row| Player::BOTH.map(|side| self.row_of(side, row)).hash(&mut hasher));
        hasher.finish()
    }

    pub(crate) fn free_count(&self) -> usize {
        self.rules.cell_count() - self.piece_count
    }

    /// Whether a piece of `player` on `cell` is, or would be, part of a winning line.
    pub(crate) fn completes_line(&self, player: Player, cell: Cell) -> bool {
        self.tracks.longest_through(self.rules, player, cell) >= self.rules.connect()
    }

    /// The cell that move `number` would fill.
    pub(crate) fn target(&self, number: usize) -> Result<Cell, Refusal> {
        if number >= self.rules.move_count() {
            return Err(Refusal::OutOfBounds);
        }
        if self.rules.has_gravity() {
            let row = self.free_cells_in(number).checked_sub(1).ok_or(Refusal::ColumnFull)?;
            return Ok(Cell { column: number, row });
        }
        self.check_playable(self.rules.cell_at(number))
    }

    pub(super) fn check_playable(&self, cell: Cell) -> Result<Cell, Refusal> {
        if !self.rules.contains(cell) {
            Err(Refusal::OutOfBounds)
        } else if self.piece(cell).is_some() {
            Err(Refusal::Occupied)
        } else if self.rules.has_gravity() && cell.row + 1 != self.free_cells_in(cell.column) {
            Err(Refusal::Unreachable)
        } else {
            Ok(cell)
        }
    }

    /// The cell that move `number` filled, given that it was the last one played.
    pub(crate) fn last_filled_by(&self, number: usize) -> Cell {
        if self.rules.has_gravity() {
            Cell { column: number, row: self.free_cells_in(number) }
        } else {
            self.rules.cell_at(number)
        }
    }

    pub(super) fn put(&mut self, player: Player, cell: Cell) {
        self.tracks.toggle(self.rules, player, cell);
        self.piece_count += 1;
    }

    pub(super) fn take(&mut self, player: Player, cell: Cell) {
        self.tracks.toggle(self.rules, player, cell);
        self.piece_count -= 1;
    }

    /// How many cells lie above the column's top piece.
    fn free_cells_in(&self, column: usize) -> usize {
        let pieces = self.column_of(Player::One, column) | self.column_of(Player::Two, column);
        (pieces.trailing_zeros() as usize).min(self.rules.rows())
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for cell in self.rules.cells() {
            if cell.column == 0 && cell.row > 0 {
                formatter.write_char('/')?;
            }
            formatter.write_char(self.piece(cell).map_or('.', |player| char::from(b'0' + player.number())))?;
        }
        Ok(())
    }
}
