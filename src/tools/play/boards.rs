//! Each game's board, as lines of a screen.

use super::art::{self, ScreenLine, Style, span};
use super::series::Series;
use crate::engine::game::{Cell, Kind, Player};

/// Without gravity, the first columns have a letter as well as a number.
pub const COLUMN_LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";

/// A large board has room for one letter a stone.
pub fn points(series: &Series) -> Vec<ScreenLine> {
    let (rules, board) = (series.game.rules(), series.game.board());
    let (kind, winners) = (rules.kind(), board.winning_cells());
    let point = |cell: Cell| {
        let [left, right] = if series.last_cell() == Some(cell) { [">", "<"] } else { [" ", " "] };
        let sign = match board.piece(cell) {
            Some(side) => span(
                Style::Piece(kind, side),
                if winners.contains(&cell) { "*" } else { &art::side_name(kind, side)[..1] },
            ),
            None => match series.mark_on(cell) {
                Some((_, sign)) => return vec![span(Style::Strong, format!("{sign:>2} "))],
                None => span(Style::Faint, "."),
            },
        };
        vec![span(Style::Strong, left), sign, span(Style::Strong, right)]
    };
    let numbers: String =
        (0..rules.columns()).map(|column| format!("{:>2} ", column + usize::from(rules.has_gravity()))).collect();
    let line = |row: usize| {
        let points = (0..rules.columns()).flat_map(|column| point(Cell { column, row }));
        [span(Style::Grid, if rules.has_gravity() { "   ".to_owned() } else { format!("{row:>2} ") })]
            .into_iter()
            .chain(points)
            .collect()
    };
    let letters = COLUMN_LETTERS.chars().chain(std::iter::repeat(' ')).map(|letter| format!(" {letter} "));
    let letters = (!rules.has_gravity()).then(|| String::from_iter(letters.take(rules.columns())));
    let labels = |text: String| vec![span(Style::Grid, format!("   {text}"))];
    [labels(numbers)].into_iter().chain((0..rules.rows()).map(line)).chain(letters.map(labels)).collect()
}

pub fn grid(series: &Series) -> Vec<ScreenLine> {
    let rule = vec!["-".repeat(cell_width(Kind::TicTacToe)); series.game.rules().columns()].join("+");
    let rows: Vec<Vec<ScreenLine>> = (0..series.game.rules().rows()).map(|row| cells(series, row, "")).collect();
    rows.join(&vec![span(Style::Grid, rule)])
}

pub fn rack(series: &Series) -> Vec<ScreenLine> {
    let (rules, width) = (series.game.rules(), cell_width(Kind::ConnectFour));
    let numbers: String = (1..=rules.columns()).map(|number| format!(" {number:^width$}")).collect();
    let mut lines = vec![vec![span(Style::Strong, numbers + " ")]];
    for row in 0..rules.rows() {
        let rule = if row + 1 == rules.rows() { "=" } else { "-" };
        lines.extend(cells(series, row, "|"));
        lines.push(vec![span(Style::Grid, format!("+{}", rule.repeat(width)).repeat(rules.columns()) + "+")]);
    }
    lines
}

/// A piece, and a column on each side for the marks of the last move.
fn cell_width(kind: Kind) -> usize {
    art::piece(kind, Player::One, false)[0].len() + 2
}

/// The lines of one row of cells, with `edge` at both ends.
fn cells(series: &Series, row: usize, edge: &str) -> Vec<ScreenLine> {
    let (rules, board) = (series.game.rules(), series.game.board());
    let (kind, winners) = (rules.kind(), board.winning_cells());
    let (width, height) = (cell_width(kind), art::piece(kind, Player::One, false).len());
    let slice = |cell: Cell, level: usize| {
        let is_middle = level == height / 2 || level == (height - 1) / 2;
        let Some(side) = board.piece(cell) else {
            if let Some((word, _)) = series.mark_on(cell).filter(|_| level == height / 2) {
                return vec![span(Style::Strong, format!("{word:^width$}"))];
            }
            let number =
                if is_middle && !rules.has_gravity() { (rules.move_to(cell) + 1).to_string() } else { String::new() };
            return vec![span(Style::Plain, format!("{number:^width$}"))];
        };
        let [left, right] = if is_middle && series.last_cell() == Some(cell) { [">", "<"] } else { [" ", " "] };
        let piece = art::piece(kind, side, winners.contains(&cell))[level];
        vec![span(Style::Strong, left), span(Style::Piece(kind, side), piece), span(Style::Strong, right)]
    };
    let draw = |level: usize| {
        let slices: Vec<ScreenLine> = (0..rules.columns()).map(|column| slice(Cell { column, row }, level)).collect();
        [vec![span(Style::Grid, edge)], slices.join(&span(Style::Grid, "|")), vec![span(Style::Grid, edge)]].concat()
    };
    (0..height).map(draw).collect()
}
