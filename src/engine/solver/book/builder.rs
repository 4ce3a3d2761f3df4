//! Makes the opening book. It saves as it goes, so that it can stop and go on.

use std::time::{Duration, Instant};

use super::super::cpu::Cpu;
use super::super::dispatch::{SolverError, new_table};
use super::super::position::Position;
use super::super::root::Root;
use super::super::shape::Shape;
use super::super::shared::SharedState;
use super::draft::Draft;
use super::slot::Slot;
use super::{Book, positions};
use crate::engine::parallel::map_in_order;
use crate::engine::search::{SearchLimits, Window};

/// The most that an interruption loses.
const SAVE_EVERY: Duration = Duration::from_secs(10);
/// Between this and the book's last move it has no entries. They would take much room, and follow quickly.
const FULL_PLIES: usize = 9;
/// The table of proofs has a bucket for each set of column heights, so it has no use for more.
const PROOF_MEGABYTES: usize = 512;

pub struct BookBuilder {
    draft: Draft,
    solver: Root<u64, 2>,
    /// The positions that the book lacks, by their number of moves. The deepest are solved first, as the rest
    /// follow from them.
    missing: Vec<Vec<Position<u64>>>,
}

impl BookBuilder {
    /// Sets out to make `draft` answer every position of up to `plies` moves.
    pub fn new(draft: Draft, plies: usize, megabytes: usize) -> Result<Self, SolverError> {
        let mut shared = SharedState::new(Shape::STANDARD, new_table(megabytes.min(PROOF_MEGABYTES))?, Book::EMPTY);
        shared.by_position =
            (megabytes > PROOF_MEGABYTES).then(|| new_table(megabytes - PROOF_MEGABYTES)).transpose()?;
        let mut missing = positions::by_ply(plies);
        for (played, layer) in missing.iter_mut().enumerate() {
            layer.retain(|position| (played <= FULL_PLIES || played == plies) && !draft.holds(Slot::of(position)));
        }
        Ok(Self { draft, solver: Root::new(shared, Cpu::widest().searches().standard), missing })
    }

    /// Adds `left` of the positions that are missing. It calls `step` after each, and `save` with the book as it goes.
    pub fn build<E: Send>(
        &mut self,
        mut left: usize,
        threads: usize,
        step: impl Fn() + Sync,
        save: impl Fn(&[u8]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        let save = |draft: &Draft| save(&draft.to_bytes());
        for layer in self.missing.iter_mut().rev() {
            let batch = Vec::from_iter(layer.drain(..left.min(layer.len())));
            if batch.is_empty() {
                continue;
            }
            left -= batch.len();
            let (bytes, mut saved) = (self.draft.to_bytes(), Instant::now());
            let deeper = Book::of(&bytes).unwrap_or(Book::EMPTY);
            let solve = |position: &Position<u64>| {
                let search = || self.solver.score(*position, Window::FULL, 1, &SearchLimits::unlimited()).ok();
                (Slot::of(position), deeper.score(position).or_else(search))
            };
            map_in_order(&batch, threads, solve, |(slot, score)| {
                score.and_then(|score| self.draft.insert(slot, score));
                step();
                if saved.elapsed() >= SAVE_EVERY {
                    saved = Instant::now();
                    save(&self.draft)?;
                }
                Ok(())
            })?;
            save(&self.draft)?;
        }
        Ok(())
    }

    pub fn position_count(&self) -> usize {
        self.draft.position_count()
    }

    pub fn missing(&self) -> usize {
        self.missing.iter().map(Vec::len).sum()
    }
}
