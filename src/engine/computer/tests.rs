//! The solver, with every instruction set that this processor has, and the prover against the general search.

use std::collections::HashSet;

use super::exhaustive::Exhaustive;
use super::heuristics;
use crate::engine::game::{Game, Kind, Rules, Status};
use crate::engine::mnk::{self, Tables, ThreatSearch};
use crate::engine::search::{Rng, Score, SearchLimits, Window, final_score, outcome_of};
use crate::engine::solver::{Book, Solver};
use crate::sample::sized;

/// For each instruction set, a solver with the smallest table there is.
struct Solvers(Vec<Solver>);

impl Solvers {
    fn new(rules: Rules) -> Self {
        Self(Solver::for_each_cpu(rules, 0, Book::EMPTY))
    }

    fn check(&self, game: &Game, expected: Score, threads: usize) {
        for solver in &self.0 {
            let found = solver.score(game, Window::FULL, threads, &SearchLimits::unlimited());
            assert_eq!(found, Ok(expected), "{:?} {:?} with {}", game.rules(), game.moves(), solver.instructions());
        }
    }
}

fn connect_four(columns: usize, rows: usize) -> Rules {
    Rules::new(Kind::ConnectFour, columns, rows, 4).unwrap()
}

fn general_score(game: &Game) -> Score {
    Exhaustive::new(game, 64).score(None, Window::FULL, &SearchLimits::unlimited()).unwrap()
}

fn visit_all(game: &mut Game, seen: &mut HashSet<String>, visit: &mut impl FnMut(&Game)) {
    if game.turn().is_none() || !seen.insert(game.board().to_string()) {
        return;
    }
    for number in game.legal_moves().collect::<Vec<_>>() {
        game.play(number).unwrap();
        visit_all(game, seen, visit);
        game.undo(1).unwrap();
    }
    visit(game);
}

/// Minimax through `Game` alone, with no shortcut at all.
fn plain_score(game: &mut Game) -> Score {
    final_score(game.board(), game.status()).unwrap_or_else(|| {
        let legal: Vec<usize> = game.legal_moves().collect();
        let score_of = |number: usize| {
            game.play(number).unwrap();
            let score = -plain_score(game);
            game.undo(1).unwrap();
            score
        };
        legal.into_iter().map(score_of).max().unwrap()
    })
}

/// A game with `free` cells left in which no side has ever had a win in one.
fn quiet_game(rules: Rules, free: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    for _ in 0..100_000 {
        if game.board().free_count() <= free {
            return game;
        }
        let mut quiet = Vec::new();
        for number in game.legal_moves().collect::<Vec<_>>() {
            let (mover, cell) = (game.turn().unwrap(), game.play(number).unwrap());
            let threats =
                rules.cells().filter(|&at| game.board().piece(at).is_none() && game.board().completes_line(mover, at));
            // Random play piles up threats until no quiet move is left, so lean towards few, and low cells.
            let danger = 3 * threats.count() + rules.rows() - cell.row + rng.below(12);
            quiet.extend(
                game.turn()
                    .is_some_and(|next| heuristics::winning_move(&game, next).is_none())
                    .then_some((danger, number)),
            );
            game.undo(1).unwrap();
        }
        match quiet.iter().min() {
            Some(&(_, number)) => drop(game.play(number)),
            None => game.undo(game.moves().len().min(1 << rng.below(7))).unwrap(),
        }
    }
    panic!("no quiet game on {rules:?} leaves only {free} cells");
}

#[test]
fn the_general_search_agrees_with_plain_minimax() {
    let mut rng = Rng::new(1);
    for (kind, columns, rows, connect) in [
        (Kind::TicTacToe, 3, 3, 3),
        (Kind::TicTacToe, 4, 4, 3),
        (Kind::TicTacToe, 5, 4, 4),
        (Kind::ConnectFour, 5, 3, 3),
        (Kind::ConnectFour, 7, 6, 5),
    ] {
        let rules = Rules::new(kind, columns, rows, connect).unwrap();
        for _ in 0..40 {
            let mut game = Game::new(rules);
            while game.turn().is_none() || game.board().free_count() > 7 {
                match heuristics::random(&game, &mut rng) {
                    Some(number) => drop(game.play(number)),
                    None => game = Game::new(rules),
                }
            }
            assert_eq!(general_score(&game), plain_score(&mut game), "{rules:?} {:?}", game.moves());
        }
    }
}

