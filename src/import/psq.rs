//! Piskvork's `.psq`: a line with the size, lines of `x,y,ms` counted from 1, and perhaps the players' names.

use std::io::{self, Read};

use super::{Flaw, ForeignGame, Found};
use crate::game::{Cell, Game, Kind, Rules};
use crate::notation::{Notation, grammar};
use crate::text::{LineReader, quoted, tidy};

/// The size, a full board and the names.
const MAX_LINES: usize = Rules::MAX_SIDE * Rules::MAX_SIDE + 3;

pub fn read(input: impl Read) -> io::Result<Found> {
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

fn game_of(lines: &[(u64, String)]) -> Found {
    let ((number, title), mut rest) = lines.split_first().ok_or_else(|| Flaw::new(None, "it is empty"))?;
    let (columns, rows) = grammar::as_psq_size(title).ok_or_else(|| {
        Flaw::new(Some(*number), "the first line must give the size, as in `Piskvorky 20x20, 7:7, 0`")
    })?;
    let rules = Rules::new(Kind::TicTacToe, columns.index(), rows.index(), 5)
        .map_err(|cause| Flaw::new(Some(*number), cause))?;
    let mut found = ForeignGame::new(Game::new(rules), None, Notation::XyFromOne);
    while let [(number, text), later @ ..] = rest
        && let Some([x, y, ms @ ..]) = grammar::as_integers(text).as_deref()
    {
        let cell = Cell { column: x.index().wrapping_sub(1), row: y.index().wrapping_sub(1) };
        let refused =
            |cause: &str| Flaw::new(Some(*number), format!("the move {} cannot be played: {cause}", quoted(text)));
        found.game.place(cell).map_err(|refusal| refused(refusal.cause()))?;
        found.micros.extend(ms.first().and_then(|ms| ms.signed()).map(|ms| 1000 * u64::from(ms.max(0).unsigned_abs())));
        rest = later;
    }
    let is_move = |text: &str| grammar::as_integers(text).is_some_and(|numbers| numbers.len() == 3);
    if let [(number, text), (_, next), ..] = rest {
        if is_move(next) {
            return Err(Flaw::new(Some(*number), format!("{} is no move, such as 8,8,0", quoted(text))));
        }
        let is_name = |text: &&String| grammar::as_integers(text).is_none();
        found.players = Some(text)
            .filter(is_name)
            .zip(Some(next).filter(is_name))
            .map(|(first, second)| [first.clone(), second.clone()]);
    }
    Ok(found)
}
