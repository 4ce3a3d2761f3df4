//! Finds a short game that leads to a wanted pattern, by a depth-first search with random restarts.

use foldhash::HashSet;

use crate::engine::game::{Cell, Game, Player, Rules};
use crate::engine::search::Rng;

/// So many lengths are tried, from the least that counting allows.
const LENGTHS: usize = 6;
const RESTARTS: usize = 24;
/// A search for a full board has only one length, and fails more often.
const RESTARTS_IF_FULL: usize = 200;
/// But a large board gets only so many that they try about this many moves.
const MOVES_IF_FULL: usize = 400_000;
const NODES_PER_MOVE: usize = 8;

/// A game in which nobody wins before `mover` plays on `last`.
pub struct Goal {
    /// Who has each of these cells by then. Nobody has one that must stay free.
    pub pieces: Vec<(Cell, Option<Player>)>,
    pub last: Cell,
    pub mover: Player,
    /// How many cells the last move wins with, if that matters.
    pub winning_cells: Option<usize>,
    pub fills_the_board: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Need {
    Piece(Player),
    AnyPiece,
    Free,
    Nothing,
}

struct Construction<'a> {
    goal: &'a Goal,
    needs: Vec<Need>,
    game: Game,
    /// The moves before the last.
    length: usize,
    nodes_left: usize,
    dead_ends: HashSet<u64>,
    rng: &'a mut Rng,
}

impl Goal {
    /// `mover` has all of `cells`, and plays `last` of them last.
    pub fn of(cells: &[Cell], last: Cell, mover: Player, winning_cells: usize) -> Self {
        let pieces = cells.iter().filter(|&&cell| cell != last).map(|&cell| (cell, Some(mover))).collect();
        Self { pieces, last, mover, winning_cells: Some(winning_cells), fills_the_board: false }
    }

    /// Nothing if there is no such game, or the search finds none.
    pub fn game(&self, rules: Rules, rng: &mut Rng) -> Option<Game> {
        let needs = self.needs(rules)?;
        let missing = [Need::Piece(Player::One), Need::Piece(Player::Two), Need::AnyPiece]
            .map(|wanted| needs.iter().filter(|&&need| need == wanted).count());
        let room = needs.iter().filter(|&&need| need != Need::Free).count();
        let lengths = (0..=room).filter(|&length| Player::after(length) == self.mover && can_place(missing, 0, length));
        let mut search = Construction {
            goal: self,
            needs,
            game: Game::new(rules),
            length: 0,
            nodes_left: 0,
            dead_ends: HashSet::default(),
            rng,
        };
        let restarts = match self.fills_the_board {
            true => RESTARTS_IF_FULL.min(MOVES_IF_FULL / (rules.cell_count() * rules.move_count())),
            false => RESTARTS,
        };
        for length in lengths.take(LENGTHS) {
            search.dead_ends.clear();
            for _ in 0..restarts {
                (search.length, search.nodes_left) = (length, NODES_PER_MOVE * (length + 1));
                if search.extend(missing) {
                    return Some(search.game);
                }
            }
        }
        None
    }

    /// Of each cell, before the last move.
    fn needs(&self, rules: Rules) -> Option<Vec<Need>> {
        let mut needs = vec![if self.fills_the_board { Need::AnyPiece } else { Need::Nothing }; rules.cell_count()];
        let given = self.pieces.iter().map(|&(cell, owner)| (cell, owner.map_or(Need::Free, Need::Piece)));
        let given = Vec::from_iter(given.chain([(self.last, Need::Free)]));
        given.iter().for_each(|&(cell, need)| needs[rules.index_of(cell)] = need);
        for &(cell, need) in given.iter().filter(|_| rules.has_gravity()) {
            for row in (0..rules.rows()).filter(|&row| row != cell.row) {
                let other = &mut needs[rules.index_of(Cell { row, ..cell })];
                let implied = match row > cell.row {
                    true if need != Need::Free || cell == self.last => Need::AnyPiece,
                    false if need == Need::Free => Need::Free,
                    _ => continue,
                };
                match *other {
                    Need::Nothing => *other = implied,
                    known if (known == Need::Free) != (implied == Need::Free) => return None,
                    _ => {}
                }
            }
        }
        Some(needs)
    }
}

/// Whether the moves from `played` up to `length` suffice for the pieces of bot 1, of bot 2 and of either.
fn can_place([first, second, either]: [usize; 3], played: usize, length: usize) -> bool {
    first <= length.div_ceil(2) - played.div_ceil(2)
        && second <= length / 2 - played / 2
        && first + second + either <= length - played
}

impl Construction<'_> {
    /// If it fails, the game is as it was.
    fn extend(&mut self, missing: [usize; 3]) -> bool {
        let (rules, played, digest) = (self.game.rules(), self.game.moves().len(), self.game.board().digest());
        let wins_unwanted =
            self.goal.winning_cells == Some(0) && self.game.board().completes_line(self.goal.mover, self.goal.last);
        if self.nodes_left == 0 || wins_unwanted || self.dead_ends.contains(&digest) {
            return false;
        }
        self.nodes_left -= 1;
        let mut moves =
            if played == self.length { vec![rules.move_to(self.goal.last)] } else { self.game.legal_moves().collect() };
        self.rng.shuffle(&mut moves);
        if self.goal.fills_the_board && rules.is_gomoku() {
            // Random stones would make a line long before the board is full. Pairs that shift from row to row make none.
            let owner = |Cell { column, row }| Player::after(column / 2 + row);
            moves.sort_by_key(|&number| owner(rules.cell_at(number)) != self.game.side_to_move());
        }
        for number in moves {
            let Ok(cell) = self.game.play(number) else { continue };
            let is_found = match played == self.length {
                true => self.goal.winning_cells.is_none_or(|count| count == self.game.board().winning_cells().len()),
                false => self.still_missing(missing, cell).is_some_and(|missing| self.extend(missing)),
            };
            if is_found {
                return true;
            }
            self.game.undo(1).expect("the move was just played");
        }
        // A search that was cut off shows nothing.
        self.dead_ends.extend((self.nodes_left > 0).then_some(digest));
        false
    }

    /// After the move on `cell`. Nothing if the goal is then out of reach.
    fn still_missing(&self, mut missing: [usize; 3], cell: Cell) -> Option<[usize; 3]> {
        match self.needs[self.game.rules().index_of(cell)] {
            Need::Piece(owner) if owner == self.game.last_mover() => missing[owner.index()] -= 1,
            Need::AnyPiece => missing[2] -= 1,
            Need::Nothing => {}
            _ => return None,
        }
        Some(missing).filter(|_| self.game.turn().is_some() && can_place(missing, self.game.moves().len(), self.length))
    }
}
