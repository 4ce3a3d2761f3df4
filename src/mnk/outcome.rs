//! Win, draw or loss, by the threat search and the prover in turns. Each turn is twice as long as the one before,
//! and finds the work of the earlier ones in the table.

use std::sync::OnceLock;

use super::board::ThreatBoard;
use super::lines::{Lines, Position};
use super::prover::{Prover, Role};
use super::shared_work::SharedWork;
use super::symmetry::Symmetries;
use super::table::ProofTable;
use super::threats::ThreatSearch;
use crate::game::{Game, Player};
use crate::parallel::on_threads;
use crate::search::{LimitReached, Score, SearchLimits, Window};

const FIRST_TURN: u64 = 1000;
/// A shorter turn is over before other threads could help.
const SOLO_NODES: u64 = 4000;
/// The prover takes a position whose lines fit this many words. Beyond that, one node outlasts a deadline.
const MAX_WORDS: usize = 8000;

/// The ways to learn whether one side wins. Each is dropped once it has nothing more to say.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Threats,
    /// The prover, with a defender that only blocks (a Maker-Breaker game). That is far easier, and enough for a draw.
    Blocking,
    Full,
}

/// The live lines of both sides, with the cells in them numbered anew from 0.
struct LiveLines {
    lines: [Vec<Vec<usize>>; 2],
    cell_count: usize,
    symmetries: Symmetries,
}

/// 1, 0 or −1 for the side to move in the unfinished `game`, as far as `window` tells those apart.
/// Nothing if the position is too large for the prover, and has no forced win.
pub fn outcome(
    game: &Game,
    window: Window,
    table: &ProofTable,
    threads: usize,
    limits: &SearchLimits,
) -> Result<Option<Score>, LimitReached> {
    let (mover, live) = (game.side_to_move(), LiveLines::of(game));
    let mut open = Vec::from_iter(
        [(mover, window.ceiling > 0), (mover.opponent(), window.floor < 0)]
            .into_iter()
            .filter_map(|(side, is_asked)| is_asked.then_some(side)),
    );
    let methods = [Method::Threats, Method::Blocking, Method::Full].into_iter().take(if live.fits() { 3 } else { 1 });
    let mut attempts = Vec::from_iter(methods.flat_map(|method| open.iter().map(move |&side| (method, side))));
    let mut nodes = FIRST_TURN;
    while !attempts.is_empty() {
        for (method, side) in attempts.clone() {
            let threads = if nodes > SOLO_NODES { threads } else { 1 };
            let run = |limits: &SearchLimits| match method {
                Method::Threats => {
                    let (mut search, depth) = (ThreatSearch::new(game, table, limits), ThreatSearch::MAX_DEPTH);
                    Ok(if side == mover {
                        search.prepared_win(mover, depth)?.is_some()
                    } else {
                        search.loss(mover, depth)?.is_some()
                    })
                }
                _ => live.wins(side, side == mover, method == Method::Full, table, threads, limits),
            };
            // On an open board, only the threat search has much hope.
            let is_open_board = live.cell_count > 64 && attempts.iter().any(|&(method, _)| method == Method::Threats);
            let (share, is_due) = match method {
                Method::Threats => (if is_open_board { 16 * nodes } else { nodes }, true),
                _ => (nodes * threads as u64, !is_open_board || nodes > 4 * SOLO_NODES),
            };
            let answer = if is_due && open.contains(&side) { limits.share(share, run)? } else { None };
            match (method, answer) {
                (_, None) => {}
                (Method::Threats | Method::Full, Some(true)) => return Ok(Some(if side == mover { 1 } else { -1 })),
                (Method::Blocking | Method::Full, Some(false)) => open.retain(|&other| other != side),
                _ => attempts.retain(|&attempt| attempt != (method, side)),
            }
        }
        attempts.retain(|(_, side)| open.contains(side));
        nodes = (2 * nodes).min(1 << 40);
    }
    Ok(open.is_empty().then_some(0))
}

impl LiveLines {
    fn of(game: &Game) -> Self {
        let board = ThreatBoard::of(game.board());
        let mut lines = Player::BOTH
            .map(|side| Vec::from_iter(board.live_lines(side).map(|line| Vec::from_iter(board.free_cells_of(line)))));
        let mut numbers = vec![None; game.rules().cell_count()];
        lines.iter().flatten().flatten().for_each(|&cell| numbers[cell] = Some(0));
        let cells = Vec::from_iter((0..numbers.len()).filter(|&cell| numbers[cell].is_some()));
        cells.iter().enumerate().for_each(|(number, &cell)| numbers[cell] = Some(number));
        lines.iter_mut().flatten().flatten().for_each(|cell| *cell = numbers[*cell].unwrap_or_default());
        Self { lines, cell_count: cells.len(), symmetries: Symmetries::new(game.rules(), &cells) }
    }

    fn words(&self) -> usize {
        [1, 4].into_iter().find(|words| self.cell_count <= 64 * words).unwrap_or(16)
    }

    fn fits(&self) -> bool {
        self.lines.iter().map(Vec::len).sum::<usize>() * self.words() <= MAX_WORDS
    }

    /// Without `counterplay`, the other side's lines are left out.
    fn wins(
        &self,
        side: Player,
        moves: bool,
        counterplay: bool,
        table: &ProofTable,
        threads: usize,
        limits: &SearchLimits,
    ) -> Result<bool, LimitReached> {
        let lines =
            [&self.lines[side.index()][..], if counterplay { &self.lines[side.opponent().index()] } else { &[] }];
        let prove = match self.words() {
            1 => prove::<1>,
            4 => prove::<4>,
            _ => prove::<16>,
        };
        let mover = if moves { Role::Attacker } else { Role::Defender };
        prove(lines, mover, &self.symmetries, table, threads, limits).map(|winner| winner == Role::Attacker)
    }
}

fn prove<const N: usize>(
    lines: [&[Vec<usize>]; 2],
    mover: Role,
    symmetries: &Symmetries,
    table: &ProofTable,
    threads: usize,
    limits: &SearchLimits,
) -> Result<Role, LimitReached> {
    let position: Position<N> =
        lines.map(|lines| Lines::new(lines.iter().map(|line| line.iter().copied().collect()).collect()));
    let (shared, winner) = (SharedWork::new(threads), OnceLock::new());
    on_threads(threads, || {
        if let Ok(found) = Prover::new(table, &shared, symmetries, limits).winner(&position, mover) {
            winner.get_or_init(|| found);
            shared.finish();
        }
    });
    winner.into_inner().ok_or(LimitReached)
}

/// The prover alone, with no threat search to answer before it. It also checks what blocking alone shows.
#[cfg(test)]
pub fn outcome_by_prover(game: &Game, table: &ProofTable, threads: usize) -> Score {
    let (live, limits) = (LiveLines::of(game), SearchLimits::unlimited());
    let wins = |side: Player| {
        let [blocked, full] = [false, true].map(|counterplay| {
            live.wins(side, side == game.side_to_move(), counterplay, table, threads, &limits).unwrap()
        });
        assert!(blocked || !full, "{}", game.board());
        Score::from(full)
    };
    wins(game.side_to_move()) - wins(game.last_mover())
}
