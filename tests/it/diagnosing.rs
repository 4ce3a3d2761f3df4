//! `inarow diagnose`, on bots with planted bugs and on sound ones.

use inarow::game::{Game, Kind, Player, Rules, Status};
use serde_json::{Value, json};

use crate::support::arena::{AMPLE, arena, numbers};
use crate::support::sample::sized;
use crate::support::{Folder, assert_contains};

fn classroom() -> Folder {
    let folder = Folder::new();
    folder.install_bot("learner");
    folder
}

fn learner(habits: &str) -> String {
    format!("'bot=./learner learner {habits}' {AMPLE}")
}

fn diagnosis(folder: &Folder, game: &str, habits: &str, seed: u64) -> Value {
    let ran = folder.call(&format!("diagnose {game} {} --seed {seed} --json", learner(habits)));
    let diagnosis: Value = serde_json::from_str(&ran.stdout).expect(&ran.stderr);
    assert_eq!(ran.status, i32::from(diagnosis["findings"] != json!([])), "{habits}");
    diagnosis
}

fn kinds(diagnosis: &Value) -> Vec<&str> {
    diagnosis["findings"].as_array().unwrap().iter().map(|finding| finding["kind"].as_str().unwrap()).collect()
}

#[track_caller]
fn assert_named(game: &str, cases: &[(&str, &str)]) {
    let folder = classroom();
    for (seed, &(habits, kind)) in (0..sized(1, 2)).flat_map(|seed| cases.iter().map(move |case| (seed, case))) {
        let found = diagnosis(&folder, game, habits, seed);
        assert_eq!(kinds(&found), [kind], "{habits}, seed {seed}: {}", found["text"]);
        assert_ne!(found["findings"][0]["positions"], json!([]), "{habits}");
    }
}

#[test]
fn each_blind_spot_is_named_once() {
    assert_named(
        "c4",
        &[
            ("rules no-falling", "direction"),
            ("minimax:2 no-vertical", "direction"),
            ("rules short-rows", "column"),
            ("minimax:2 first-of-equals no-last-move", "column"),
            ("rules no-top-row", "row"),
            ("minimax:2 short-columns", "row"),
            ("minimax:2 ends-only", "middle_of_line"),
            ("rules exact-length", "long_line"),
        ],
    );
    assert_named("ttt", &[("minimax:3 first-of-equals no-horizontal", "direction"), ("rules no-last-move", "cell")]);
    assert_named("c4 --columns 9 --rows 5", &[("rules no-rising", "direction")]);
}

#[test]
fn each_wrong_aim_is_named_once() {
    assert_named(
        "c4",
        &[
            ("rules no-block", "blocks"),
            ("minimax:2 talks no-block no-evaluation", "blocks"),
            ("rules blocks-first", "blocks_first"),
            ("rules counts-from-one", "numbering"),
            ("rules first-of-equals one-short", "wins"),
            ("rules always-second", "side"),
            ("minimax:2 evaluates-for-first", "side"),
            ("minimax:2 takes-lowest", "sign"),
            ("minimax:2 first-of-equals negated", "sign"),
            ("minimax:2 talks wraps", "false_claim"),
            ("rules colourless-cache", "stale_state"),
            ("rules last-move-only", "stale_state"),
        ],
    );
}

#[test]
#[ignore = "it is slow; .ci/run runs it"]
fn bugs_are_named_in_sampling_bots_and_in_gomoku() {
    assert_named("c4", &[("playouts:25 no-horizontal", "direction"), ("playouts:25 always-second", "side")]);
    assert_named("gomoku", &[("rules no-falling", "direction")]);
}

#[test]
fn a_sound_bot_gets_its_horizon_and_no_finding() {
    let folder = classroom();
    let cases = [
        ("rules one-seed", 1),
        ("minimax:1 talks", 1),
        ("minimax:2 no-evaluation first-of-equals talks", 2),
        ("minimax:3 talks", 3),
    ];
    for (habits, horizon) in cases {
        for seed in 0..sized(1, 3) {
            let found = diagnosis(&folder, "c4", habits, seed);
            assert_eq!((kinds(&found), &found["horizon"]), (vec![], &json!(horizon)), "{habits}, seed {seed}");
            assert!(found["asked"].as_u64().unwrap() < 650);
            assert_beats(Kind::ConnectFour, &found["beaten_by"]);
        }
    }
    assert_eq!(kinds(&diagnosis(&folder, "ttt", "playouts:10 talks one-seed", 0)), [""; 0]);
    let random = folder.json("diagnose c4 random");
    assert_eq!((&random["random"], &random["findings"]), (&json!(true), &json!([])));
    assert_eq!(random["text"].as_str().unwrap().lines().count(), 3);
}

fn assert_beats(kind: Kind, defeat: &Value) {
    let winner = if defeat["bot"] == 1 { Player::Two } else { Player::One };
    assert_eq!(
        Game::from_moves(Rules::standard(kind), numbers(&defeat["moves"])).unwrap().status(),
        Status::Won(winner)
    );
}

