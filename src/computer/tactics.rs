//! What the threat search adds to `hard` on boards without gravity: it takes forced wins, and avoids forced losses.

use crate::game::Game;
use crate::mnk::{ProofTable, ThreatSearch};
use crate::search::{LimitReached, SearchLimits};

/// For a win of its own, and for the other side's after one move.
const ATTACK_NODES: u64 = 60_000;
const DEFENCE_NODES: u64 = 25_000;
/// No further move is examined after this many nodes in all, or once this many are safe.
const MAX_NODES: u64 = 300_000;
const ENOUGH_SAFE: usize = 5;

pub enum Tactic {
    Win(usize),
    /// The other side threatens a forced win. These moves meet it, or else hold out longest.
    Defences(Vec<usize>),
    Quiet,
}

/// `moves` holds the legal moves, the most promising first.
pub fn examine(
    game: &Game,
    moves: &[usize],
    table: &ProofTable,
    limits: &SearchLimits,
) -> Result<Tactic, LimitReached> {
    let (mover, depth, start) = (game.side_to_move(), ThreatSearch::MAX_DEPTH, limits.nodes());
    let own = limits.share(ATTACK_NODES, |limits| ThreatSearch::new(game, table, limits).prepared_win(mover, depth))?;
    if let Some(win) = own.flatten() {
        return Ok(Tactic::Win(win.cell));
    }
    let loss_after = |cell: Option<usize>| {
        let search = |limits: &SearchLimits| {
            let attack = |search: &mut ThreatSearch<'_>| search.win(mover.opponent(), depth);
            let mut search = ThreatSearch::new(game, table, limits);
            match cell {
                Some(cell) => search.after(mover, cell, attack),
                None => attack(&mut search),
            }
        };
        limits.share(DEFENCE_NODES, search).map(Option::flatten)
    };
    // No move is worse than a pass.
    let Some(threat) = loss_after(None)? else { return Ok(Tactic::Quiet) };
    let replies =
        limits.share(DEFENCE_NODES, |limits| ThreatSearch::new(game, table, limits).replies_to_threat(mover))?;
    let mut moves = replies.flatten().map_or_else(|| moves.to_vec(), |(replies, _)| replies);
    // A four may only put the loss off until the search no longer sees it, so fours come last.
    let fours = ThreatSearch::new(game, table, limits);
    moves.sort_by_key(|&cell| (fours.makes_four(mover, cell), cell != threat.cell));
    let (mut safe, mut slowest) = (Vec::new(), (0, threat.cell));
    for cell in moves {
        let is_enough = safe.len() >= if fours.makes_four(mover, cell) { 1 } else { ENOUGH_SAFE };
        if is_enough || limits.nodes() - start > MAX_NODES {
            break;
        }
        match loss_after(Some(cell))? {
            None => safe.push(cell),
            Some(win) if win.plies > slowest.0 && !fours.makes_four(mover, cell) => slowest = (win.plies, cell),
            Some(_) => {}
        }
    }
    Ok(Tactic::Defences(if safe.is_empty() { vec![slowest.1] } else { safe }))
}
