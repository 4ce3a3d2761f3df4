use std::collections::{BTreeSet, HashSet};

use super::board::{CellSet, ThreatBoard};
use super::{ProofTable, ThreatSearch};
use crate::engine::game::{Game, Kind, Player, Rules, Status};
use crate::engine::search::{Rng, SearchLimits};
use crate::sample::sized;

fn rules(columns: usize, rows: usize, connect: usize) -> Rules {
    Rules::new(Kind::TicTacToe, columns, rows, connect).unwrap()
}

/// Nothing if it ends.
fn random_game(rules: Rules, length: usize, rng: &mut Rng) -> Option<Game> {
    let mut cells = Vec::from_iter(0..rules.cell_count());
    rng.shuffle(&mut cells);
    Game::from_moves(rules, cells.into_iter().take(length)).ok().filter(|game| game.turn().is_some())
}

/// Plays the attacker's moves against every defence. It knows the rules alone: no threats, no zones and no passes.
struct Checker<F> {
    game: Game,
    choose: F,
    won: HashSet<u64>,
}

impl<F: FnMut(&Game) -> Option<usize>> Checker<F> {
    fn wins(game: &Game, choose: F) -> bool {
        Self { game: game.clone(), choose, won: HashSet::new() }.attacker_wins()
    }

    fn attacker_wins(&mut self) -> bool {
        let (attacker, digest) = (self.game.side_to_move(), self.game.board().digest());
        if self.won.contains(&digest) {
            return true;
        }
        let Some(number) = (self.choose)(&self.game) else { return false };
        self.game.play(number).unwrap();
        let wins = self.game.status() == Status::Won(attacker) || (self.game.turn().is_some() && self.defender_loses());
        self.game.undo(1).unwrap();
        wins && self.won.insert(digest)
    }

    fn defender_loses(&mut self) -> bool {
        let (defender, replies) = (self.game.side_to_move(), Vec::from_iter(self.game.legal_moves()));
        let completes =
            |side: Player, number: usize| self.game.board().completes_line(side, self.game.rules().cell_at(number));
        if replies.iter().any(|&reply| completes(defender, reply)) {
            return false;
        }
        let winning = replies.iter().copied().find(|&number| completes(defender.opponent(), number));
        // Where a cell wins at once, every reply but that cell leaves it free.
        replies.into_iter().filter(|&reply| winning.is_none_or(|cell| cell == reply)).all(|reply| {
            self.game.play(reply).unwrap();
            let loses = self.game.turn().is_some() && self.attacker_wins();
            self.game.undo(1).unwrap();
            loses
        })
    }
}

/// Asks one search for every move, so that the moves are those of its proof wherever that has one.
fn proof_holds(start: &Game, search: &mut ThreatSearch<'_>) -> bool {
    let mut played = start.moves().to_vec();
    Checker::wins(start, |game| {
        while !game.moves().starts_with(&played) {
            played.pop();
            search.board.undo();
        }
        for &number in &game.moves()[played.len()..] {
            search.board.put(Player::after(played.len()), number);
            played.push(number);
        }
        search.share(2_000_000, |search| search.win(game.side_to_move())).unwrap()?.map(|win| win.cell)
    })
}

#[test]
fn the_checker_rejects_a_win_that_has_a_defence() {
    let game = Game::from_moves(rules(9, 9, 5), [39, 0, 40, 8, 41, 72]).unwrap();
    let along = |cells: [usize; 3]| {
        move |game: &Game| cells.into_iter().find(|&cell| game.legal_moves().any(|free| free == cell))
    };
    assert!(Checker::wins(&game, along([42, 38, 43])));
    assert!(!Checker::wins(&game, along([43, 42, 38])));
}