#[test]
fn the_solver_agrees_on_every_position_of_small_boards() {
    for (columns, rows) in
        [(4, 4), (5, 3), (4, 3), (6, 2), (3, 5), (9, 1), (2, 8), (1, 32)].into_iter().skip(sized(2, 0))
    {
        let (solvers, mut seen) = (Solvers::new(connect_four(columns, rows)), HashSet::new());
        visit_all(&mut Game::new(connect_four(columns, rows)), &mut seen, &mut |game| {
            solvers.check(game, general_score(game), 1)
        });
        assert!(seen.len() >= 32);
    }
}

#[test]
fn the_solver_agrees_on_late_positions_of_large_boards() {
    let mut rng = Rng::new(2);
    for (columns, rows) in [
        (7, 6),
        (7, 5),
        (6, 7),
        (8, 7),
        (9, 6),
        (6, 6),
        (5, 8),
        (7, 8),
        (4, 15),
        (12, 4),
        (16, 3),
        (21, 2),
        (8, 8),
        (9, 7),
        (7, 9),
        (14, 4),
        (32, 3),
        (3, 32),
    ] {
        let solvers = Solvers::new(connect_four(columns, rows));
        for index in 0..sized(14, 200) {
            let game = quiet_game(connect_four(columns, rows), 6 + index % if columns > 9 { 8 } else { 14 }, &mut rng);
            solvers.check(&game, general_score(&game), 1);
        }
    }
}

