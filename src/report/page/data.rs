//! What the page's script is given. It holds cells, so that the script needs no rules.

use serde::Serialize;

use super::super::figures::{detail_lines, name_of};
use super::super::findings::{counts, describe_loss};
use crate::game::{Cell, Game, Player};
use crate::judge::{MissedWin, Mistake, Ply, Review, Wdl};
use crate::notation::Notation;
use crate::record::{Header, PlayedGame, Reason};

#[derive(Serialize)]
struct Data<'a> {
    columns: usize,
    rows: usize,
    gravity: bool,
    bots: Vec<String>,
    games: Vec<Viewed<'a>>,
}

/// Cells are numbered in reading order.
#[derive(Serialize)]
struct Viewed<'a> {
    index: u64,
    bots: [usize; 2],
    opening: usize,
    /// 0 for bot 1.
    winner: Option<usize>,
    reason: Reason,
    detail: Vec<String>,
    moves: &'a [usize],
    /// In the notation that the game came in.
    names: Vec<String>,
    /// What stands on or above each place of the board, unless that is its move number.
    labels: Option<Vec<String>>,
    cells: Vec<usize>,
    line: Vec<usize>,
    /// After each number of moves: who wins with perfect play, `1` or `2`, or else `=` or `?`.
    outlook: String,
    mistakes: Vec<Marked<'a>>,
    unknown: &'a [Ply],
    deciding: Option<Ply>,
    /// What the review has counted, in words.
    counts: String,
    lost: Option<Forced<'a>>,
    missed: Vec<Forced<'a>>,
}

/// A forced win from the position after `ply` moves, and what to say of it.
#[derive(Serialize)]
struct Forced<'a> {
    ply: Ply,
    line: &'a [usize],
    words: String,
}

#[derive(Serialize)]
struct Marked<'a> {
    #[serde(flatten)]
    mistake: &'a Mistake,
    best_cells: Vec<usize>,
    best_names: Vec<String>,
}

/// It is safe inside a script element: no `<` is left to start a tag or a comment.
pub fn json(header: &Header, games: &[(PlayedGame, Review)]) -> serde_json::Result<String> {
    let rules = header.settings.rules;
    let data = Data {
        columns: rules.columns(),
        rows: rules.rows(),
        gravity: rules.has_gravity(),
        bots: (0..header.settings.bots.len()).map(|bot| name_of(header, bot)).collect(),
        games: games.iter().map(|(played, review)| viewed(header, played, review)).collect(),
    };
    Ok(serde_json::to_string(&data)?.replace('<', "\\u003c"))
}

fn viewed<'a>(header: &Header, played: &'a PlayedGame, review: &'a Review) -> Viewed<'a> {
    let (rules, mut game) = (header.settings.rules, Game::new(header.settings.rules));
    let notation =
        if rules.is_gomoku() && played.notation() == Notation::Moves { Notation::Xy } else { played.notation() };
    let missed = |missed: &'a MissedWin| {
        let words = format!("It misses a forced win: {}", notation.line_for_people(rules, &missed.line));
        Forced { ply: missed.ply, line: &missed.line, words }
    };
    let label = |number: usize| {
        let name = notation.move_name(game.board(), number);
        // A column's label names no row.
        match notation {
            Notation::Cells if rules.has_gravity() => {
                name.trim_end_matches(|symbol: char| symbol.is_ascii_digit()).to_owned()
            }
            _ if rules.has_gravity() => name.split(',').next().unwrap_or_default().to_owned(),
            _ => name,
        }
    };
    let labels = (notation != Notation::Moves).then(|| (0..rules.move_count()).map(label).collect());
    let number = |cell: Cell| rules.index_of(cell);
    let (mut cells, mut mistakes) = (Vec::new(), Vec::new());
    for (ply, &chosen) in played.moves.iter().enumerate() {
        if let Some(mistake) = review.mistakes.iter().find(|mistake| mistake.ply == Ply(ply)) {
            let best_cells =
                mistake.best.iter().filter_map(|&best| game.board().target(best).ok()).map(number).collect();
            let best_names = mistake.best.iter().map(|&best| notation.move_name(game.board(), best)).collect();
            mistakes.push(Marked { mistake, best_cells, best_names });
        }
        cells.extend(game.play(chosen).map(number));
    }
    let sign = |wdl: &Option<Wdl>| wdl.map_or('?', |wdl| ['2', '=', '1'][wdl as usize]);
    Viewed {
        index: played.index,
        bots: played.bots,
        opening: played.opening,
        winner: played.winner.map(Player::index),
        reason: played.reason,
        detail: detail_lines(played.detail.as_deref().unwrap_or_default()).collect(),
        moves: &played.moves,
        names: notation.move_names(rules, &played.moves),
        labels,
        cells,
        line: game.board().winning_cells().into_iter().map(number).collect(),
        outlook: review.wdls.iter().map(sign).collect(),
        mistakes,
        unknown: &review.unknown,
        deciding: review.deciding,
        counts: counts(review),
        lost: review.lost_from.as_ref().map(|lost| Forced {
            ply: lost.ply,
            line: &lost.line,
            words: describe_loss(header, played, lost),
        }),
        missed: review.missed_wins.iter().map(missed).collect(),
    }
}
