//! Boards without gravity: proofs, forced wins, and what is judged by them.

use std::collections::HashSet;

use inarow::game::{Game, Kind, Rules, Status};
use serde_json::{Value, json};

use crate::support::arena::{AMPLE, arena, numbers, with_files};
use crate::support::sample::sized;
use crate::support::{assert_contains, last_line, replies};

/// Bot 1 is to move, and has two open twos that meet at 7,7.
const DOUBLE_THREE: &str = "5,7 0,0 6,7 14,0 7,5 0,14 7,6 14,14";

fn gomoku(moves: &[usize]) -> Game {
    Game::from_moves(Rules::new(Kind::TicTacToe, 15, 15, 5).unwrap(), moves.iter().copied()).unwrap()
}

#[test]
fn gomoku_is_a_name_for_its_rules() {
    assert_eq!(replies("new Gomoku\nmove 224\n"), replies("new tictactoe columns=15 rows=15 connect=5\nmove 224\n"));
    assert_eq!(last_line("new gomoku columns=6 rows=1\nlegal"), "0 1 2 3 4 5");
    let folder = arena().with("positions", format!("# notation: xy\n{DOUBLE_THREE}\n"));
    assert_eq!(folder.call("solve --weak --rules gomoku positions").clean(), format!("{DOUBLE_THREE} 1\n"));
}

#[test]
fn the_classic_boards_are_proved() {
    for (board, outcome) in [
        ("5 5 4", "draw"),
        ("6 6 5", "draw"),
        ("7 4 4", "draw"),
        ("7 6 5", "draw"),
        ("7 7 5", "draw"),
        ("6 5 4", "win 11"),
        ("20 20 17", "draw"),
    ] {
        let [columns, rows, connect] = Vec::from_iter(board.split(' '))[..] else { unreachable!() };
        assert_eq!(
            last_line(&format!("new ttt columns={columns} rows={rows} connect={connect}\nsolve ms=100000")),
            outcome,
            "{board}"
        );
    }
}

#[test]
fn a_forced_win_is_proved_and_nothing_else_is_claimed() {
    let at = |moves: &str, command: &str| last_line(&format!("new gomoku\nposition xy={moves}\n{command}"));
    assert_eq!(at(DOUBLE_THREE, "solve weak"), "win");
    assert_eq!(at(&format!("{DOUBLE_THREE} 7,7"), "solve weak"), "loss");
    assert_contains(&at("7,7 8,8", "solve weak ms=50"), "Error: unsolved");
    // The same double three is too slow against an open three, whose fours come first.
    assert_eq!(at("5,7 3,12 6,7 4,12 7,5 5,12 7,6 14,14 7,7", "solve weak"), "win");
}

