//! `best`, `go`, `autoplay`, `solve` and `analyze`, and how well each level plays.

use std::time::Duration;

use inarow::computer::{Computer, Level};
use inarow::game::{Game, Kind, Outcome, Player, Rules, Status};
use insta::assert_snapshot;

use crate::rules::positions_by_ply;
use crate::support::live::Live;
use crate::support::sample::sized;
use crate::support::{Folder, Rng, assert_contains, inarow, last_line, replies, transcript};

const AMPLE: Duration = Duration::from_secs(600);
const LEVELS: [&str; 5] = ["random", "easy", "medium", "hard", "perfect"];
const GOMOKU: &str = "new ttt columns=15 rows=15 connect=5";

#[test]
fn the_five_commands() {
    assert_snapshot!(transcript(
        "new ttt\nsolve\nbest\nposition 4 1\nanalyze\ngo\nbest HARD ms = 9000\nautoplay\nbest\ngo\nautoplay\nsolve\nanalyze"
    ));
}

#[test]
fn json_adds_their_findings() {
    assert_snapshot!(replies(
        "new ttt\nformat json\nsolve\nposition 0 3 1 4\nsolve\nanalyze\nbest\nbest random\ngo\nundo 2\nautoplay"
    ));
}

#[test]
fn bad_levels_and_limits() {
    assert_snapshot!(transcript(
        "go\nbest strong\ngo easy hard\nautoplay easy easy easy\nsolve perfect\nsolve ms=0\nanalyze ms=-5\ngo ms=soon\ngo 500\ngo time=1"
    ));
    assert_eq!(last_line("new ttt\nsolve ms=99999999999999999999999"), "draw");
}

#[test]
fn the_empty_board_is_a_win_in_41() {
    let analysis = "win 41\n3\n0 loss 40\n1 loss 42\n2 draw\n3 win 41\n4 draw\n5 loss 42\n6 loss 40\n";
    assert!(replies("new c4\nsolve\nbest\nanalyze").ends_with(analysis));
    assert!(replies("new c4\nautoplay ms=600000\nstatus\nlegal\nundo 41\nhistory").ends_with("\nnone\n"));
}

/// Counted by Böck, Connect4-Strong-Solver.
#[test]
fn openings_won_drawn_and_lost_for_bot_1() {
    let (rules, mut computer) = (Rules::standard(Kind::ConnectFour), Computer::new().threads(1));
    let mut count = |games: Vec<Vec<usize>>| {
        let mut counts = [0; 3];
        for moves in games {
            let game = Game::from_moves(rules, moves).unwrap();
            let outcome = if game.turn().is_none() { Outcome::Loss(0) } else { computer.solve(&game, AMPLE).unwrap() };
            match (outcome, game.moves().len() % 2) {
                (Outcome::Win(_), 0) | (Outcome::Loss(_), 1) => counts[0] += 1,
                (Outcome::Draw, _) => counts[1] += 1,
                _ => counts[2] += 1,
            }
        }
        counts
    };
    let plies = positions_by_ply(rules).take(9).enumerate().filter(|(ply, _)| matches!(ply, 1..=4 | 8));
    let counts: Vec<_> = plies.map(|(_, games)| count(games)).collect();
    assert_eq!(counts, [[1, 2, 4], [27, 12, 10], [35, 58, 145], [690, 200, 230], [124_624, 14_676, 44_975]]);
}

#[test]
fn known_values_of_other_boards() {
    for (game, value) in [
        ("c4 columns=4 rows=4", "draw"),
        ("c4 columns=5 rows=5", "draw"),
        ("c4 columns=6 rows=4", "loss 24"),
        ("ttt columns=4 rows=4", "win 5"),
        ("ttt columns=4 rows=4 connect=4", "draw"),
    ] {
        assert_eq!(last_line(&format!("new {game}\nsolve ms=600000")), value, "{game}");
    }
    assert_eq!(last_line(&format!("{GOMOKU}\nposition 112 0 113 2 114 4\nsolve")), "win 3");
    assert_eq!(last_line("new c4\nposition board=......./......./......./......./..22.../..11...\nsolve"), "win 3");
}

#[test]
fn perfect_never_loses_tictactoe_to_any_opponent() {
    fn games(game: &Game, side: Player, computer: &mut Computer) -> usize {
        let Some(mover) = game.turn() else {
            assert_ne!(game.status(), Status::Won(side.opponent()), "{:?}", game.moves());
            return 1;
        };
        let moves = match mover == side {
            true => vec![computer.best(game, Level::Perfect, AMPLE).unwrap().number],
            false => game.legal_moves().collect(),
        };
        let after = |number| Game::from_moves(game.rules(), [game.moves(), &[number]].concat()).unwrap();
        moves.into_iter().map(|number| games(&after(number), side, computer)).sum()
    }
    for side in [Player::One, Player::Two] {
        assert!(games(&Game::new(Rules::standard(Kind::TicTacToe)), side, &mut Computer::new()) > 50);
    }
}

