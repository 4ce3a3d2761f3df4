//! For tests: other positions that the table's entries claim to hold for.

use super::bitboard::Bitboard;
use super::dispatch::{Solver, Width, with_root};
use super::node::Node;
use super::position::Position;
use super::root::Root;
use crate::engine::game::{Game, Rules};
use crate::engine::search::{Rng, Score};

/// How often the pieces are dealt anew in search of a position that an entry applies to.
const TRIES: usize = 3000;

impl Solver {
    /// For up to `count` entries with at most `max_free` free cells: a random position that the entry
    /// applies to, and the scores that it allows there.
    pub fn claims(
        &self,
        rules: Rules,
        max_free: usize,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<(Game, std::ops::RangeInclusive<Score>)> {
        with_root!(&self.width, |root| claims(root, rules, max_free, count, rng))
    }
}

fn claims<B: Bitboard, const N: usize>(
    root: &Root<B, N>,
    rules: Rules,
    max_free: usize,
    count: usize,
    rng: &mut Rng,
) -> Vec<(Game, std::ops::RangeInclusive<Score>)> {
    let (shape, lines) = (&root.shared.shape, &root.shared.lines);
    let mut entries = root.shared.table.entries::<B, N>();
    entries.retain(|(filled, ..)| shape.cell_count() - filled.count() as usize <= max_free);
    rng.shuffle(&mut entries);
    let claim = |(filled, prover_moves, bound): (B, bool, super::table::Bound<B, N>)| {
        let played = filled.count() as usize;
        let (used, provers) = (bound.proof.cells() & filled, (played + usize::from(!prover_moves)) / 2);
        let position_of = |prover: B| {
            let [mine, theirs] = if prover_moves { [prover, filled & !prover] } else { [filled & !prover, prover] };
            Position { mine, theirs, played }
        };
        // Whole lines on the board, and lines that the proof needs dead.
        let flaws = |prover: B| {
            let opponent = Node::root(position_of(prover), lines, shape).key().assets[usize::from(prover_moves)];
            let whole = |pieces: B| super::assets::Assets::<B, N>::lines_within(pieces, B::EMPTY, shape);
            let counted = [bound.proof & opponent, whole(prover), whole(filled & !prover)];
            counted.iter().flat_map(|set| set.0).map(B::count).sum::<i32>()
        };
        // Pieces are dealt at random, and then swapped while that makes nothing worse.
        let mut cells = Vec::from_iter((filled & !used).cells());
        rng.shuffle(&mut cells);
        let dealt = provers - used.count() as usize;
        let prover = |cells: &[B]| cells[..dealt].iter().fold(used, |all, &cell| all | cell);
        let mut least = flaws(prover(&cells));
        for _ in 0..TRIES {
            if least == 0 || cells.is_empty() {
                break;
            }
            let (first, second) = (rng.below(cells.len()), rng.below(cells.len()));
            cells.swap(first, second);
            match flaws(prover(&cells)) {
                now if now <= least => least = now,
                _ => cells.swap(first, second),
            }
        }
        let position = Some(position_of(prover(&cells))).filter(|_| least == 0)?;
        let sign = |column: usize, row: u32| {
            let cell = B::narrowed(1).up(column as u32 * shape.stride + row);
            let side = [position.mine, position.theirs].iter().position(|&pieces| !(pieces & cell).is_empty());
            side.map_or('.', |side| ['1', '2'][(played + side) % 2])
        };
        let rows =
            (0..shape.rows).rev().map(|row| String::from_iter((0..shape.columns).map(|column| sign(column, row))));
        let game = Game::from_board(rules, &Vec::from_iter(rows).join("/")).unwrap();
        Some((game, if prover_moves { bound.score..=Score::MAX } else { Score::MIN..=-bound.score }))
    };
    entries.into_iter().filter_map(claim).take(count).collect()
}
