//! The rules against counts that others have published, and against the usual faults.

use std::collections::HashSet;

use inarow::game::{Cell, Game, Kind, Player, Rules, Status};

use crate::support::last_line;

fn visit_all(game: &mut Game, visit: &mut impl FnMut(&Game)) {
    visit(game);
    for number in game.legal_moves().collect::<Vec<_>>() {
        game.play(number).unwrap();
        visit_all(game, visit);
        game.undo(1).unwrap();
    }
}

/// The distinct Connect Four positions after each number of moves, as one game that reaches each.
pub fn positions_by_ply(rules: Rules) -> impl Iterator<Item = Vec<Vec<usize>>> {
    std::iter::successors(Some(vec![Vec::new()]), move |games: &Vec<Vec<usize>>| {
        let mut seen = HashSet::new();
        let mut next = Vec::new();
        for moves in games {
            let mut game = Game::from_moves(rules, moves.iter().copied()).unwrap();
            for number in game.legal_moves().collect::<Vec<_>>() {
                game.play(number).unwrap();
                if seen.insert(game.board().to_string()) {
                    next.push(game.moves().to_vec());
                }
                game.undo(1).unwrap();
            }
        }
        (!next.is_empty()).then_some(next)
    })
}

#[test]
fn all_of_tictactoe() {
    let (mut positions, mut ends) = (HashSet::new(), Vec::new());
    visit_all(&mut Game::new(Rules::standard(Kind::TicTacToe)), &mut |game| {
        positions.insert(game.board().to_string());
        ends.extend(game.turn().is_none().then(|| game.status()));
    });
    let wins = |player| ends.iter().filter(|&&status| status == Status::Won(player)).count();
    assert_eq!((positions.len(), ends.len(), wins(Player::One), wins(Player::Two)), (5_478, 255_168, 131_184, 77_904));
}

#[test]
fn connect_four_positions_up_to_eight_moves() {
    let counts: Vec<_> =
        positions_by_ply(Rules::standard(Kind::ConnectFour)).take(9).map(|games| games.len()).collect();
    assert_eq!(counts, [1, 7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275]);
}

#[test]
fn each_of_the_69_lines_wins() {
    let mut unseen = HashSet::new();
    for (column, row) in (0..7).flat_map(|column| (0..6).map(move |row| (column, row))) {
        for (right, down) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let cells = (0..4).map(|step| (column + step * right, row + step * down));
            if cells.clone().all(|(column, row)| (0..7).contains(&column) && (0..6).contains(&row)) {
                unseen.insert(
                    cells.map(|(x, y): (i32, i32)| Cell { column: x as usize, row: y as usize }).collect::<Vec<_>>(),
                );
            }
        }
    }
    assert_eq!(unseen.len(), 69);
    let mut rng = crate::support::Rng::new(1);
    for _ in 0..100_000 {
        let game = rng.game(Rules::standard(Kind::ConnectFour), 42);
        if matches!(game.status(), Status::Won(_)) && unseen.remove(&game.board().winning_cells()) && unseen.is_empty()
        {
            return;
        }
    }
    panic!("no game was won by {unseen:?}");
}

#[test]
fn a_line_never_wraps_round_an_edge() {
    for script in [
        "new c4\nposition 5 2 6 2 0 3 1",
        "new c4\nposition 5 0 6 1 0 3 1",
        "new c4\nposition 1 0 1 0 6 0 0 6 0 6 0",
        "new ttt\nposition 1 0 2 8 3",
        "new ttt\nposition 1 0 3 8 5",
        "new ttt\nposition 3 1 6 2 7",
    ] {
        assert_eq!(last_line(&format!("{script}\nstatus")), "IN_PROGRESS", "{script}");
    }
}

#[test]
fn a_longer_line_wins_too() {
    assert_eq!(last_line("new c4\nposition 0 0 1 1 3 3 4 4 2\nstatus"), "BOT 1 WON");
}

#[test]
fn no_draw_is_called_early() {
    assert_eq!(last_line("new ttt\nposition 0 1 2 4 3 5 7 6\nstatus"), "IN_PROGRESS");
}

#[test]
fn undo_after_a_win_lets_the_game_go_on() {
    assert_eq!(last_line("new c4\nposition 6 0 6 0 6 0 6\nundo\nmove 1\nmove 0"), "BOT 2 WON");
}