#[test]
fn perfect_plays_the_most_central_of_the_best_moves() {
    let (mut rng, mut computer) = (Rng::new(4), Computer::new());
    let worth = |outcome| match outcome {
        Outcome::Win(plies) => 100 - plies as i32,
        Outcome::Draw => 0,
        Outcome::Loss(plies) => plies as i32 - 100,
    };
    for (kind, length) in [(Kind::TicTacToe, 1), (Kind::TicTacToe, 4), (Kind::ConnectFour, 18)] {
        for game in (0..60).map(|_| rng.game(Rules::standard(kind), length)).filter(|game| game.turn().is_some()) {
            let distance = |n: usize| {
                if kind == Kind::TicTacToe { (n % 3).abs_diff(1) + (n / 3).abs_diff(1) } else { n.abs_diff(3) }
            };
            let analysis = computer.analyze(&game, AMPLE).unwrap();
            let best =
                analysis.iter().min_by_key(|&&(number, outcome)| (-worth(outcome), distance(number), number)).unwrap();
            let choice = computer.best(&game, Level::Perfect, AMPLE).unwrap();
            assert_eq!((choice.number, choice.proven, computer.solve(&game, AMPLE)), (best.0, true, Ok(best.1)));
        }
    }
}

#[test]
fn each_level_scores_70_percent_against_the_one_below() {
    let mut computer = Computer::new().threads(1);
    for pair in LEVELS.windows(2).take(sized(2, LEVELS.len())) {
        let [weak, strong] = [pair[0], pair[1]].map(|name| name.parse::<Level>().unwrap());
        let games = if strong >= Level::Hard { 12 } else { 200 };
        let mut half_points = 0;
        for side in [Player::One, Player::Two].into_iter().cycle().take(games) {
            let mut game = Game::new(Rules::standard(Kind::ConnectFour));
            while let Some(mover) = game.turn() {
                computer.play(&mut game, if mover == side { strong } else { weak }, AMPLE).unwrap();
            }
            half_points +=
                if game.status() == Status::Draw { 1 } else { 2 * usize::from(game.status() == Status::Won(side)) };
        }
        assert!(half_points * 50 >= games * 70, "{strong} scored {half_points} of {} against {weak}", 2 * games);
    }
}

#[test]
fn levels_take_a_win_and_block() {
    for seed in 0..10 {
        for level in &LEVELS[1..] {
            assert_eq!(last_line(&format!("seed {seed}\nnew c4\nposition 6 0 6 0 6 0\nbest {level}")), "6");
        }
        for level in ["medium", "hard", "perfect ms=1"] {
            assert_eq!(last_line(&format!("seed {seed}\n{GOMOKU}\nposition 0 112 1 100 2 50 3\nbest {level}")), "4");
        }
    }
}

#[test]
fn every_level_plays_every_board() {
    for game in [
        "ttt columns=1 rows=2 connect=2",
        "c4 columns=32 rows=1",
        "c4 columns=9 rows=9 connect=5",
        "ttt columns=32 rows=32 connect=9",
    ] {
        for level in LEVELS {
            assert_eq!(last_line(&format!("new {game}\nautoplay {level} ms=50\nturn")), "none", "{game} {level}");
        }
    }
}

#[test]
fn random_keeps_its_choices_from_release_to_release() {
    let script = "new c4\nautoplay random\nhistory";
    assert_snapshot!([last_line(script), last_line(&format!("seed 18446744073709551615\n{script}"))].join("\n"));
    assert_eq!(inarow(&["--seed", "5"], script).clean(), replies(format!("seed 5\n{script}")));
}

#[test]
fn only_a_move_played_takes_a_draw_and_it_takes_one() {
    let after = |commands: &str| last_line(&format!("new ttt\n{commands}\n{GOMOKU}\ngo random\ngo random\nhistory"));
    assert_eq!(after("best random\nbest easy\nsolve\nanalyze\nmove 0\nundo"), after(""));
    assert_eq!(after("go random\nseed 0"), after(""));
    assert_ne!(after("go random"), after(""));
    for level in LEVELS {
        assert_eq!(after(&format!("go {level}")), after("go random"));
        let start = format!("seed 9\nnew c4\nposition 3 3 3 2\nbest {level}");
        assert_eq!(last_line(&format!("{start}\ngo {level}\nhistory")), format!("3 3 3 2 {}", last_line(&start)));
    }
}