#[test]
fn hard_wins_every_proved_position_against_itself() {
    let folder = arena();
    let grade = folder.json(&format!("grade gomoku hard --positions {} {AMPLE}", sized(4, 40)));
    assert_eq!((&grade["mistakes"], &grade["exact"]), (&json!(0), &Value::Null));
    let wins = grade["answers"].as_array().unwrap().iter().filter(|answer| answer["before"] == "win");
    let wins = Vec::from_iter(wins.map(|answer| numbers(&answer["moves"])));
    assert!(
        wins.len() >= sized(1, 15)
            && grade["by_task"].as_array().unwrap().iter().all(|task| task["positions"].as_u64() >= Some(sized(0, 6))),
        "{}",
        grade["by_task"]
    );
    for moves in wins {
        let list = Vec::from_iter(moves.iter().map(usize::to_string)).join(" ");
        assert_eq!(
            last_line(&format!("new gomoku\nposition {list}\nautoplay hard ms=1000000")),
            format!("BOT {} WON", 1 + moves.len() % 2),
            "{list}"
        );
    }
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn grade_tells_the_levels_apart_on_any_number_of_threads() {
    let folder = arena();
    let grade = |bot: &str, threads: usize| {
        folder.json(&format!("grade gomoku {bot} --positions 12 --threads {threads} {AMPLE}"))
    };
    let (random, medium) = (grade("random", 2), grade("medium", 1));
    assert!(random["sound"].as_u64() <= Some(3) && random["mistakes"].as_u64() >= Some(9), "{random}");
    assert!(medium["sound"].as_u64() >= Some(7), "{medium}");
    assert_eq!(medium, grade("medium", 3));
    insta::assert_snapshot!(folder.call("grade gomoku easy --positions 8 --save-mistakes suite").with_status(0).stdout);
    assert_eq!(folder.json("grade gomoku easy --suite suite")["unproved"], 0);
}

#[test]
fn review_names_the_lost_position_and_the_missed_win() {
    // Bot 1 misses a win that begins with a quiet move, and then lets bot 2 make five.
    let folder = arena().with("game", "# notation: xy\n4,7 5,6 5,7 9,9 6,7 8,8 14,14 7,7 0,0 10,10 11,11 6,6\n");
    let review = &folder.json("review --rules gomoku game")["games"][0];
    let moves = [109, 95, 110, 144, 111, 128, 224, 112, 0, 160, 176, 96];
    let wins_by = |found: &Value| {
        gomoku(&[&moves[..found["ply"].as_u64().unwrap() as usize], &numbers(&found["line"])].concat()).status()
    };
    let missed = review["missed_wins"].as_array().unwrap().iter().find(|missed| missed["ply"] == 8).unwrap();
    assert!(missed["move"] == 0 && wins_by(missed).to_string() == "BOT 1 WON", "{review}");
    assert!(matches!(wins_by(&review["lost_from"]), Status::Won(side) if side.number() == 2));
    let text = folder.call("review --rules gomoku game").clean();
    for words in
        ["played 0,0, and missed the forced win ", "6,6 keeps the win", "was provably lost from move 9", " not judged"]
    {
        assert_contains(&text, words);
    }
}

#[test]
fn review_and_grade_agree_on_an_unblocked_four() {
    // Bot 2 blocks the four at 0,4 in the first game, and not in the second.
    let start = "0,0 14,14 0,1 14,7 0,2 7,14 0,3";
    let games = format!("# notation: xy\n{start} 0,4\n{start} 10,5 0,4\n");
    let folder = arena().with("games", games).with("suite", format!("# notation: xy\n{start}\n"));
    let graded = &folder.json(&format!("grade gomoku bots/plays-85 --suite suite {AMPLE}"))["answers"][0];
    assert_eq!([&graded["verdict"], &graded["before"]], ["mistake", "open"]);
    let review = folder.json("review --rules gomoku games --solve-ms 5");
    let (blocked, unblocked) = (&review["games"][0], &review["games"][1]);
    assert!(blocked["mistakes"] == json!([]) && !numbers(&blocked["unknown"]).contains(&7), "{blocked}");
    let [mistake] = &unblocked["mistakes"].as_array().unwrap()[..] else { panic!("{unblocked}") };
    for key in ["move", "best", "before", "after"] {
        assert_eq!(mistake[key], graded[key], "{key}");
    }
    assert_eq!([&mistake["ply"], &unblocked["deciding"]], [7, 7]);
    let sums = ["chances", "mistakes", "wins_spoilt", "draws_spoilt"].map(|key| &review["bots"][1][key]);
    assert_eq!(sums, [2, 1, 0, 0]);
    let text = folder.call("review --rules gomoku games --solve-ms 5").clean();
    assert_contains(&text, "1 mistake (1 unproved)");
    assert_contains(&text, "played 10,5, which loses; 0,4 meets the threat");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_review_of_several_games_counts_the_missed_wins_that_it_does_not_list() {
    // Bot 1 passes up its five three times.
    let game = "0,0 7,7 1,0 14,10 2,0 4,14 3,0 11,14 14,0 14,3 0,14 0,10 14,14 8,13 4,0\n";
    let folder = arena().with("games", format!("# notation: xy\n{game}{game}"));
    assert_contains(
        &folder.call("review --rules gomoku games --solve-ms 50").clean(),
        "Not listed: 1 more missed win\n",
    );
    let one_game = folder.call("review --rules gomoku games --solve-ms 50 --game 0").clean();
    assert_eq!(one_game.matches("wins too is unproved").count(), 3, "{one_game}");
    assert_eq!(one_game.matches("missed the forced win 4,0\n").count(), 3, "{one_game}");
}

#[test]
fn a_crash_needs_no_proof() {
    let line = format!("grade gomoku bots/crashes-early --suite files/grading/crashes.txt --min 100 {AMPLE}");
    let grade: Value = with_files().call(&format!("{line} --json")).with_status(1).stdout.parse().unwrap();
    assert_eq!([&grade["positions"], &grade["failures"], &grade["unproved"]], [3, 2, 0]);
    assert_eq!(grade["answers"][0]["before"], "unknown");
}

#[test]
fn a_move_gets_the_full_search_before_it_counts_against_a_bot() {
    let folder = with_files();
    let grade = folder.json(&format!("grade gomoku bots/plays-85 --suite files/grading/quiet-win.txt {AMPLE}"));
    assert_eq!([&grade["answers"][0]["verdict"], &grade["answers"][0]["after"]], ["sound", "win"]);
    folder.write("game", folder.read("files/grading/quiet-win.txt").trim_end().to_owned() + " 85");
    let missed = folder.json("review game")["games"][0]["missed_wins"].clone();
    assert!(missed.as_array().unwrap().iter().all(|missed| missed["ply"] != 10), "{missed}");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_review_is_the_same_on_any_threads_and_offers_no_unproved_move() {
    let folder = arena();
    folder.play("gomoku a=easy b=easy --openings central:4 --games 2");
    let review = folder.json("review last --solve-ms 25 --threads 3");
    assert_eq!(folder.json("review last --solve-ms 25 --threads 1 --hash 1"), review);
    assert_eq!(folder.json("review last --solve-ms 25 --game 1")["games"][0], review["games"][1]);
    assert!(review["games"].as_array().unwrap().iter().all(|game| game["lost_from"]["alternatives"] == json!([])));
}

#[test]
fn a_game_that_is_lost_in_its_opening_says_so() {
    let folder = arena().with("opening", "3 0 3 0");
    folder.play(&format!("c4 perfect random --games 1 --openings opening {AMPLE}"));
    assert_contains(
        &folder.call("review last").clean(),
        "0 mistakes\n  random was already lost after the given opening of 4 moves\n",
    );
}

#[test]
fn central_openings_are_near_the_centre_and_have_no_quick_win() {
    let folder = arena();
    let games = folder.play("gomoku random random --games 60 --openings central:8 --seed 3");
    let openings = HashSet::<_>::from_iter(games.iter().map(|game| numbers(&game["moves"])[..8].to_vec()));
    assert!(
        openings.len() == 30
            && openings.iter().flatten().all(|cell| (cell % 15).abs_diff(7).max((cell / 15).abs_diff(7)) <= 3)
    );
    // Stored matches are resumed with these.
    assert_eq!(numbers(&games[58]["moves"])[..8], [80, 158, 97, 69, 139, 157, 79, 111]);
    assert_contains(&folder.call("match c4 easy easy --openings central:2").with_status(2).stderr, "without gravity");
    assert_contains(
        &folder.call("match gomoku easy easy --openings central:150").with_status(2).stderr,
        "fewer stones",
    );
}

#[test]
fn people_play_it_by_column_and_row() {
    let keys = "7,7 7,7 15,0 h7 centre 0,0 8,7 0,1 9,7 0,2 10,7 1,1 11,7 n".replace(' ', "\n");
    let screens = arena().call_with("play gomoku --name Ada --name Bob --seed 1", keys).clean();
    for complaint in ["Cell 7,7 is taken", "not on the board", "Type two numbers"] {
        assert_contains(&screens, complaint);
    }
    assert!(screens.lines().all(|line| line.len() < 80));
    insta::assert_snapshot!(&screens[screens.rfind("  Ada (X) vs").unwrap()..]);
}

#[test]
fn wins_by_quiet_moves_are_proved() {
    let at = |moves: &str| last_line(&format!("new gomoku\nposition {moves}\nsolve weak ms=100000"));
    assert_eq!(at("127 96 98 110 113 128 99 85 112 82"), "win");
    assert_eq!(at("127 96 98 110 113 128 99 85 112 82 68"), "loss");
    assert_eq!(at("110 140 111 98"), "win");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn balanced_openings_give_both_sides_a_chance() {
    let folder = arena();
    let games = folder.play("gomoku medium b=medium --games 120 --openings balanced:4");
    let openings = HashSet::<_>::from_iter(games.iter().map(|game| numbers(&game["moves"])[..4].to_vec()));
    assert!(
        openings.len() == 60
            && openings.iter().flatten().all(|cell| (cell % 15).abs_diff(7).max((cell / 15).abs_diff(7)) <= 3)
    );
    let won = |status: &str| games.iter().filter(|game| game["status"] == status).count();
    assert!(won("BOT 1 WON") < 2 * won("BOT 2 WON") && won("BOT 2 WON") < 2 * won("BOT 1 WON"));
    assert_contains(
        &folder.call("match gomoku easy easy --openings balanced:2").with_status(2).stderr,
        "ask for 3 or more",
    );
}

#[test]
fn the_review_of_a_played_game_says_what_the_command_says() {
    let (folder, game) = (arena(), "7,7 0,0 8,7 14,0 9,7 0,14 10,7 14,14 11,7");
    let lost = folder.call_with("review --rules gomoku - --json", game).clean().parse::<Value>().unwrap()["games"][0]["lost_from"].clone();
    let ply = lost["ply"].as_u64().unwrap() as usize;
    let keys = format!("{game} review n n").replace(' ', "\n");
    let screens = folder.call_with("play gomoku --name Ada --name Bob --seed 1", keys).clean();
    let cell = game.split(' ').nth(ply - 1).unwrap();
    assert_contains(
        &screens,
        &format!("Move {ply}: Bob played cell {cell}, and was provably lost from there.\n  The forced win: "),
    );
    assert!(ply <= 4 && screens.lines().all(|line| line.len() < 80));
}
