//! What the page's script is given. It holds cells, so that the script needs no rules.

use serde::Serialize;

use super::super::figures::detail_lines;
use super::super::findings::{counts, describe_loss};
use super::super::replay::place;
use super::super::summary::Standing;
use super::Page;
use super::names::Names;
use crate::engine::computer::Wdl;
use crate::engine::game::{Board, Cell, Game, Player, Rules};
use crate::engine::notation::{Notation, new_command};
use crate::tools::judge::{MissedWin, Mistake, Ply, Review};
use crate::tools::record::{Header, Info, PlayedGame, Reason};

/// On a larger board without gravity, the cells are too small for their names.
const MAX_SIDE_WITH_NAMES: usize = 6;

#[derive(Serialize)]
pub struct Data<'a> {
    columns: usize,
    rows: usize,
    gravity: bool,
    /// The command that starts such a game, and whether `analyze` is sure to answer in it.
    new: String,
    solvable: bool,
    bots: Vec<Bot<'a>>,
    author: Option<usize>,
    pool: bool,
    /// The results are bot 1's.
    totals: Totals,
    games: Vec<Viewed<'a>>,
}

#[derive(Serialize)]
struct Bot<'a> {
    name: &'a str,
    short: &'a str,
    totals: Totals,
}

/// For each choice of the result filter, how many games the whole record has.
#[derive(Serialize)]
struct Totals {
    any: u64,
    won: u64,
    drawn: u64,
    lost: u64,
    forfeit: u64,
}

/// Cells are numbered in reading order.
#[derive(Serialize)]
pub struct Viewed<'a> {
    index: u64,
    bots: [usize; 2],
    /// The cell and the side of each piece that was set up, and the side that makes the first move after that.
    setup: Vec<[usize; 2]>,
    starter: usize,
    opening: usize,
    /// 0 for bot 1.
    winner: Option<usize>,
    reason: Reason,
    detail: Vec<String>,
    moves: Vec<usize>,
    /// In the notation that the game came in.
    names: Vec<String>,
    /// Whether those are columns counted from 1, which the command `position digits=` takes.
    is_in_digits: bool,
    labels: Labels,
    /// Where it is stored, in a pool or another tool's file.
    place: Option<String>,
    cells: Vec<usize>,
    line: Vec<usize>,
    /// After each number of moves: who wins with perfect play, `1` or `2`, or else `=` or `?`.
    outlook: String,
    /// The moves to the end of those wins, where they are known.
    lengths: &'a [Option<usize>],
    /// For each move, what its bot said and the score in that. Both are empty if no bot said anything.
    infos: Vec<Option<&'a Info>>,
    scores: Vec<Option<f64>>,
    mistakes: Vec<Marked<'a>>,
    unknown: &'a [Ply],
    deciding: Option<Ply>,
    /// What the review has counted, in words.
    counts: String,
    lost: Option<Forced<'a>>,
    missed: Vec<Forced<'a>>,
}

/// What stands above the board, beside it, and on its free cells.
#[derive(Default, Serialize)]
struct Labels {
    columns: Vec<String>,
    rows: Vec<String>,
    cells: Vec<String>,
}

/// A forced win from the position after `ply` moves, and what to say of it.
#[derive(Serialize)]
struct Forced<'a> {
    ply: Ply,
    line: &'a [usize],
    words: String,
    /// For where the board does not show the line.
    words_without_line: String,
}

#[derive(Serialize)]
struct Marked<'a> {
    #[serde(flatten)]
    mistake: &'a Mistake,
    best_cells: Vec<usize>,
    best_names: Vec<String>,
}

pub fn data<'a>(page: &Page<'a>, names: &'a Names) -> Data<'a> {
    let (rules, standings) = (page.header.settings.rules, &page.summary.bots);
    let sum = |count: fn(&Standing) -> u64| standings.iter().map(count).sum();
    let bots = standings.iter().zip(names.whole.iter().zip(&names.short)).map(|(bot, (name, short))| {
        let Standing { tally, forfeits, .. } = *bot;
        let totals =
            Totals { any: tally.games(), won: tally.wins, drawn: tally.draws, lost: tally.losses, forfeit: forfeits };
        Bot { name, short, totals }
    });
    Data {
        columns: rules.columns(),
        rows: rules.rows(),
        gravity: rules.has_gravity(),
        new: new_command(rules),
        solvable: rules.is_standard(),
        bots: bots.collect(),
        author: page.author,
        pool: !page.header.pooled().is_empty(),
        totals: Totals {
            any: page.summary.games,
            won: sum(|bot| bot.as_bot1.wins),
            drawn: sum(|bot| bot.as_bot1.draws),
            lost: sum(|bot| bot.as_bot1.losses),
            forfeit: sum(|bot| bot.forfeits),
        },
        games: page
            .games
            .iter()
            .map(|(played, review)| viewed(page.header, Game::new(rules), played, review))
            .collect(),
    }
}