#[test]
fn threads_and_table_size_do_not_change_the_moves() {
    let play =
        |flags: &[&str]| inarow(flags, "new c4\nposition 3 3 2 4 4 2 1 5 3\nautoplay perfect hard ms=600000").clean();
    assert_eq!(play(&["--threads", "1"]), play(&["--threads", "4", "--hash", "1"]));
}

#[test]
fn out_of_time_is_never_a_proof() {
    for game in [GOMOKU, "new c4 columns=8 rows=7"] {
        assert!(last_line(&format!("{game}\nsolve ms=20")).starts_with("Error: unsolved: "));
        assert!(last_line(&format!("{game}\nanalyze ms=20")).starts_with("Error: unsolved: "));
        assert!(last_line(&format!("{game}\nformat json\ngo perfect ms=20")).ends_with(r#""proven":false}"#));
    }
}

#[test]
fn update_refuses_output_that_depended_on_the_clock() {
    let folder = Folder::new().with("a.moves", format!("{GOMOKU}\nbest perfect ms=5"));
    assert_contains(&folder.inarow(&["test", "--update", "."]).with_status(1).stdout, "a.moves:2: not updated");
    assert!(!folder.path("a.golden").exists());
}

#[test]
fn memory_that_cannot_be_had_is_a_refusal() {
    let output = inarow(&["--hash", "4000000000"], "new c4\nsolve\nautoplay random perfect\nhistory").clean();
    assert_eq!(output.matches("Error: unsolved: cannot get 4000000000 MB").count(), 2);
    assert!(output.ends_with("\nnone\n"));
}

#[test]
fn earlier_replies_arrive_before_a_long_search_ends() {
    let mut engine = Live::start(&["--format", "framed"]);
    engine.send(format!("{GOMOKU}\nautoplay random perfect ms=99999999\n"));
    engine.reply();
    assert_eq!(engine.line(), "Bot 1 :");
}

#[test]
fn weak_outcomes_are_the_exact_ones_without_their_numbers() {
    for position in ["new c4\nposition 3 3 2", "new ttt\nposition 4 1", "new c4 columns=5 rows=4\nposition 0"] {
        let answer = |command: &str| {
            let reply = last_json(&format!("{position}\n{command}"));
            (reply["text"].as_str().unwrap().to_owned(), reply)
        };
        let (exact, weak) = (answer("solve"), answer("solve WEAK ms=60000"));
        assert_eq!(
            (weak.0.trim_end(), &weak.1["plies"]),
            (exact.1["outcome"].as_str().unwrap(), &serde_json::Value::Null)
        );
        let without_numbers = |line: &str| Vec::from_iter(line.split(' ').take(2)).join(" ") + "\n";
        assert_eq!(answer("analyze weak").0, String::from_iter(answer("analyze").0.lines().map(without_numbers)));
    }
    assert_eq!(inarow(&["solve", "--weak"], "-\n4453\n3\n").clean(), "- 1\n4453 -1\n3 0\n");
}

fn last_json(script: &str) -> serde_json::Value {
    serde_json::from_str(inarow(&["--format", "json"], script).clean().lines().last().unwrap()).unwrap()
}

#[test]
fn pv_is_what_perfect_plays_and_changes_nothing() {
    for game in ["new c4\nposition 3 3 2", "new ttt\nposition 4"] {
        let (variation, played) = (last_json(&format!("{game}\npv")), last_json(&format!("{game}\nautoplay perfect")));
        let (before, all) =
            (variation["state"]["moves"].as_array().unwrap(), played["state"]["moves"].as_array().unwrap());
        assert_eq!(variation["pv"].as_array().unwrap(), &all[before.len()..]);
        assert!(before.len() <= 3);
    }
    assert_eq!(last_json("new c4 columns=9 rows=9\npv ms=1")["error"], "unsolved");
}

#[test]
fn tricky_blocks_when_lost_varies_and_never_errs() {
    let blocks = (0..8).map(|seed| last_line(&format!("seed {seed}\nnew c4\nposition 0 2 0 3 6 4\nbest tricky")));
    assert_eq!(std::collections::BTreeSet::from_iter(blocks), ["1".to_owned(), "5".to_owned()].into());
    let folder = crate::support::arena::arena();
    for board in ["c4 --columns 6 --rows 5", "ttt"].into_iter().skip(sized(1, 0)) {
        let summary =
            folder.json(&format!("match {board} tricky perfect --games 12 --move-ms 100000 --out {}", board.len()));
        assert!(summary["distinct_games"].as_u64() > Some(6));
        let review = folder.json(&format!("review {} --solve-ms 100000", board.len()));
        assert!(review["bots"][0]["mistakes"] == 0 && review["bots"][0]["chances"].as_u64() > Some(20));
    }
    let grade = folder.json("grade c4 tricky --positions 30 --move-ms 100000");
    assert_eq!(grade["sound"], 30);
}
