//! Games that put much into few starts of a program.

use foldhash::HashSet;

use super::super::patterns::{lines, wrapped_lines};
use super::keys::{Key, Keys};
use crate::engine::game::{Cell, Game, Player, Rules};
use crate::engine::search::Rng;

/// The candidates for a choice come to about so many moves.
const MOVES_TRIED: usize = 12_000;

/// Random moves from `game` on, up to its end. With `avoids_wins`, a side wins only when it has no other move.
pub fn playout(mut game: Game, avoids_wins: bool, rng: &mut Rng) -> Game {
    while let Some(side) = game.turn() {
        let wins =
            |number: usize| game.board().target(number).is_ok_and(|cell| game.board().completes_line(side, cell));
        let mut moves = Vec::from_iter(game.legal_moves());
        rng.shuffle(&mut moves);
        let number = moves.iter().copied().find(|&number| !avoids_wins || !wins(number)).unwrap_or(moves[0]);
        game.play(number).expect("it is a legal move");
    }
    game
}

pub fn playouts(start: &Game, avoids_wins: bool, rng: &mut Rng) -> Vec<Game> {
    (0..MOVES_TRIED / start.rules().cell_count()).map(|_| playout(start.clone(), avoids_wins, rng)).collect()
}

/// Cells that a wrong test could take for a line, if one side has them all while `gap` is free, or is the other's.
struct NearMiss {
    cells: Vec<Cell>,
    gap: Option<(Cell, bool)>,
}

impl NearMiss {
    fn all(rules: Rules) -> Vec<Self> {
        let mut all = Vec::from_iter(wrapped_lines(rules).into_iter().map(|cells| Self { cells, gap: None }));
        for line in lines(rules, rules.connect()).chain(lines(rules, rules.connect() + 1)) {
            for (&gap, is_taken) in line.iter().flat_map(|gap| [(gap, false), (gap, true)]) {
                let cells = line.iter().copied().filter(|&cell| cell != gap).collect();
                all.push(Self { cells, gap: Some((gap, is_taken)) });
            }
        }
        all
    }

    /// Whether a side that does not win has it at some time. `plies` says when each cell is filled.
    fn is_in(&self, game: &Game, plies: &[Option<usize>]) -> bool {
        let ply = |cell: Cell| plies[game.rules().index_of(cell)];
        let owner = game.board().piece(self.cells[0]).filter(|&side| game.status().winner() != Some(side));
        let completed = self.cells.iter().map(|&cell| ply(cell)).max().flatten();
        owner.is_some()
            && self.cells.iter().all(|&cell| game.board().piece(cell) == owner)
            && self.gap.is_none_or(|(gap, is_taken)| is_taken == (ply(gap).is_some() && ply(gap) < completed))
    }
}

/// Up to `count` games that hold as many different near misses as a greedy choice finds.
pub fn near_misses(rules: Rules, count: usize, rng: &mut Rng) -> Vec<Game> {
    let (all, mut chosen) = (NearMiss::all(rules), Vec::new());
    let mut candidates = Vec::from_iter(playouts(&Game::new(rules), true, rng).into_iter().map(|game| {
        let mut plies = vec![None; rules.cell_count()];
        for (ply, Key { column, row }) in Keys::of(&game).keys.into_iter().enumerate() {
            plies[rules.index_of(Cell { column: column as usize, row: row as usize })] = Some(ply);
        }
        (HashSet::from_iter((0..all.len()).filter(|&place| all[place].is_in(&game, &plies))), game)
    }));
    // A wrapped line is far rarer than a line with a gap.
    let worth =
        |held: &HashSet<usize>| held.iter().map(|&place| if all[place].gap.is_none() { 8 } else { 1 }).sum::<usize>();
    while chosen.len() < count
        && let Some(best) = (0..candidates.len()).max_by_key(|&place| worth(&candidates[place].0))
        && !candidates[best].0.is_empty()
    {
        let (held, game) = candidates.swap_remove(best);
        candidates.iter_mut().for_each(|(own, _)| own.retain(|place| !held.contains(place)));
        chosen.push(game);
    }
    chosen
}

/// A short win of `side`, and then a move with which the loser would complete a line too.
pub fn win_and_reply(games: &[Game], side: Player) -> Option<Keys> {
    let with_reply = |game: &Game| {
        let wins = |&number: &usize| {
            game.board().target(number).is_ok_and(|cell| game.board().completes_line(side.opponent(), cell))
        };
        let reply = Key::of(game, (0..game.rules().move_count()).find(wins)?);
        Some(Keys::of(game).with(game.moves().len(), &[reply]))
    };
    games.iter().filter(|game| game.status().winner() == Some(side)).filter_map(with_reply).min_by_key(Keys::len)
}
