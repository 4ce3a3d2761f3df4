//! Screens, drawn from a state and nothing else. On the usual boards, each has at most 23 lines of 79 columns, so that
//! an answer and its Enter never scroll a terminal of 80×24.

use unicode_width::UnicodeWidthStr;

use super::art::{self, Screen, ScreenLine, Style, span};
use super::boards::{grid, points, rack};
use super::series::{Participant, Role, Series};
use crate::engine::game::{Kind, Player};
use crate::engine::text::printable;

const MARGIN: &str = "  ";
const TEXT_WIDTH: usize = 77;
const MAX_LINES: usize = 23;
const MAX_DETAIL_LINES: usize = 14;
/// The most columns and rows that fit the screen as a picture.
const MAX_RACK: (usize, usize) = (7, 6);

fn line(style: Style, text: &str) -> ScreenLine {
    if text.is_empty() { ScreenLine::new() } else { vec![span(Style::Plain, MARGIN), span(style, text)] }
}

/// One of the opening questions, under the welcome.
pub fn question(heading: &str, choices: &[&str], complaint: Option<&str>, prompt: &str) -> Screen {
    let mut screen: Screen = art::TITLE.iter().map(|text| line(Style::Grid, text.trim_end())).collect();
    screen.extend([
        ScreenLine::new(),
        line(Style::Plain, "Welcome! Type each answer, then press Enter. Type quit to leave."),
    ]);
    screen.extend([ScreenLine::new(), line(Style::Strong, heading)]);
    menu(screen, choices, complaint, prompt)
}

/// Why a bot has made no move: the cause and its last output, and what can be done.
pub fn failure(heading: &str, detail: &str, choices: &[&str], complaint: Option<&str>, prompt: &str) -> Screen {
    let pieces = |text: &str| {
        let symbols = Vec::from_iter(printable(text).chars());
        Vec::from_iter(symbols.chunks(TEXT_WIDTH).map(|piece| line(Style::Plain, &String::from_iter(piece))))
    };
    let lines = detail.lines().flat_map(pieces).take(MAX_DETAIL_LINES);
    menu(
        [line(Style::Strong, heading), ScreenLine::new()].into_iter().chain(lines).collect(),
        choices,
        complaint,
        prompt,
    )
}

fn menu(mut screen: Screen, choices: &[&str], complaint: Option<&str>, prompt: &str) -> Screen {
    screen.extend((!choices.is_empty()).then(ScreenLine::new));
    screen.extend(
        choices.iter().enumerate().map(|(index, choice)| line(Style::Plain, &format!("  {}  {choice}", index + 1))),
    );
    screen.extend([ScreenLine::new(), line(Style::Strong, complaint.unwrap_or_default()), line(Style::Plain, prompt)]);
    screen
}

/// The header, the board with a panel beside it, a message, and `prompt` with the mover's name.
pub fn game(series: &Series, message: &str, prompt: &str) -> Screen {
    with_turn(series, series.game.turn(), message, prompt)
}

/// The same where nobody is to move, whatever the board shows.
pub fn finished(series: &Series, message: &str, prompt: &str) -> Screen {
    with_turn(series, None, message, prompt)
}

