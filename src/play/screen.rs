//! Screens, drawn from a state and nothing else. Each has at most 23 lines of 79 columns, so that
//! an answer and its Enter never scroll a terminal of 80×24.

use super::art::{self, Ink};
use super::sitting::{Seat, Sitting};
use crate::game::{Cell, Kind, Player, Status};

pub type Line = Vec<(Ink, String)>;
pub type Screen = Vec<Line>;

const MARGIN: &str = "  ";

fn span(ink: Ink, text: impl Into<String>) -> (Ink, String) {
    (ink, text.into())
}

fn line(ink: Ink, text: &str) -> Line {
    if text.is_empty() { Line::new() } else { vec![span(Ink::Plain, MARGIN), span(ink, text)] }
}

/// One of the opening questions, under the welcome.
pub fn question(heading: &str, choices: &[&str], complaint: Option<&str>, prompt: &str) -> Screen {
    let mut screen: Screen = art::TITLE.iter().map(|text| line(Ink::Grid, text.trim_end())).collect();
    screen.extend([Line::new(), line(Ink::Plain, "Welcome! Type each answer, then press Enter. Type quit to leave.")]);
    screen.extend([Line::new(), line(Ink::Strong, heading)]);
    screen.extend((!choices.is_empty()).then(Line::new));
    screen.extend(
        choices.iter().enumerate().map(|(index, choice)| line(Ink::Plain, &format!("  {}  {choice}", index + 1))),
    );
    screen.extend([Line::new(), line(Ink::Strong, complaint.unwrap_or_default()), line(Ink::Plain, prompt)]);
    screen
}

/// The header, the board with a panel beside it, a message, and `prompt` with the mover's name.
pub fn game(sitting: &Sitting, message: &str, prompt: &str) -> Screen {
    let kind = sitting.game.rules().kind();
    let label =
        |seat: &Seat| span(Ink::Piece(kind, seat.side), format!("{} ({})", seat.name, art::side_name(kind, seat.side)));
    let [first, second] = &sitting.seats;
    let mut screen =
        vec![vec![span(Ink::Plain, MARGIN), label(first), span(Ink::Plain, " vs "), label(second)], Line::new()];

    let mut panel = panel(sitting).into_iter();
    for row in if kind == Kind::TicTacToe { grid(sitting) } else { rack(sitting) } {
        let beside =
            panel.next().filter(|beside| !beside.is_empty()).map(|beside| [line(Ink::Plain, "  "), beside].concat());
        screen.push([vec![span(Ink::Plain, MARGIN)], row, beside.unwrap_or_default()].concat());
    }
    screen.extend((kind == Kind::TicTacToe).then(Line::new));
    screen.push(line(Ink::Strong, message));
    screen.push(match sitting.game.turn() {
        Some(side) => {
            let turn = span(Ink::Piece(kind, side), format!("{}'s turn.", sitting.seat_of(side).name));
            vec![span(Ink::Plain, MARGIN), turn, span(Ink::Plain, format!(" {prompt}"))]
        }
        None => line(Ink::Plain, prompt),
    });
    screen
}

/// How the game ended, and the score so far.
pub fn result(sitting: &Sitting) -> String {
    let verdict = match sitting.game.status() {
        Status::Won(side) => format!("{} wins!", sitting.seat_of(side).name),
        Status::Draw | Status::InProgress => "It's a draw!".to_owned(),
    };
    let [first, second] = &sitting.seats;
    format!("{verdict} Score: {} has {}, {} has {}.", first.name, first.wins, second.name, second.wins)
}

/// What the last move was.
pub fn last_move(sitting: &Sitting) -> String {
    let Some(number) = sitting.game.moves().last() else {
        return format!("{} starts.", sitting.seat_of(Player::One).name);
    };
    format!("{} played {} {}.", sitting.seat_of(sitting.game.last_mover()).name, sitting.place_word(), number + 1)
}

