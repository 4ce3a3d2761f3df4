//! The notations, and one position in each.

use std::fmt;

use super::{NotationError, board, grammar, integers, replay};
use crate::engine::game::{Board, Cell, Game, Refusal, Rules};
use crate::engine::text::joined;

/// The largest number that one digit can name.
const MAX_DIGIT: usize = 9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    #[default]
    Moves,
    Moves1,
    Digits,
    Digits0,
    Cells,
    Xy,
    Xy1,
    Offsets,
    Board,
    BoardUp,
    Columns,
    ColumnsDown,
}

impl Notation {
    pub const NAMED: [(&str, Self); 12] = [
        ("moves", Self::Moves),
        ("moves1", Self::Moves1),
        ("digits", Self::Digits),
        ("digits0", Self::Digits0),
        ("cells", Self::Cells),
        ("xy", Self::Xy),
        ("xy1", Self::Xy1),
        ("offsets", Self::Offsets),
        ("board", Self::Board),
        ("board-up", Self::BoardUp),
        ("columns", Self::Columns),
        ("columns-down", Self::ColumnsDown),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, notation)| notation)
    }

    /// What users of `rules` expect to be given.
    pub fn default_for(rules: Rules) -> Self {
        if rules.has_gravity() && Self::Digits.can_write(rules) { Self::Digits } else { Self::Moves }
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Moves => "the protocol's numbers, counted from 0, as in 3 3 4",
            Self::Moves1 => "the protocol's numbers, but counted from 1, as in 4 4 5",
            Self::Digits => "columns counted from 1 and run together, as in 445",
            Self::Digits0 => "columns counted from 0 and run together, as in 334",
            Self::Cells => "a column's letter and a row from 1, as in d1 d2 e1",
            Self::Xy => "columns and rows from 0, as in 7,8 9,6",
            Self::Xy1 => "columns and rows from 1, as in 8,9 10,7",
            Self::Offsets => "steps from the centre, as in 0,0, 1,-1",
            Self::Board => "all the cells, in rows from the top",
            Self::BoardUp => "all the cells, in rows from the bottom",
            Self::Columns => "all the cells, in columns from the bottom",
            Self::ColumnsDown => "all the cells, in columns from the top",
        }
    }

    pub fn has_moves(self) -> bool {
        !matches!(self, Self::Board | Self::BoardUp | Self::Columns | Self::ColumnsDown)
    }

    pub fn can_write(self, rules: Rules) -> bool {
        self.first_digit().is_none_or(|first| first + rules.move_count() - 1 <= MAX_DIGIT)
    }

    /// The digit for move 0, in a notation that runs digits together.
    fn first_digit(self) -> Option<usize> {
        match self {
            Self::Digits => Some(1),
            Self::Digits0 => Some(0),
            _ => None,
        }
    }

    /// The game after the moves in `text`, which must be tidy. It may be over.
    pub fn read(self, text: &str, rules: Rules) -> Result<Game, NotationError> {
        let malformed = || NotationError::Syntax(text.to_owned(), self);
        let mut game = Game::new(rules);
        let refused = |index: usize, text: String| {
            move |refusal| NotationError::Refused { index, text, refusal, advice: String::new() }
        };
        match self {
            _ if is_empty_board(text) => {}
            Self::Moves => return replay(rules, &integers(text)?),
            Self::Board | Self::BoardUp | Self::Columns | Self::ColumnsDown => return Err(malformed()),
            Self::Moves1 => {
                for (index, number) in integers(text)?.into_iter().enumerate() {
                    let from_zero = number.index().checked_sub(1).unwrap_or(usize::MAX);
                    game.play(from_zero).map_err(refused(index, number.text().to_owned()))?;
                }
            }
            Self::Digits | Self::Digits0 => {
                let linked = || grammar::as_link(text).filter(|_| self == Self::Digits && rules.has_gravity());
                let digits = grammar::as_digits(text).or_else(linked).ok_or_else(malformed)?;
                if self == Self::Digits && digits.contains('0') {
                    return Err(NotationError::Zero(text.to_owned()));
                }
                for (index, digit) in digits.bytes().enumerate() {
                    game.play(usize::from(digit - b'0') - usize::from(self == Self::Digits))
                        .map_err(|refusal| refused(index, char::from(digit).into())(refusal))?;
                }
            }
            Self::Cells => {
                for (index, (letters, row)) in grammar::as_cells(text).ok_or_else(malformed)?.into_iter().enumerate() {
                    let column = letters
                        .bytes()
                        .fold(0, |sum, letter| 26 * sum + i64::from(letter.to_ascii_lowercase() - b'a') + 1);
                    let rank = row.parse::<u8>().map_or(0, i64::from);
                    let from_top = if rules.has_gravity() { rules.rows() as i64 - rank } else { rank - 1 };
                    place(&mut game, column - 1, from_top).map_err(refused(index, format!("{letters}{row}")))?;
                }
            }
            Self::Xy | Self::Offsets | Self::Xy1 => {
                let [left, top] = self.origin(rules);
                for (index, (x, y)) in grammar::as_pairs(text).ok_or_else(malformed)?.into_iter().enumerate() {
                    let [across, down] = [x, y].map(|steps| i64::from(steps.signed().unwrap_or(i32::MAX)));
                    place(&mut game, left + across, top + down)
                        .map_err(refused(index, format!("{},{}", x.text(), y.text())))?;
                }
            }
        }
        Ok(game)
    }

    /// A notation with moves writes those of `game`, which must have begun on the empty board.
    pub fn write(self, game: &Game) -> String {
        match self {
            Self::Board => game.board().to_string(),
            _ if !self.has_moves() => board::write_cells(game.board(), self),
            _ if game.moves().is_empty() => "-".to_owned(),
            Self::Digits | Self::Digits0 => self.move_names(game.rules(), game.moves()).concat(),
            Self::Offsets => joined(self.move_names(game.rules(), game.moves()), ", "),
            _ => joined(self.move_names(game.rules(), game.moves()), " "),
        }
    }

    /// The name of each of `moves`, from the empty board.
    pub fn move_names(self, rules: Rules, moves: &[usize]) -> Vec<String> {
        let mut game = Game::new(rules);
        let name = |&number: &usize| {
            let name = self.move_name(game.board(), number);
            game.play(number).ok().map(|_| name)
        };
        moves.iter().map_while(name).collect()
    }

    /// The name of the legal move `number` on `board`.
    pub fn move_name(self, board: &Board, number: usize) -> String {
        self.name(board.rules(), number, board.target(number).unwrap_or(Cell { column: number, row: 0 }))
    }

    /// The name of the move that fills `cell`.
    pub fn cell_name(self, rules: Rules, cell: Cell) -> String {
        self.name(rules, rules.move_to(cell), cell)
    }

    fn name(self, rules: Rules, number: usize, Cell { column, row }: Cell) -> String {
        match self {
            Self::Digits | Self::Moves1 => (number + 1).to_string(),
            Self::Cells => {
                let (first, letter) = (if column < 26 { "" } else { "a" }, char::from(b'a' + (column % 26) as u8));
                format!("{first}{letter}{}", if rules.has_gravity() { rules.rows() - row } else { row + 1 })
            }
            Self::Xy | Self::Offsets | Self::Xy1 => {
                let [left, top] = self.origin(rules);
                format!("{},{}", column as i64 - left, row as i64 - top)
            }
            _ => number.to_string(),
        }
    }

    /// The same, but a move number that would be hard to find on the board comes with its `x,y`.
    pub fn name_for_people(self, board: &Board, number: usize) -> String {
        let (rules, name) = (board.rules(), self.move_name(board, number));
        let is_number = self == Self::Moves || !self.has_moves();
        if is_number && !rules.has_gravity() && rules.cell_count() > MAX_DIGIT {
            format!("{name} ({})", Self::Xy.move_name(board, number))
        } else {
            name
        }
    }

    /// A line of play on a board without gravity. Move numbers are given as `x,y`.
    pub fn line_for_people(self, rules: Rules, line: &[usize]) -> String {
        let (notation, empty) = (if self == Self::Moves { Self::Xy } else { self }, Game::new(rules));
        joined(line.iter().map(|&cell| notation.move_name(empty.board(), cell)), " ")
    }

    /// The column and row that `0,0` stands for.
    fn origin(self, rules: Rules) -> [i64; 2] {
        match self {
            Self::Offsets => [rules.columns(), rules.rows()].map(|length| length as i64 / 2),
            Self::Xy1 => [-1, -1],
            _ => [0, 0],
        }
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(Self::NAMED.into_iter().find(|(_, notation)| notation == self).map_or("", |(name, _)| name))
    }
}

/// It is written alike in every notation.
pub(super) fn is_empty_board(text: &str) -> bool {
    text == "-" || text.eq_ignore_ascii_case("none")
}

fn place(game: &mut Game, column: i64, row: i64) -> Result<(), Refusal> {
    let [column, row] = [column, row].map(|place| usize::try_from(place).unwrap_or(usize::MAX));
    game.place(Cell { column, row })
}
