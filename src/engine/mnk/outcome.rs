//! Win, draw or loss, by the threat search and the prover in turns. Each turn is twice as long as the one before,
//! and finds the work of the earlier ones in the table.

use std::sync::OnceLock;

use super::board::ThreatBoard;
use super::lines::{Lines, Position};
use super::prover::{Prover, Role};
use super::shared_work::SharedWork;
use super::symmetry::Symmetries;
use super::table::{ProofTable, Tables};
use super::threats::{Found, ThreatSearch};
use crate::engine::game::{Game, Player, Rules};
use crate::engine::parallel::on_threads;
use crate::engine::search::{LimitReached, Score, SearchLimits, Window};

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

struct Turn<'a> {
    game: &'a Game,
    live: LiveLines,
    threats: ThreatSearch<'a>,
    table: &'a ProofTable,
    limits: &'a SearchLimits,
    threads: usize,
    nodes: u64,
}

/// 1, 0 or −1 for the side to move in the unfinished `game`, as far as `window` tells those apart.
/// Nothing if the position is too large for the prover, and has no forced win.
pub fn outcome(
    game: &Game,
    window: Window,
    tables: &Tables,
    threads: usize,
    limits: &SearchLimits,
) -> Result<Option<Score>, LimitReached> {
    let (mover, threats) = (game.side_to_move(), ThreatSearch::new(game, &tables.threats, limits));
    let live = LiveLines::of(game.rules(), &threats.board);
    let sides = [(window.ceiling > 0).then_some(mover), (window.floor < 0).then_some(mover.opponent())];
    // The sides that may still win.
    let mut open = Vec::from_iter(sides.into_iter().flatten());
    let methods = [Method::Threats, Method::Blocking, Method::Full].into_iter().take(if live.fits() { 3 } else { 1 });
    let mut attempts = Vec::from_iter(methods.flat_map(|method| open.iter().map(move |&side| (method, side))));
    let mut turn = Turn { game, live, threats, table: &tables.prover, limits, threads, nodes: FIRST_TURN };
    while !attempts.is_empty() {
        for (method, side) in attempts.clone() {
            let Some(nodes) = turn.share(method, side, &attempts).filter(|_| open.contains(&side)) else { continue };
            match (method, turn.wins(method, side, nodes)?) {
                (_, None) => {}
                (Method::Threats | Method::Full, Some(true)) => return Ok(Some(if side == mover { 1 } else { -1 })),
                (Method::Blocking | Method::Full, Some(false)) => open.retain(|&other| other != side),
                _ => attempts.retain(|&attempt| attempt != (method, side)),
            }
        }
        attempts.retain(|(_, side)| open.contains(side));
        turn.nodes = (2 * turn.nodes).min(1 << 40);
    }
    Ok(open.is_empty().then_some(0))
}

impl Turn<'_> {
    fn threads(&self) -> usize {
        if self.nodes > SOLO_NODES { self.threads } else { 1 }
    }

    /// The nodes that `method` gets, unless it must wait. On an open board, only the threat search has much hope.
    fn share(&self, method: Method, side: Player, attempts: &[(Method, Player)]) -> Option<u64> {
        let is_open_board = self.live.cell_count > 64 && attempts.iter().any(|&(method, _)| method == Method::Threats);
        match method {
            Method::Threats if !is_open_board => Some(self.nodes / 2),
            // The side to move wins more often.
            Method::Threats => Some(if side == self.game.side_to_move() { 24 } else { 8 } * self.nodes),
            _ => (!is_open_board || self.nodes > 4 * SOLO_NODES).then_some(self.nodes * self.threads() as u64),
        }
    }

    /// Nothing if `nodes` are too few.
    fn wins(&mut self, method: Method, side: Player, nodes: u64) -> Found<bool> {
        let mover = self.game.side_to_move();
        match method {
            Method::Threats if side == mover => {
                self.threats.share(nodes, |search| Ok(search.plain_win(mover)?.is_some()))
            }
            Method::Threats => self.threats.share(nodes, |search| Ok(search.loss(mover)?.is_some())),
            _ => self.limits.share(nodes, |limits| {
                self.live.wins(side, side == mover, method == Method::Full, self.table, self.threads(), limits)
            }),
        }
    }
}

impl LiveLines {
    fn of(rules: Rules, board: &ThreatBoard) -> Self {
        let mut lines = Player::BOTH.map(|side| Vec::from_iter(board.live_lines(side)));
        let mut numbers = vec![None; rules.cell_count()];
        lines.iter().flatten().flatten().for_each(|&cell| numbers[cell] = Some(0));
        let cells = Vec::from_iter((0..numbers.len()).filter(|&cell| numbers[cell].is_some()));
        cells.iter().enumerate().for_each(|(number, &cell)| numbers[cell] = Some(number));
        lines.iter_mut().flatten().flatten().for_each(|cell| *cell = numbers[*cell].unwrap_or_default());
        Self { lines, cell_count: cells.len(), symmetries: Symmetries::new(rules, &cells) }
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
    let (live, limits) = (LiveLines::of(game.rules(), &ThreatBoard::of(game.board())), SearchLimits::unlimited());
    let wins = |side: Player| {
        let [blocked, full] = [false, true].map(|counterplay| {
            live.wins(side, side == game.side_to_move(), counterplay, table, threads, &limits).unwrap()
        });
        assert!(blocked || !full, "{}", game.board());
        Score::from(full)
    };
    wins(game.side_to_move()) - wins(game.last_mover())
}
