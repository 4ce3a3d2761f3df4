//! Random openings. A stored match must get the same ones when it is resumed, so the order in
//! which they come must never change. The limits count nodes, not time, to be the same everywhere.

use std::collections::HashSet;

use super::central;
use super::error::GenerationError;
use super::list::Openings;
use crate::engine::computer::{DEFAULT_MEGABYTES, Oracle, Wdl, quiet_game, quiet_moves};
use crate::engine::game::{Game, Rules};
use crate::engine::search::{Rng, SearchLimits};

/// Sampling stops once the tries since the last new opening have cost this much: 100 repeats, or
/// this many moves in games that ended too soon.
const MAX_WASTE: usize = 20_000_000;
const COST_OF_A_REPEAT: usize = MAX_WASTE / 100;
/// The moves that may be tried in listing the positions that sampling has missed.
const MAX_LISTING_NODES: usize = 5_000_000;
/// The solver's nodes for proving draws. It may use the first amount at once, and earns the second
/// as it finds the openings wanted. They take about two seconds and a minute.
const FIRST_EFFORT: u64 = 50_000_000;
const TOTAL_EFFORT: u64 = 1_500_000_000;
/// What even the easiest proof is charged.
const LEAST_EFFORT: u64 = 1000;

pub fn any(rules: Rules, length: usize, seed: u64, wanted: usize) -> Result<Openings, GenerationError> {
    let openings = sample(rules, length, seed, wanted, |_, _| Ok(true))?;
    if openings.count() == 0 { Err(GenerationError::NoGame(length)) } else { Ok(openings) }
}

/// Proved draws. In gomoku, where not even one may be provable, positions that look even take their place.
pub fn balanced(rules: Rules, length: usize, seed: u64, wanted: usize) -> Result<Openings, GenerationError> {
    let oracle = Oracle::new(rules, DEFAULT_MEGABYTES)?;
    let (mut spent, mut has_draw) = (0, false);
    let openings = sample(rules, length, seed, wanted, |game, found| {
        has_draw = found > 0;
        let allowed = Oracle::nodes_for(rules, FIRST_EFFORT + TOTAL_EFFORT * found as u64 / wanted as u64);
        let limits = SearchLimits::of_nodes(allowed.saturating_sub(spent));
        let wdl = Wdl::of_position(&mut oracle.search_at(game, 1, &limits));
        spent += limits.nodes().max(Oracle::nodes_for(rules, LEAST_EFFORT)).max(1);
        wdl.filter(|_| spent <= allowed).map(|wdl| wdl == Wdl::Draw).ok_or(GenerationError::TooSlow(wanted))
    });
    let openings = match openings {
        Err(GenerationError::TooSlow(_)) if rules.is_gomoku() && !has_draw => {
            return central::balanced(rules, length, seed, wanted);
        }
        openings => openings?,
    };
    if openings.count() == 0 { Err(GenerationError::NoDraw(length)) } else { Ok(openings) }
}

/// `accepts` is asked about each new position, and told how many it has accepted.
fn sample(
    rules: Rules,
    length: usize,
    seed: u64,
    wanted: usize,
    mut accepts: impl FnMut(&Game, usize) -> Result<bool, GenerationError>,
) -> Result<Openings, GenerationError> {
    let mut openings = Openings::default();
    if length >= rules.cell_count() {
        return Ok(openings);
    }
    let mut offer = |game: &Game, openings: &mut Openings| match accepts(game, openings.count())? {
        true => Ok(openings.add(game)?),
        false => Ok::<(), GenerationError>(()),
    };
    let (mut rng, mut seen, mut waste) = (Rng::new(seed), HashSet::new(), 0);
    while openings.count() < wanted && waste < MAX_WASTE {
        match quiet_game(rules, length, &mut rng) {
            Some(game) if seen.insert(game.board().digest()) => {
                waste = 0;
                offer(&game, &mut openings)?;
            }
            Some(_) => waste += COST_OF_A_REPEAT,
            None => waste += length * rules.move_count(),
        }
    }
    if openings.count() < wanted {
        let mut listing = Listing { length, seen, steps: Vec::new(), missed: Vec::new(), nodes: 0 };
        listing.visit(&mut Game::new(rules), None).ok_or(GenerationError::TooRare)?;
        rng.shuffle(&mut listing.missed);
        for game in listing.missed.iter().filter_map(|&last| Game::from_moves(rules, listing.moves_to(last)).ok()) {
            if openings.count() == wanted {
                break;
            }
            offer(&game, &mut openings)?;
        }
    }
    Ok(openings)
}

/// A place in a listing's steps, or none for the empty board.
type Step = Option<u32>;

struct Listing {
    length: usize,
    seen: HashSet<u64>,
    /// The moves tried, as a tree: each with the step before it.
    steps: Vec<(u16, Step)>,
    /// The last step to each position that sampling has missed.
    missed: Vec<Step>,
    nodes: usize,
}

impl Listing {
    fn moves_to(&self, last: Step) -> Vec<usize> {
        let step = |place: Step| place.map(|place| self.steps[place as usize]);
        let mut moves = Vec::from_iter(
            std::iter::successors(step(last), |&(_, before)| step(before)).map(|(number, _)| number.into()),
        );
        moves.reverse();
        moves
    }

    /// Returns nothing if it runs out of nodes.
    fn visit(&mut self, game: &mut Game, last: Step) -> Option<()> {
        if !self.seen.insert(game.board().digest()) {
            return Some(());
        }
        if game.moves().len() == self.length {
            self.missed.push(last);
            return Some(());
        }
        self.nodes = Some(self.nodes + game.rules().move_count()).filter(|&nodes| nodes <= MAX_LISTING_NODES)?;
        for number in quiet_moves(game) {
            game.play(number).ok()?;
            self.steps.push((number as u16, last));
            self.visit(game, Some(self.steps.len() as u32 - 1))?;
            game.undo(1).ok()?;
        }
        Some(())
    }
}
