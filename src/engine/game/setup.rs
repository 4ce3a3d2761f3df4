//! Reading a board from its one-word form, and checking that play can go on from it.

use super::{Board, Cell, Player, Rules};

/// Why a board word cannot be set up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(transparent)]
pub struct SetupError(#[from] pub(crate) Flaw);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("{0:?} is not a cell; write `.`, `1` or `2`, with `/` between rows")]
    Symbol(char),
    #[error("this game has {expected} rows and the board has {found}; put `/` between rows")]
    RowCount { expected: usize, found: usize },
    #[error("this game has {expected} columns and row {row} has {found}")]
    RowLength { row: usize, expected: usize, found: usize },
    #[error("the piece in column {}, row {} floats above a free cell; rows go from the top", .0.column, .0.row)]
    Floating(Cell),
    #[error("the piece counts are {0} for bot 1 and {1} for bot 2; bot 1 starts, so it has as many or one more")]
    PieceCounts(usize, usize),
    #[error("both sides have won, although a game ends with its first line")]
    BothWon,
    #[error("bot {} has a line, but the other bot moved last", .0.number())]
    PlayedOn(Player),
}

/// The board that `word` describes, and the owner of its winning line if it has one.
pub(super) fn read(rules: Rules, word: &str) -> Result<(Board, Option<Player>), SetupError> {
    let board = parse(rules, word)?;
    check_gravity(&board)?;
    let (mover, line) = (Player::after(board.piece_count()), board.winning_cells());
    let has_won = |side: Player| line.iter().any(|&cell| board.piece(cell) == Some(side));
    if Player::BOTH.into_iter().all(has_won) {
        return Err(Flaw::BothWon.into());
    }
    check_piece_counts(&board)?;
    if has_won(mover) {
        return Err(Flaw::PlayedOn(mover).into());
    }
    Ok((board, (!line.is_empty()).then_some(mover.opponent())))
}

fn parse(rules: Rules, word: &str) -> Result<Board, Flaw> {
    if let Some(symbol) = word.chars().find(|symbol| !matches!(symbol, '.' | '1' | '2' | '/')) {
        return Err(Flaw::Symbol(symbol));
    }
    let found = word.split('/').count();
    if found != rules.rows() {
        return Err(Flaw::RowCount { expected: rules.rows(), found });
    }
    let mut board = Board::empty(rules);
    for (row, symbols) in word.split('/').enumerate() {
        if symbols.len() != rules.columns() {
            return Err(Flaw::RowLength { row, expected: rules.columns(), found: symbols.len() });
        }
        for (column, symbol) in symbols.bytes().enumerate() {
            match symbol {
                b'1' => board.put(Player::One, Cell { column, row }),
                b'2' => board.put(Player::Two, Cell { column, row }),
                _ => {}
            }
        }
    }
    Ok(board)
}

fn check_gravity(board: &Board) -> Result<(), Flaw> {
    let rules = board.rules();
    let floats = |&cell: &Cell| {
        let below = Cell { row: cell.row + 1, ..cell };
        board.piece(cell).is_some() && rules.contains(below) && board.piece(below).is_none()
    };
    match rules.cells().find(floats) {
        Some(cell) if rules.has_gravity() => Err(Flaw::Floating(cell)),
        _ => Ok(()),
    }
}

fn check_piece_counts(board: &Board) -> Result<(), Flaw> {
    let first = board.rules().cells().filter(|&cell| board.piece(cell) == Some(Player::One)).count();
    let second = board.piece_count() - first;
    if first == second || first == second + 1 { Ok(()) } else { Err(Flaw::PieceCounts(first, second)) }
}
