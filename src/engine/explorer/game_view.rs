//! A game as a page is told of it. It holds cells and words, so that the scripts need no rules and word no verdict.

use std::collections::BTreeMap;

use serde::Serialize;

use super::reasons::ReasonsView;
use crate::engine::computer::Wdl;
use crate::engine::explain::Names;
use crate::engine::game::{Board, Cell, Game, Player, Reason, Rules};
use crate::engine::notation::Notation;
use crate::engine::review::{LostPosition, MissedWin, Mistake, Ply, Remark, Review, counts, describe_loss, missed_win};

/// On a larger board without gravity, the cells are too small for their names.
const MAX_SIDE_WITH_NAMES: usize = 6;

/// Cells are numbered in reading order.
#[derive(Serialize)]
pub struct GameView {
    pub index: u64,
    pub bots: [usize; 2],
    /// The cell and the side of each piece that was set up, and the side that makes the first move after that.
    pub setup: Vec<[usize; 2]>,
    pub starter: usize,
    pub opening: usize,
    /// 0 for bot 1.
    pub winner: Option<usize>,
    pub reason: Reason,
    pub detail: Vec<String>,
    pub moves: Vec<usize>,
    /// In the notation that the game came in.
    pub names: Vec<String>,
    /// Whether those are columns counted from 1, which the command `position digits=` takes.
    pub is_in_digits: bool,
    /// The one of the explorer's notations that names moves so.
    pub notation: String,
    pub labels: Labels,
    /// Where it is stored, in a pool or another tool's file.
    pub place: Option<String>,
    pub cells: Vec<usize>,
    pub line: Vec<usize>,
    /// After each number of moves: who wins with perfect play, `1` or `2`, or else `=` or `?`.
    pub outlook: String,
    /// The moves to the end of those wins, where they are known.
    pub lengths: Vec<Option<usize>>,
    /// For each move, what its bot said and the score in that. Both are empty if no bot said anything.
    pub infos: Vec<Option<String>>,
    pub scores: Vec<Option<f64>>,
    pub mistakes: Vec<Marked>,
    pub unknown: Vec<Ply>,
    pub deciding: Option<Ply>,
    /// What the review has counted, in words.
    pub counts: String,
    pub lost: Option<Forced>,
    pub missed: Vec<Forced>,
    /// For each move, the places of its verdict's words in `remarks`, which holds each text once.
    pub verdicts: Vec<Vec<usize>>,
    pub remarks: Vec<Remark>,
    /// By the ply of the move that they explain.
    pub reasons: BTreeMap<usize, ReasonsView>,
}

/// What stands above the board, beside it, and on its free cells.
#[derive(Default, Serialize)]
pub struct Labels {
    columns: Vec<String>,
    rows: Vec<String>,
    cells: Vec<String>,
}

/// A forced win from the position after `ply` moves, and what to say of it.
#[derive(Serialize)]
pub struct Forced {
    ply: Ply,
    line: Vec<usize>,
    words: String,
    /// For where the board does not show the line.
    words_without_line: String,
}

#[derive(Serialize)]
pub struct Marked {
    #[serde(flatten)]
    mistake: Mistake,
    best_cells: Vec<usize>,
}

