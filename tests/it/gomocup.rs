//! Gomocup's protocol: its engines in the arena, and the computer as such an engine.

use serde_json::{Value, json};

use crate::assert_untimed_snapshot;
use crate::support::arena::{AMPLE, arena};
use crate::support::{FIXTURE_BOT, assert_contains, inarow};

fn brain(habit: &str) -> String {
    format!("\"b=gomocup:'{FIXTURE_BOT}' brain {habit}\"")
}

fn engine(input: &str) -> String {
    inarow(&["bot", "--protocol", "gomocup"], input).clean()
}

#[test]
fn every_harmless_habit_plays_the_same_games() {
    let folder = arena();
    for board in ["--openings none", "--openings central:3", "--columns 12 --rows 9 --openings central:2"] {
        let games = |habit: &str| {
            let games = folder.play(&format!("gomoku {} easy --games 4 --jobs 1 {board} {AMPLE}", brain(habit)));
            Vec::from_iter(games.iter().map(|game| (game["moves"].clone(), game["reason"].clone())))
        };
        let plain = games("plain");
        assert!(plain.len() == 4 && plain.iter().all(|(_, reason)| reason == "line"), "{plain:?}");
        for habit in ["chatty", "suggests", "outlives"] {
            assert_eq!(games(habit), plain, "{habit}");
        }
    }
    folder.assert_none_left_running();
}

#[test]
fn what_an_engine_is_told() {
    let folder = arena().with("opening", "112 113 97");
    let clock = "--move-ms 100000 --bank-ms 7";
    folder.play(&format!("gomoku {} easy --games 1 --jobs 1 --openings opening {clock} --logs .", brain("plain")));
    let first = folder.read("game-0-b.log");
    folder.play(&format!("gomoku {} easy --games 1 --jobs 1 --move-ms 0 --bank-ms 100000 --logs .", brain("plain")));
    let second = folder.read("game-0-b.log");
    assert!(first.ends_with("> END\n"));
    let start = |log: &str, lines: usize| Vec::from_iter(log.lines().take(lines)).join("\n");
    insta::assert_snapshot!(format!("{}\n\n{}", start(&first, 17), start(&second, 9)));
}

#[test]
fn each_flaw_is_named() {
    let (folder, mut text) = (arena(), String::new());
    for (habit, flags) in [("repeats", AMPLE), ("no-comma", "--move-ms 1000"), ("overruns", "--move-ms 200")] {
        let game = folder.play(&format!("gomoku {} easy --games 1 {flags}", brain(habit))).remove(0);
        text += &format!("{habit}: {} {}\n  {}\n", game["reason"], game["refused"], game["detail"].as_str().unwrap());
    }
    for (rules, habit) in
        [("gomoku", "only-20"), ("gomoku --rows 9", "square-only"), ("c4 --connect 5", "plain"), ("ttt", "plain")]
    {
        text += &folder.call(&format!("match {rules} {} easy", brain(habit))).with_status(2).stderr;
    }
    folder.write("brain.sh", ": 'START' 'BEGIN' 'TURN' 'BOARD'\n");
    text += &folder.call("match gomoku 'inarow test brain.sh' easy").with_status(2).stderr;
    assert_untimed_snapshot!(text);
    let games = folder.play(&format!("gomoku {} easy --games 1 --move-ms 20 --bank-ms 100000", brain("overruns")));
    assert_eq!(games[0]["reason"], "line");
}

#[test]
fn check_grade_and_play_take_an_engine() {
    let folder = arena();
    assert_contains(&folder.call(&format!("check gomoku {} {AMPLE}", brain("chatty"))).clean(), "5 passed, 0 failed");
    assert_contains(
        &folder.call(&format!("check gomoku {} {AMPLE}", brain("repeats"))).with_status(1).stdout,
        "a free cell as the line `x,y`",
    );
    let grade = folder.json(&format!("grade gomoku {} --positions 6 --jobs 1 {AMPLE}", brain("plain")));
    assert_eq!((&grade["positions"], &grade["failed"]), (&json!(6), &json!([])));
    let keys = "7,7\n8,8\nundo\n9 9\nquit\n";
    let play = format!("play gomoku --name Ada --seed 1 --delay-ms 0 --move-ms 100000 --bot {}", brain("plain"));
    let screens = folder.call_with(&play, keys).clean();
    assert!(screens.matches("b played cell 1,0.").count() == 2 && !screens.contains("made no move"), "{screens}");
}

#[test]
fn the_computer_plays_in_the_arena_as_an_engine() {
    let folder = arena();
    let bot = "'b=gomocup:inarow bot hard --protocol gomocup'";
    let games = folder.play(&format!("gomoku {bot} easy --games 2 --openings central:2 {AMPLE}"));
    assert_eq!(Value::from_iter(games.iter().map(|game| game["status"].clone())), json!(["BOT 1 WON", "BOT 2 WON"]));
}

#[test]
fn the_computer_answers_a_host() {
    let four = "1,1,1\r\n9,9,2\r\n2,1,1\r\n0,1,2\r\n3,1,1\r\n9,7,2\r\n4,1,1\r\n3,9,2\r\n";
    let script = format!(
        "INFO timeout_turn 0\r\nBEGIN\r\nstart 15\r\nINFO folder C:\\x\r\nBOARD\r\nDONE\r\nTURN 7,7\r\nTURN 15,0\r\nTURN x\r\n\
         TAKEBACK 7,7\r\nTAKEBACK 7,7\r\nBEGIN\r\nBEGIN\r\nSTART 4\r\nRECTSTART 21,11\r\nBEGIN\r\nRESTART\r\nINFO time_left -5\r\n\
         BOARD\r\n{four}DONE\r\nTURN 0,0\r\nBOARD\r\n1,1,3\r\nDONE\r\nSWAP2BOARD\r\nSTART 20\r\nINFO rule 1\r\nBEGIN\r\nEND\r\nABOUT\r\n"
    );
    insta::assert_snapshot!(engine(&script));
    assert!(engine("ABOUT\n").starts_with("name=\"inarow\", version=\""));
}

#[test]
fn a_file_named_pbrain_is_that_engine() {
    let folder = arena();
    let name = format!("pbrain-inarow{}", std::env::consts::EXE_SUFFIX);
    std::fs::copy(crate::support::BINARY, folder.path(&name)).unwrap();
    assert_eq!(folder.play(&format!("gomoku gomocup:{name} random --games 1 {AMPLE}"))[0]["status"], "BOT 1 WON");
}

#[cfg(any(target_os = "linux", windows))]
#[test]
fn an_engine_is_told_less_memory_than_it_has_and_never_more_than_31_bits() {
    let folder = arena();
    for (megabytes, told) in [(100, 50 << 20), (400, 300 << 20), (2048, 1536 << 20), (4096, i32::MAX)] {
        folder.play(&format!(
            "gomoku 'b=gomocup:bots/good brain plain' easy --games 1 --memory-mb {megabytes} --logs . {AMPLE}"
        ));
        assert_contains(&folder.read("game-0-b.log"), &format!("> INFO max_memory {told}\n"));
    }
}