/// The length of the shortest game that `bot` loses, if it always takes the first of: a win, a block, any cell.
fn shortest_loss(game: &Game, bot: Player) -> Option<usize> {
    let after = |game: &Game, number: usize| {
        Game::from_moves(game.rules(), game.moves().iter().copied().chain([number])).unwrap()
    };
    let completes = |side: Player, cell: usize| {
        let word = game.board().to_string().replace('/', "").into_bytes();
        let lines = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
        lines.iter().any(|line| {
            line.contains(&cell) && line.iter().all(|&own| own == cell || word[own] == b'0' + side.number())
        })
    };
    let Some(mover) = game.turn() else {
        return (game.status() == Status::Won(bot.opponent())).then_some(game.moves().len());
    };
    let first = game.legal_moves().min_by_key(|&cell| (!completes(bot, cell), !completes(bot.opponent(), cell)));
    let moves = game.legal_moves().filter(|&number| mover != bot || Some(number) == first);
    moves.filter_map(|number| shortest_loss(&after(game, number), bot)).min()
}

#[test]
fn tic_tac_toe_is_tried_in_every_line_of_play() {
    let folder = classroom();
    let beaten = diagnosis(&folder, "ttt", "rules first-of-equals", 0);
    let empty = Game::new(Rules::standard(Kind::TicTacToe));
    let shortest = [Player::One, Player::Two].into_iter().filter_map(|bot| shortest_loss(&empty, bot)).min();
    assert_eq!((&beaten["unbeatable"], Some(numbers(&beaten["beaten_by"]["moves"]).len())), (&json!(false), shortest));
    assert_beats(Kind::TicTacToe, &beaten["beaten_by"]);

    let perfect = folder.json("diagnose ttt perfect");
    assert_eq!((&perfect["unbeatable"], &perfect["deterministic"]), (&json!(true), &json!(true)));
    assert_contains(&folder.call("diagnose ttt tricky").clean(), "proved only of the moves that it chose this time");
}

#[test]
fn a_finding_for_people_and_its_suite() {
    let folder = classroom();
    let ran = folder.call(&format!(
        "diagnose c4 {} --save-mistakes suite --logs logs",
        learner("rules first-of-equals no-falling")
    ));
    insta::assert_snapshot!(ran.with_status(1).stdout);
    assert_contains(&folder.read("logs/diagnosis-bot.log"), "> turn game=connect4");
    let grade =
        |habits: &str| folder.call(&format!("grade c4 {} --suite suite --depth 2 --min 100", learner(habits))).status;
    assert_eq!([grade("rules first-of-equals no-falling"), grade("rules")], [1, 0]);
}

#[test]
fn a_class_in_a_spreadsheet_with_bots_that_fail() {
    let folder = arena();
    folder.install_bot("learner");
    let bots = format!(
        "random {} 'mute=./learner learner minimax:x' bots/exits-mid-move bots/plays-85",
        learner("rules first-of-equals no-block")
    );
    let rows = folder.call(&format!("diagnose ttt {bots} --csv")).with_status(1).stdout;
    let starts = Vec::from_iter(rows.lines().map(|row| Vec::from_iter(row.split(',').take(3)).join(",")));
    let expected = [
        "bot,findings,kinds",
        "random,0,",
        "bot,1,blocks",
        "mute,1,no_start",
        "exits-mid-move,1,crash",
        "plays-85,1,illegal",
    ];
    assert_eq!(starts, expected);
    assert_contains(&folder.call("diagnose ttt './learner learner minimax:x'").with_status(2).stderr, "cannot start");
    let late =
        folder.call("diagnose c4 bots/no-line-end --move-ms 1 --json").with_status(1).stdout.parse::<Value>().unwrap();
    assert_eq!((kinds(&late), &late["asked"], &late["horizon"]), (vec!["timeout"], &json!(10), &Value::Null));
}

#[test]
fn any_board_can_be_diagnosed() {
    for board in [
        "c4 --columns 1 --rows 2 --connect 2",
        "c4 --columns 2 --rows 1 --connect 2",
        "ttt --columns 4 --rows 1 --connect 2",
        "c4 --columns 3 --rows 5",
    ] {
        assert_eq!(Folder::new().json(&format!("diagnose {board} perfect"))["findings"], json!([]), "{board}");
    }
}

#[cfg(unix)]
#[test]
fn a_signal_ends_the_bot_and_says_what_is_missing() {
    let folder = arena();
    let running = folder.spawn("diagnose ttt bots/stubborn-child --move-ms 1000000");
    folder.wait_for_file("waiting");
    assert_eq!(
        folder.signal(running, "TERM").with_status(143).stderr,
        "inarow: stopped, with no diagnosis for 1 bot\n"
    );
    folder.assert_none_left_running();
}
