//! The games of a move script: each as it stands before the next `new`, or at the end.

use std::io::{self, Read};

use super::{Flaw, ForeignGame, ImportError, Imported, Take};
use crate::engine::game::Game;
use crate::engine::notation::{Notation, grammar, with_history};
use crate::engine::protocol::{Session, Step};
use crate::engine::text::LineReader;

/// They can take long, and change no game.
const QUESTIONS: [&str; 4] = ["best", "solve", "analyze", "pv"];

pub fn read(input: impl Read, take: Take<'_>) -> Result<(), ImportError> {
    let (mut lines, mut session, mut start) = (LineReader::new(input), Session::new(io::sink()), 0);
    while let Some(line) = lines.next_line()? {
        let verb = grammar::split_verb(&line.content().unwrap_or_default()).0.to_ascii_lowercase();
        if QUESTIONS.contains(&verb.as_str()) {
            continue;
        }
        let before = (verb == "new").then(|| session.game().cloned());
        match (session.answer(&line)?, before) {
            (Step::Quit, _) => break,
            (Step::Refused(cause), _) => take(Err(Flaw::new(Some(line.number), cause)))?,
            (_, Some(before)) => {
                found(before, std::mem::replace(&mut start, line.number)).into_iter().try_for_each(&mut *take)?
            }
            _ => {}
        }
    }
    found(session.game().cloned(), start).into_iter().try_for_each(take)
}

/// Nothing for a game without a piece. A board that was set up becomes an opening.
fn found(game: Option<Game>, line: u64) -> Option<Imported> {
    let game = game.filter(|game| game.board().piece_count() > 0)?;
    let replayed = with_history(game.rewound(0)).ok().and_then(|mut replayed| {
        let opening = replayed.moves().len();
        game.moves().iter().try_for_each(|&number| replayed.play(number).map(drop)).ok()?;
        Some(ForeignGame { opening, ..ForeignGame::new(replayed, Some(line), Notation::Moves) })
    });
    Some(replayed.ok_or_else(|| Flaw::new(Some(line), "no order of moves was found that leads to this game's board")))
}