#[test]
fn wins_by_quiet_moves_hold_against_every_defence() {
    let (mut rng, limits) = (Rng::new(6), SearchLimits::unlimited());
    let boards = [(rules(8, 8, 5), 14, 12), (rules(9, 9, 5), 20, 8), (rules(6, 5, 4), 4, 12), (rules(10, 9, 6), 36, 3)];
    for &(rules, stones, wanted) in sized(&boards[2..3], &boards) {
        let mut checked = 0;
        while checked < sized(4, wanted) {
            let Some(game) = random_game(rules, stones + rng.below(4), &mut rng) else { continue };
            let (table, mover) = (ProofTable::new(1 << 22).unwrap(), game.side_to_move());
            let mut search = ThreatSearch::new(&game, &table, &limits);
            let is_won = matches!(search.share(10_000, |search| search.win(mover)), Ok(Some(Some(_))));
            if is_won && search.share(10_000, |search| search.short_win(mover, 12)) == Ok(Some(None)) {
                assert!(proof_holds(&game, &mut search), "{rules:?} {:?}", game.moves());
                checked += 1;
            }
        }
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_quiet_win_on_the_full_board_holds_against_every_defence() {
    let game = Game::from_moves(rules(15, 15, 5), [127, 96, 98, 110, 113, 128, 99, 85, 112, 82]).unwrap();
    let (table, limits) = (ProofTable::new(1 << 24).unwrap(), SearchLimits::unlimited());
    assert!(proof_holds(&game, &mut ThreatSearch::new(&game, &table, &limits)));
}

#[test]
fn a_win_survives_any_stone_outside_its_zone() {
    let (mut rng, limits, mut checked) = (Rng::new(7), SearchLimits::unlimited(), 0);
    while checked < 300 {
        let Some(game) = random_game(rules(11, 11, 5), 20 + rng.below(30), &mut rng) else { continue };
        let (table, side) = (ProofTable::new(1 << 20).unwrap(), game.side_to_move());
        let mut search = ThreatSearch::new(&game, &table, &limits);
        let Ok(Some(Some(zone))) = search.share(5000, |search| search.zone_of_win(side)) else { continue };
        let model = search.proof_key(side);
        checked += usize::from(search.short_win(side, 0) == Ok(None));
        for cell in game.legal_moves().filter(|&cell| !zone.has(cell)) {
            let wins = |search: &mut ThreatSearch<'_>| {
                Ok(search.replay(side, model, None)?.is_some() || search.win(side)?.is_some())
            };
            let found = search.share(200_000, |search| search.after(side.opponent(), cell, wins));
            assert_eq!(found, Ok(Some(true)), "{:?} and {cell}", game.moves());
        }
    }
}

#[test]
fn the_board_knows_its_lines_under_any_rules() {
    let mut rng = Rng::new(8);
    for (columns, rows, connect) in [(4, 3, 2), (1, 9, 3), (7, 7, 4), (15, 15, 5), (9, 12, 6), (32, 4, 7), (32, 32, 32)]
    {
        let rules = rules(columns, rows, connect);
        let mut game = Game::new(rules);
        let mut board = ThreatBoard::of(game.board());
        for _ in 0..150 {
            if game.turn().is_none() || (rng.below(4) == 0 && !game.moves().is_empty()) {
                game.undo(1).unwrap();
                board.undo();
                continue;
            }
            let (side, number) = (game.side_to_move(), rng.pick(&Vec::from_iter(game.legal_moves())).unwrap());
            game.play(number).unwrap();
            board.put(side, number);
            for side in Player::BOTH.into_iter().filter(|_| game.turn().is_some()) {
                let lines = Vec::from_iter(board.live_lines(side));
                let lacking = |most: usize| {
                    BTreeSet::from_iter(lines.iter().filter(|line| line.len() <= most).flatten().copied())
                };
                let wins =
                    game.legal_moves().filter(|&number| game.board().completes_line(side, rules.cell_at(number)));
                assert_eq!(lacking(1), wins.collect());
                assert_eq!(board.winning_cells(side).iter().flatten().count(), lacking(1).len().min(2));
                for most in 2..=4 {
                    let mut cells = CellSet::NONE;
                    board.add_cells_lacking(side, most, &mut cells);
                    assert_eq!(lacking(most), cells.iter().collect(), "{rules:?} {:?}", game.moves());
                }
            }
        }
    }
}