fn with_turn(series: &Series, turn: Option<Player>, message: &str, prompt: &str) -> Screen {
    let kind = series.game.rules().kind();
    let label = |participant: &Participant| {
        span(
            Style::Piece(kind, participant.side),
            format!("{} ({})", participant.name, art::side_name(kind, participant.side)),
        )
    };
    let [first, second] = &series.participants;
    let mut screen = vec![
        vec![span(Style::Plain, MARGIN), label(first), span(Style::Plain, " vs "), label(second)],
        ScreenLine::new(),
    ];

    let (rules, panel) = (series.game.rules(), panel(series, turn.is_none()));
    let mut rows = match kind {
        Kind::TicTacToe if rules.is_standard() => grid(series),
        Kind::ConnectFour if rules.columns() <= MAX_RACK.0 && rules.rows() <= MAX_RACK.1 => rack(series),
        _ => points(series),
    };
    let message = wrapped(message);
    // A long message takes the room of the header, then that of the upper rules between the rows, and is then cut.
    let gap = usize::from(kind == Kind::TicTacToe);
    let mut excess =
        (screen.len() + rows.len() + gap + message.len() + 1).saturating_sub(MAX_LINES).min(message.len() - 1);
    if excess > 0 {
        excess = excess.saturating_sub(screen.drain(..).count());
    }
    while let Some(rule) =
        rows.iter().position(|row| matches!(&row[..], [(_, text)] if text.contains('-'))).filter(|_| excess > 0)
    {
        rows.remove(rule);
        excess -= 1;
    }
    let message = cut(message.len() - excess, message);
    let width: usize = rows[0].iter().map(|(_, text)| text.len()).sum();
    rows.resize(rows.len().max(panel.len()), vec![span(Style::Plain, " ".repeat(width))]);
    let mut panel = panel.into_iter();
    for row in rows {
        let beside =
            panel.next().filter(|beside| !beside.is_empty()).map(|beside| [line(Style::Plain, "  "), beside].concat());
        screen.push([vec![span(Style::Plain, MARGIN)], row, beside.unwrap_or_default()].concat());
    }
    screen.extend(vec![ScreenLine::new(); gap]);
    screen.extend(message.iter().map(|text| line(Style::Strong, text)));
    screen.push(match turn {
        Some(side) => {
            let turn = span(Style::Piece(kind, side), format!("{}'s turn.", series.participant_of(side).name));
            vec![span(Style::Plain, MARGIN), turn, span(Style::Plain, format!(" {prompt}"))]
        }
        None => line(Style::Plain, prompt),
    });
    screen
}

/// At least one line.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(last) if last.is_empty() => *last += word,
            Some(last) if last.width() + 1 + word.width() <= TEXT_WIDTH => *last += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// The whole sentences that fit in `count` of the `lines`.
fn cut(count: usize, lines: Vec<String>) -> Vec<String> {
    if count >= lines.len() {
        return lines;
    }
    let kept = lines[..count].join(" ") + " ";
    wrapped(kept.rfind(". ").map_or(kept.trim_end(), |end| &kept[..=end]))
}

/// How the game ended, and the score so far.
pub fn result(series: &Series) -> String {
    let verdict = match series.winner {
        Some(side) => format!("{} wins!", series.participant_of(side).name),
        None => "It's a draw!".to_owned(),
    };
    let [first, second] = &series.participants;
    format!("{verdict} Score: {} has {}, {} has {}.", first.name, first.wins, second.name, second.wins)
}

/// What the last move was.
pub fn last_move(series: &Series) -> String {
    let Some(number) = series.game.moves().last() else {
        return format!("{} starts.", series.participant_of(Player::One).name);
    };
    format!(
        "{} played {} {}.",
        series.participant_of(series.game.last_mover()).name,
        series.place_word(),
        series.move_name(*number)
    )
}

/// Who has which piece, the score, and the words that can be typed.
fn panel(series: &Series, is_over: bool) -> Vec<ScreenLine> {
    let kind = series.game.rules().kind();
    let mut lines = vec![ScreenLine::new()];
    for participant in &series.participants {
        let style = Style::Piece(kind, participant.side);
        let badge = match kind {
            Kind::TicTacToe => &[art::side_name(kind, participant.side), " "],
            Kind::ConnectFour => art::piece(kind, participant.side, false),
        };
        let level = if let Role::Computer(level) = participant.role { format!(" ({level})") } else { String::new() };
        lines.push(vec![span(style, format!("{}  {}", badge[0], participant.name))]);
        lines.push(vec![span(style, badge[1]), span(Style::Plain, format!("  won {}{level}", participant.wins))]);
        lines.push(ScreenLine::new());
    }
    lines.push(if series.draws > 0 {
        vec![span(Style::Plain, format!("Drawn: {}", series.draws))]
    } else {
        ScreenLine::new()
    });
    let has_person = series.participants.iter().any(|participant| participant.role == Role::Person);
    let words: &[&str] = match (is_over, has_person) {
        (true, _) if series.better.is_empty() => &["review  see why", "quit    leave"],
        (false, true) => &["undo  take a move back", "hint  ask for help", "quit  leave"],
        _ => &["quit  leave"],
    };
    lines.extend([ScreenLine::new(), ScreenLine::new(), vec![span(Style::Faint, "You can type:")]]);
    lines.extend(words.iter().map(|&word| vec![span(Style::Faint, word)]));
    lines
}