fn grid(sitting: &Sitting) -> Vec<Line> {
    let rule = vec!["-".repeat(cell_width(Kind::TicTacToe)); sitting.game.rules().columns()].join("+");
    let rows: Vec<Vec<Line>> = (0..sitting.game.rules().rows()).map(|row| cells(sitting, row, "")).collect();
    rows.join(&vec![span(Ink::Grid, rule)])
}

fn rack(sitting: &Sitting) -> Vec<Line> {
    let (rules, width) = (sitting.game.rules(), cell_width(Kind::ConnectFour));
    let numbers: String = (1..=rules.columns()).map(|number| format!(" {number:^width$}")).collect();
    let mut lines = vec![vec![span(Ink::Strong, numbers + " ")]];
    for row in 0..rules.rows() {
        let rule = if row + 1 == rules.rows() { "=" } else { "-" };
        lines.extend(cells(sitting, row, "|"));
        lines.push(vec![span(Ink::Grid, format!("+{}", rule.repeat(width)).repeat(rules.columns()) + "+")]);
    }
    lines
}

/// A piece, and a column on each side for the marks of the last move.
fn cell_width(kind: Kind) -> usize {
    art::piece(kind, Player::One, false)[0].len() + 2
}

/// The lines of one row of cells, with `edge` at both ends.
fn cells(sitting: &Sitting, row: usize, edge: &str) -> Vec<Line> {
    let (rules, board) = (sitting.game.rules(), sitting.game.board());
    let (kind, winners) = (rules.kind(), board.winning_cells());
    let (width, height) = (cell_width(kind), art::piece(kind, Player::One, false).len());
    let slice = |cell: Cell, level: usize| {
        let is_middle = level == height / 2 || level == (height - 1) / 2;
        let Some(side) = board.piece(cell) else {
            let number =
                if is_middle && !rules.has_gravity() { (rules.move_to(cell) + 1).to_string() } else { String::new() };
            return vec![span(Ink::Plain, format!("{number:^width$}"))];
        };
        let [left, right] = if is_middle && sitting.last_cell() == Some(cell) { [">", "<"] } else { [" ", " "] };
        let piece = art::piece(kind, side, winners.contains(&cell))[level];
        vec![span(Ink::Strong, left), span(Ink::Piece(kind, side), piece), span(Ink::Strong, right)]
    };
    let draw = |level: usize| {
        let slices: Vec<Line> = (0..rules.columns()).map(|column| slice(Cell { column, row }, level)).collect();
        [vec![span(Ink::Grid, edge)], slices.join(&span(Ink::Grid, "|")), vec![span(Ink::Grid, edge)]].concat()
    };
    (0..height).map(draw).collect()
}

/// Who has which piece, the score, and the words that can be typed.
fn panel(sitting: &Sitting) -> Vec<Line> {
    let kind = sitting.game.rules().kind();
    let mut lines = vec![Line::new()];
    for seat in &sitting.seats {
        let ink = Ink::Piece(kind, seat.side);
        let badge = match kind {
            Kind::TicTacToe => &[art::side_name(kind, seat.side), " "],
            Kind::ConnectFour => art::piece(kind, seat.side, false),
        };
        let level = seat.level.map(|level| format!(" ({level})")).unwrap_or_default();
        lines.push(vec![span(ink, format!("{}  {}", badge[0], seat.name))]);
        lines.push(vec![span(ink, badge[1]), span(Ink::Plain, format!("  won {}{level}", seat.wins))]);
        lines.push(Line::new());
    }
    lines.push(if sitting.draws > 0 {
        vec![span(Ink::Plain, format!("Drawn: {}", sitting.draws))]
    } else {
        Line::new()
    });
    let words = ["undo  take a move back", "hint  ask for help", "quit  leave"];
    let has_turns = sitting.game.turn().is_some() && sitting.seats.iter().any(|seat| seat.level.is_none());
    lines.extend([Line::new(), Line::new(), vec![span(Ink::Faint, "You can type:")]]);
    lines.extend(words[if has_turns { 0 } else { 2 }..].iter().map(|&word| vec![span(Ink::Faint, word)]));
    lines
}