fn has_edge_labels(rules: Rules) -> bool {
    !rules.has_gravity() && rules.columns().max(rules.rows()) > MAX_SIDE_WITH_NAMES
}

/// For a game that came in the notation `own`.
pub fn notation_shown(rules: Rules, own: Notation) -> Notation {
    if has_edge_labels(rules) && !matches!(own, Notation::Cells | Notation::Offsets) { Notation::Xy } else { own }
}

fn labels(board: &Board, notation: Notation) -> Labels {
    let rules = board.rules();
    // As `h8` or `7,7` names a column and a row.
    let halves = |number: usize| {
        let name = notation.move_name(board, number);
        let row_start = name.find(|symbol: char| symbol.is_ascii_digit()).filter(|_| notation == Notation::Cells);
        let (column, row) = name.split_once(',').unwrap_or_else(|| name.split_at(row_start.unwrap_or(name.len())));
        (column.to_owned(), row.to_owned())
    };
    let columns = (0..rules.columns()).map(|column| halves(column).0);
    if rules.has_gravity() {
        Labels { columns: columns.collect(), ..Labels::default() }
    } else if has_edge_labels(rules) {
        let rows = (0..rules.rows()).map(|row| halves(row * rules.columns()).1).collect();
        Labels { columns: columns.collect(), rows, ..Labels::default() }
    } else {
        Labels {
            cells: (0..rules.move_count()).map(|number| notation.move_name(board, number)).collect(),
            ..Labels::default()
        }
    }
}

/// `game` is the position that the moves of `played` start from.
pub fn viewed<'a>(header: &Header, mut game: Game, played: &'a PlayedGame, review: &'a Review) -> Viewed<'a> {
    let rules = header.settings.rules;
    let notation = notation_shown(rules, played.notation());
    let missed = |missed: &'a MissedWin| {
        let doubt = missed.doubt();
        Forced {
            ply: missed.ply,
            line: &missed.line,
            words: format!("It misses a forced win: {}{doubt}", notation.line_for_people(rules, &missed.line)),
            words_without_line: format!("It misses a forced win{doubt}"),
        }
    };
    let labels = labels(game.board(), notation);
    let reason =
        match review.lost_from.as_ref().filter(|lost| lost.ply.0 == played.opening && review.deciding.is_none()) {
            Some(_) if played.opening > 0 => "lost in the given opening; ",
            Some(_) => "lost from the start; ",
            None => "",
        };
    let number = |cell: Cell| rules.index_of(cell);
    let setup = rules.cells().filter_map(|cell| Some([number(cell), game.board().piece(cell)?.index()])).collect();
    let starter = game.side_to_move().index();
    let (mut cells, mut names, mut mistakes) = (Vec::new(), Vec::new(), Vec::new());
    for (ply, chosen) in played.numbers().into_iter().enumerate() {
        if let Some(mistake) = review.mistakes.iter().find(|mistake| mistake.ply == Ply(ply)) {
            let best_cells =
                mistake.best.iter().filter_map(|&best| game.board().target(best).ok()).map(number).collect();
            let best_names = mistake.best.iter().map(|&best| notation.move_name(game.board(), best)).collect();
            mistakes.push(Marked { mistake, best_cells, best_names });
        }
        names.push(notation.move_name(game.board(), chosen));
        cells.extend(game.play(chosen).map(number));
    }
    let sign = |wdl: &Option<Wdl>| wdl.map_or('?', |wdl| ['2', '=', '1'][wdl as usize]);
    let mut infos = Vec::from_iter(played.moves.iter().map(|played| played.info.as_ref()));
    infos.truncate(if infos.iter().any(Option::is_some) { usize::MAX } else { 0 });
    Viewed {
        scores: infos.iter().map(|info| info.and_then(Info::score)).collect(),
        infos,
        index: played.index,
        bots: played.bots,
        setup,
        starter,
        opening: played.opening,
        winner: played.winner.map(Player::index),
        reason: played.reason,
        detail: detail_lines(played.detail.as_deref().unwrap_or_default()).collect(),
        moves: played.numbers(),
        names,
        is_in_digits: notation == Notation::Digits,
        labels,
        place: place(header, played),
        cells,
        line: game.board().winning_cells().into_iter().map(number).collect(),
        outlook: review.wdls.iter().map(sign).collect(),
        lengths: &review.lengths,
        mistakes,
        unknown: &review.unknown,
        deciding: review.deciding,
        counts: format!("{reason}{}", counts(review)),
        lost: review.lost_from.as_ref().map(|lost| Forced {
            ply: lost.ply,
            line: &lost.line,
            words: describe_loss(header, played, lost, &lost.line, notation),
            words_without_line: describe_loss(header, played, lost, &[], notation),
        }),
        missed: review.missed_wins.iter().map(missed).collect(),
    }
}
