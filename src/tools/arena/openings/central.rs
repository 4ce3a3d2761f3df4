//! Stones near the centre, from which no forced win is found. As for random openings, the order in which they come must
//! never change.

use std::collections::HashSet;

use super::error::GenerationError;
use super::list::Openings;
use crate::engine::computer;
use crate::engine::game::{Cell, Game, Rules};
use crate::engine::mnk::{ProofTable, ThreatSearch};
use crate::engine::search::{Rng, SearchLimits};

/// In `central:N`, a forced win of up to this many threats, before its closing fours, rules an opening out.
const DEPTH: usize = 3;
/// So does a search that takes longer than this.
const MAX_NODES: u64 = 50_000;
const TABLE_BYTES: usize = 1 << 16;
/// In `balanced:N`, the nodes in which no win may be found for the side to move, and no loss.
const WIN_NODES: u64 = 60_000;
const LOSS_NODES: u64 = 20_000;
const LEAD_DEPTH: usize = 3;
/// Bot 1 is half a stone ahead on average. In games of `hard`, it scores half from about this lead.
const EVEN_LEAD: i32 = 17;
const MAX_IMBALANCE: i32 = 8;
/// With fewer stones near the centre, bot 1 is always far ahead.
const LEAST_BALANCED: usize = 3;
/// Sampling stops after this many tries in a row that give nothing new.
const MAX_WASTE: usize = 2000;

pub fn any(rules: Rules, length: usize, seed: u64, wanted: usize) -> Result<Openings, GenerationError> {
    sample(rules, length, 5, seed, wanted, is_open)?.ok_or(GenerationError::AllForced)
}

/// For a board on which no draw can be proved.
pub fn balanced(rules: Rules, length: usize, seed: u64, wanted: usize) -> Result<Openings, GenerationError> {
    if length < LEAST_BALANCED {
        return Err(GenerationError::TooFewStones(LEAST_BALANCED));
    }
    sample(rules, length, 7, seed, wanted, |game| looks_even(game) == Some(true))?.ok_or(GenerationError::NoneEven)
}

fn sample(
    rules: Rules,
    length: usize,
    least_side: usize,
    seed: u64,
    wanted: usize,
    accepts: impl Fn(&Game) -> bool,
) -> Result<Option<Openings>, GenerationError> {
    if rules.has_gravity() {
        return Err(GenerationError::Gravity);
    }
    if length >= rules.cell_count() {
        return Err(GenerationError::NoGame(length));
    }
    let (mut openings, mut cells) = (Openings::default(), area(rules, length, least_side));
    let (mut rng, mut seen, mut waste) = (Rng::new(seed), HashSet::new(), 0);
    while openings.count() < wanted && waste < MAX_WASTE {
        rng.shuffle(&mut cells);
        let game = Game::from_moves(rules, cells[..length].iter().copied()).ok();
        match game.filter(|game| game.turn().is_some() && seen.insert(game.board().digest()) && accepts(game)) {
            Some(game) => {
                openings.add(&game)?;
                waste = 0;
            }
            None => waste += 1,
        }
    }
    Ok(Some(openings).filter(|openings| openings.count() > 0))
}

/// The smallest square around the centre that is at least `least_side` wide, and has four cells for each stone.
fn area(rules: Rules, stones: usize, least_side: usize) -> Vec<usize> {
    let side = (least_side..).step_by(2).find(|side| side * side >= 4 * stones).unwrap_or_default();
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

fn looks_even(game: &Game) -> Option<bool> {
    let (table, limits) = (ProofTable::new(TABLE_BYTES).ok()?, SearchLimits::unlimited());
    let (mut search, mover) = (ThreatSearch::new(game, &table, &limits), game.side_to_move());
    let lead = search.share(MAX_NODES, |search| computer::lead(search, mover, LEAD_DEPTH)).ok()??;
    Some(
        (lead - EVEN_LEAD).abs() <= MAX_IMBALANCE
            && search.share(WIN_NODES, |search| search.win(mover)).ok()?.flatten().is_none()
            && search.share(LOSS_NODES, |search| search.loss(mover)).ok()?.flatten().is_none(),
    )
}