#[test]
fn stored_proofs_hold_for_other_positions() {
    let mut rng = Rng::new(4);
    for (columns, rows, free) in [(7, 6, 30), (7, 5, 26), (6, 7, 28), (5, 5, 25), (9, 4, 24), (8, 8, 26), (9, 7, 25)]
        .into_iter()
        .take(sized(1, 7))
    {
        let rules = connect_four(columns, rows);
        let solver = Solver::new(rules, 4, Book::EMPTY).unwrap();
        for _ in 0..10 {
            let game = quiet_game(rules, free, &mut rng);
            solver.score(&game, Window::FULL, 1, &SearchLimits::unlimited()).unwrap();
        }
        let claims = solver.claims(rules, 17, 1500, &mut rng);
        assert!(claims.len() >= 1000, "{rules:?}: {}", claims.len());
        for (game, allowed) in claims {
            assert!(allowed.contains(&general_score(&game)), "{} is not in {allowed:?}", game.board());
        }
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn several_threads_agree_too() {
    let (mut rng, mut shared) = (Rng::new(3), 0);
    for (columns, rows) in [(7, 6), (7, 5), (8, 8)] {
        for _ in 0..12 {
            let game = quiet_game(connect_four(columns, rows), 27, &mut rng);
            let (solvers, limits) = (Solvers::new(game.rules()), SearchLimits::unlimited());
            solvers.check(&game, general_score(&game), 3);
            Solver::new(game.rules(), 1, Book::EMPTY).unwrap().score(&game, Window::FULL, 1, &limits).unwrap();
            shared += usize::from(limits.nodes() > 8000);
        }
    }
    assert!(shared >= 3, "only {shared} positions were hard enough to call in other threads");
}

fn tic_tac_toe(columns: usize, rows: usize, connect: usize) -> Rules {
    Rules::new(Kind::TicTacToe, columns, rows, connect).unwrap()
}

/// Checks the prover and the threat search, each alone and both together. Returns whether a threat decided the game.
fn check_proofs(game: &Game, tables: &Tables, threads: usize) -> bool {
    let (score, limits, mover) = (general_score(game), SearchLimits::unlimited(), game.side_to_move());
    let place = format!("{:?} {:?} is {score}", game.rules(), game.moves());
    assert_eq!(mnk::outcome_by_prover(game, &tables.prover, threads), score.signum(), "{place}");
    assert_eq!(mnk::outcome(game, Window::WEAK, tables, threads, &limits), Ok(Some(score.signum())), "{place}");
    let mut threats = ThreatSearch::new(game, &tables.threats, &limits);
    let (win, loss) = (threats.win(mover).unwrap(), threats.loss(mover).unwrap());
    let (short_win, short_loss) = (threats.short_win(mover, 4).unwrap(), threats.short_loss(mover, 4).unwrap());
    if let Some(bound) = short_win.map(|win| win.plies).or(short_loss) {
        assert_eq!((short_win.is_some(), short_loss.is_some()), (score > 0, score < 0), "{place}");
        assert!(outcome_of(score, game.board()).plies().unwrap() <= bound, "{place}");
    }
    let Some(bound) = win.map(|win| win.plies).or(loss) else { return false };
    assert_eq!((win.is_some(), loss.is_some()), (score > 0, score < 0), "{place}");
    assert!(outcome_of(score, game.board()).plies().unwrap() <= bound, "{place}");
    let winner = if score > 0 { mover } else { mover.opponent() };
    let line = threats.line(mover, winner).unwrap().unwrap();
    let end = Game::from_moves(game.rules(), [game.moves(), &line].concat()).unwrap();
    assert_eq!(end.status(), Status::Won(winner), "{place}");
    true
}

#[test]
fn the_prover_agrees_on_every_position_of_small_boards() {
    for (columns, rows, connect) in
        [(3, 3, 3), (4, 3, 3), (3, 3, 2), (5, 2, 3), (5, 2, 4), (9, 1, 3), (2, 4, 2)].into_iter().step_by(sized(2, 1))
    {
        let (table, mut seen) = (Tables::new(1 << 16).unwrap(), HashSet::new());
        let mut check = |game: &Game| _ = check_proofs(game, &table, 1);
        visit_all(&mut Game::new(tic_tac_toe(columns, rows, connect)), &mut seen, &mut check);
        assert!(seen.len() >= 50);
    }
}

#[test]
fn the_prover_agrees_on_late_positions_of_large_boards() {
    let (mut rng, mut counts) = (Rng::new(5), [0; 2]);
    for (columns, rows, connect, free, count) in [
        (4, 4, 4, 14, 40),
        (5, 4, 4, 15, 200),
        (5, 5, 4, 17, 300),
        (6, 5, 4, 18, 300),
        (8, 4, 4, 18, 200),
        (7, 7, 4, 18, 200),
        (7, 7, 5, 17, 200),
        (9, 9, 5, 18, 100),
        (15, 15, 5, 18, 12),
    ] {
        let (rules, table) = (tic_tac_toe(columns, rows, connect), Tables::new(1 << 18).unwrap());
        for index in 0..count / sized(10, 1) {
            let game = crowded_game(rules, free - index % 5, &mut rng);
            counts[usize::from(check_proofs(&game, &table, 1 + index % 3))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > sized(20, 300)), "{counts:?}");
}

/// Random moves that make no four where that can be, so that the game goes on to `free` cells.
fn crowded_game(rules: Rules, free: usize, rng: &mut Rng) -> Game {
    let mut game = Game::new(rules);
    while game.board().free_count() > free {
        let (mover, mut moves) = (game.side_to_move(), heuristics::quiet_moves(&game));
        rng.shuffle(&mut moves);
        let block = heuristics::winning_move(&game, mover.opponent()).filter(|block| moves.contains(block));
        let is_calm = |&&number: &&usize| {
            let mut next = game.clone();
            next.play(number).is_ok() && heuristics::winning_move(&next, mover).is_none()
        };
        match block.or(moves.iter().find(is_calm).or(moves.first()).copied()) {
            Some(number) => drop(game.play(number)),
            None => game.undo(game.moves().len().min(10)).unwrap(),
        }
    }
    game
}
