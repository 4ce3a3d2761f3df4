//! Stones near the centre, with no forced win for either side. As for random openings, the order in which they come
//! must never change.

use std::collections::HashSet;

use super::Openings;
use super::error::GenerationError;
use crate::game::{Cell, Game, Rules};
use crate::mnk::{ProofTable, ThreatSearch};
use crate::search::{Rng, SearchLimits};

/// A forced win of up to this many threats, before its closing fours, rules an opening out.
const DEPTH: usize = 3;
/// So does a search that takes longer than this.
const MAX_NODES: u64 = 50_000;
const TABLE_BYTES: usize = 1 << 16;
/// Sampling stops after this many tries in a row that give nothing new.
const MAX_WASTE: usize = 2000;

pub fn make(rules: Rules, length: usize, seed: u64, wanted: usize) -> Result<Openings, GenerationError> {
    if rules.has_gravity() {
        return Err(GenerationError::Gravity);
    }
    if length >= rules.cell_count() {
        return Err(GenerationError::NoGame(length));
    }
    let (mut openings, mut cells) = (Openings::default(), area(rules, length));
    let (mut rng, mut seen, mut waste) = (Rng::new(seed), HashSet::new(), 0);
    while openings.count() < wanted && waste < MAX_WASTE {
        rng.shuffle(&mut cells);
        let game = Game::from_moves(rules, cells[..length].iter().copied()).ok();
        match game.filter(|game| game.turn().is_some() && seen.insert(game.board().digest()) && is_open(game)) {
            Some(game) => {
                openings.add(&game)?;
                waste = 0;
            }
            None => waste += 1,
        }
    }
    if openings.count() == 0 { Err(GenerationError::AllForced) } else { Ok(openings) }
}

/// The smallest square around the centre that is at least five wide, and has four cells for each stone.
fn area(rules: Rules, stones: usize) -> Vec<usize> {
    let side = (5..).step_by(2).find(|side| side * side >= 4 * stones).unwrap_or_default();
    let within = |side: usize| {
        let is_near = move |cell: &Cell| {
            cell.column.abs_diff(rules.columns() / 2).max(cell.row.abs_diff(rules.rows() / 2)) <= side / 2
        };
        Vec::from_iter(rules.cells().filter(is_near).map(|cell| rules.index_of(cell)))
    };
    // A narrow board cuts the square off.
    (side..).step_by(2).map(within).find(|cells| cells.len() >= stones).unwrap_or_default()
}

fn is_open(game: &Game) -> bool {
    let (Ok(table), limits) = (ProofTable::new(TABLE_BYTES), SearchLimits::of_nodes(MAX_NODES)) else { return false };
    let (mut search, mover) = (ThreatSearch::new(game, &table, &limits), game.side_to_move());
    search.short_win(mover, DEPTH) == Ok(None) && search.short_loss(mover, DEPTH) == Ok(None)
}
