//! The `.psq` of Piskvork and of Gomocup's judge: a line with the size, lines of `x,y,ms` counted from 1, and perhaps
//! the players' names, `-1`, and `RESULT,LEAGUE`.

use std::io::{self, Read};

use super::{Flaw, ForeignGame, Imported, Ruling};
use crate::engine::game::{Cell, Forfeit, Game, Kind, Reason, Rules, Status};
use crate::engine::notation::{Notation, grammar};
use crate::engine::text::{LineReader, quoted, tidy};

/// The size, a full board, an illegal move, the names and the result.
const MAX_LINES: usize = Rules::MAX_SIDE * Rules::MAX_SIDE + 6;
/// The judge gives the organiser's stones no time, and Piskvork up to this many milliseconds.
const MAX_GIVEN_MS: u64 = 4;
/// What the name of a league contains, and the rule that it is played by.
const OTHER_RULES: [(&str, &str); 3] =
    [("renju", "renju"), ("standard", "standard gomoku, where exactly five win"), ("caro", "caro")];

type Numbered = (u64, String);

/// The last line of a tournament's game.
struct StatedResult {
    line: u64,
    /// 1 and 2 both mean only that the game was decided. They do not name the winner.
    is_draw: bool,
}

pub fn read(input: impl Read) -> io::Result<Imported> {
    let (mut reader, mut lines) = (LineReader::new(input), Vec::new());
    while lines.len() < MAX_LINES
        && let Some(line) = reader.next_line()?
    {
        lines.extend(
            Some((line.number, tidy(line.bytes))).filter(|(_, text)| !text.is_empty() && !text.starts_with('#')),
        );
    }
    Ok(game_of(&lines))
}

fn game_of(lines: &[Numbered]) -> Imported {
    let (title, rest) = lines.split_first().ok_or_else(|| Flaw::new(None, "it is empty"))?;
    let mut game = Game::new(rules_of(title)?);
    let (moves, trailer) = rest.split_at(rest.iter().take_while(|(_, text)| move_of(text).is_some()).count());
    if let Some((number, text)) = trailer.first().filter(|_| trailer.iter().any(|(_, text)| is_timed_move(text))) {
        return Err(Flaw::new(Some(*number), format!("{} is no move, such as 8,8,0", quoted(text))));
    }
    if let Some((number, _)) = trailer.iter().find(|(_, text)| text.starts_with("Piskvorky ")) {
        return Err(Flaw::new(Some(*number), "another game begins here; name the files instead of joining them"));
    }
    let stated = stated_of(trailer)?;
    let (mut times, mut illegal) = (Vec::new(), None);
    for (place, (number, text)) in moves.iter().enumerate() {
        let Some((cell, ms)) = move_of(text) else { continue };
        let may_forfeit =
            place + 1 == moves.len() && game.turn().is_some() && stated.as_ref().is_some_and(|stated| !stated.is_draw);
        match game.place(cell).map_err(|refusal| format!("{} cannot be played: {}", quoted(text), refusal.cause())) {
            Ok(()) => times.extend(ms),
            Err(cause) if may_forfeit => illegal = Some(format!("its move {cause}")),
            Err(cause) => return Err(Flaw::new(Some(*number), format!("the move {cause}"))),
        }
    }
    let ruling = stated.map(|stated| ruling_of(&game, &stated, illegal)).transpose()?.flatten();
    times = Some(times).filter(|times| times.len() == game.moves().len()).unwrap_or_default();
    let opening = given_stones(&times, ruling.is_some());
    let micros = times[opening..].iter().map(|ms| 1000 * ms).collect();
    Ok(ForeignGame {
        players: names_of(trailer),
        opening,
        micros,
        ruling,
        ..ForeignGame::new(game, None, Notation::Xy1)
    })
}

fn rules_of((number, title): &Numbered) -> Result<Rules, Flaw> {
    let (columns, rows) = grammar::as_psq_size(title).ok_or_else(|| {
        Flaw::new(Some(*number), "the first line must give the size, as in `Piskvorky 20x20, 7:7, 0`")
    })?;
    Rules::new(Kind::TicTacToe, columns.index(), rows.index(), 5).map_err(|cause| Flaw::new(Some(*number), cause))
}

/// Its cell, and its milliseconds if it has them.
fn move_of(text: &str) -> Option<(Cell, Option<u64>)> {
    let [x, y, ms @ ..] = &grammar::as_integers(text)?[..] else { return None };
    let ms = ms.first().and_then(|ms| ms.signed()).map(|ms| u64::from(ms.max(0).unsigned_abs()));
    Some((Cell { column: x.index().wrapping_sub(1), row: y.index().wrapping_sub(1) }, ms))
}

fn is_timed_move(text: &str) -> bool {
    move_of(text).is_some_and(|(_, ms)| ms.is_some())
}

fn names_of(trailer: &[Numbered]) -> Option<[String; 2]> {
    let [(_, first), (_, second), ..] = trailer else { return None };
    [first, second].iter().all(|name| grammar::as_integers(name).is_none()).then(|| [first.clone(), second.clone()])
}

/// It refuses a league with other rules, where our proofs would be false.
fn stated_of(trailer: &[Numbered]) -> Result<Option<StatedResult>, Flaw> {
    let Some(&(line, ref text)) = trailer.iter().skip_while(|(_, text)| text != "-1").nth(1) else { return Ok(None) };
    let (result, league) = text.split_once(',').unwrap_or((text, ""));
    if let Some((_, rule)) = OTHER_RULES.iter().find(|(name, _)| league.to_ascii_lowercase().contains(name)) {
        let cause =
            format!("the league {} plays {rule}, and only freestyle gomoku can be judged", quoted(league.trim()));
        return Err(Flaw::new(Some(line), cause));
    }
    match result.trim() {
        "0" | "1" | "2" => Ok(Some(StatedResult { line, is_draw: result.trim() == "0" })),
        _ => Err(Flaw::new(Some(line), format!("{} is no result, such as 1,Freestyle", quoted(text)))),
    }
}

/// The loser of a decided game is the side to move after the last legal move.
fn ruling_of(game: &Game, stated: &StatedResult, illegal: Option<String>) -> Result<Option<Ruling>, Flaw> {
    let contradiction = |cause: &str| Err(Flaw::new(Some(stated.line), cause));
    match (game.status(), stated.is_draw) {
        (Status::Won(_), false) | (Status::Draw, true) => Ok(None),
        (Status::Won(_), true) => {
            contradiction("the result is a draw, but the moves make five, so its rule is not freestyle")
        }
        (Status::Draw, false) => contradiction("the result is a win, but the moves fill the board and make no five"),
        (Status::InProgress, true) => Ok(Some(Ruling::Draw)),
        (Status::InProgress, false) => {
            let silent =
                (Reason::NoAnswer, "it gave no move; the file does not say whether it timed out or crashed".to_owned());
            let (reason, detail) = illegal.map_or(silent, |cause| (Reason::Illegal, cause));
            Ok(Some(Ruling::Forfeit(game.side_to_move(), Forfeit::new(reason, detail))))
        }
    }
}

/// Where every move of a game is that quick, the times tell nothing, unless it ended before anyone moved.
fn given_stones(times: &[u64], has_ruling: bool) -> usize {
    let first_after = |most: u64| times.iter().position(|&ms| ms > most);
    first_after(MAX_GIVEN_MS).or(has_ruling.then_some(times.len())).or_else(|| first_after(0)).unwrap_or(0)
}