impl GameView {
    /// `whole` came in the notation `own`, and `names` are those of its bot 1 and bot 2.
    pub fn new(whole: &Game, opening: usize, own: Notation, names: &[String; 2], review: &Review) -> Self {
        let (rules, mut game) = (whole.rules(), whole.rewound(0));
        let (notation, number) = (notation_shown(rules, own), |cell: Cell| rules.index_of(cell));
        let setup = rules.cells().filter_map(|cell| Some([number(cell), game.board().piece(cell)?.index()])).collect();
        let (starter, labels) = (game.side_to_move().index(), labels(game.board(), notation));
        let (mut cells, mut move_names, mut mistakes) = (Vec::new(), Vec::new(), Vec::new());
        let (mut verdicts, mut remarks) = (Vec::new(), Vec::new());
        for (ply, &chosen) in (0..).map(Ply).zip(whole.moves()) {
            if let Some(mistake) = review.mistakes.iter().find(|mistake| mistake.ply == ply) {
                let best_cells = mistake.best.iter().filter_map(|&best| game.board().target(best).ok()).map(number);
                mistakes.push(Marked { mistake: mistake.clone(), best_cells: best_cells.collect() });
            }
            let said = review
                .verdict(ply, opening)
                .map(|verdict| verdict.remarks(game.board(), notation, review.deciding == Some(ply)));
            let place = |remark: Remark| {
                remarks.iter().position(|known| *known == remark).unwrap_or_else(|| {
                    remarks.push(remark);
                    remarks.len() - 1
                })
            };
            verdicts.push(said.into_iter().flatten().map(place).collect());
            move_names.push(notation.move_name(game.board(), chosen));
            cells.extend(game.play(chosen).map(number));
        }
        let lost_at_once =
            match review.lost_from.as_ref().filter(|lost| lost.ply.0 == opening && review.deciding.is_none()) {
                Some(_) if opening > 0 => "lost in the given opening; ",
                Some(_) => "lost from the start; ",
                None => "",
            };
        let missed = |missed: &MissedWin| {
            Forced::new(missed.ply, &missed.line, |line| missed_win(rules, notation, line, missed.proved))
        };
        let lost = |lost: &LostPosition| {
            Forced::new(lost.ply, &lost.line, |line| describe_loss(whole, opening, names, lost, line, notation))
        };
        let wording = Names::as_labelled(rules, names.clone(), notation);
        let sign = |wdl: &Option<Wdl>| wdl.map_or('?', |wdl| ['2', '=', '1'][wdl as usize]);
        Self {
            index: 0,
            bots: [0, 1],
            setup,
            starter,
            opening,
            winner: whole.status().winner().map(Player::index),
            reason: Reason::on_the_board(whole.status()),
            detail: Vec::new(),
            moves: whole.moves().to_vec(),
            names: move_names,
            is_in_digits: notation == Notation::Digits,
            notation: explorer_notation(notation).to_string(),
            labels,
            place: None,
            cells,
            line: whole.board().winning_cells().into_iter().map(number).collect(),
            outlook: review.wdls.iter().map(sign).collect(),
            lengths: review.lengths.clone(),
            infos: Vec::new(),
            scores: Vec::new(),
            mistakes,
            unknown: review.unknown.clone(),
            deciding: review.deciding,
            counts: format!("{lost_at_once}{}", counts(review)),
            lost: review.lost_from.as_ref().map(lost),
            missed: review.missed_wins.iter().map(missed).collect(),
            verdicts,
            remarks,
            reasons: review.explanations.iter().map(|(ply, why)| (ply.0, ReasonsView::new(why, &wording))).collect(),
        }
    }
}

impl Forced {
    fn new(ply: Ply, line: &[usize], words: impl Fn(&[usize]) -> String) -> Self {
        Self { ply, line: line.to_vec(), words: words(line), words_without_line: words(&[]) }
    }
}

fn has_edge_labels(rules: Rules) -> bool {
    !rules.has_gravity() && rules.columns().max(rules.rows()) > MAX_SIDE_WITH_NAMES
}

/// For a game that came in the notation `own`.
pub fn notation_shown(rules: Rules, own: Notation) -> Notation {
    match explorer_notation(own) {
        Notation::Moves if has_edge_labels(rules) => Notation::Xy,
        Notation::Moves1 if has_edge_labels(rules) => Notation::Xy1,
        _ if own.has_moves() => own,
        _ => Notation::Moves,
    }
}

/// The explorer offers one notation for each way to count.
pub fn explorer_notation(own: Notation) -> Notation {
    match own {
        Notation::Moves1 | Notation::Digits | Notation::Xy1 => Notation::Moves1,
        Notation::Cells | Notation::Offsets => own,
        _ => Notation::Moves,
    }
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
