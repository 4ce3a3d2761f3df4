//! Is the new version better? Grades side by side, a clock for one bot, and what a CI job can require.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::arena::{AMPLE, arena};
use crate::support::assert_contains;

#[test]
fn several_bots_take_one_exam_and_are_compared_with_the_first() {
    let (folder, flags) = (arena(), format!("--positions 30 {AMPLE}"));
    let bots = ["easy", "medium", "bots/optimist", "again=easy"];
    let call = format!("grade c4 {} {flags}", bots.join(" "));
    let all = folder.json(&call);
    let alone = bots.map(|bot| folder.json(&format!("grade c4 {bot} {flags}")));
    assert_eq!(all["grades"], json!(alone));
    let is_sound = |bot: usize, place: usize| alone[bot]["answers"][place]["verdict"] == "sound";
    for (bot, comparison) in (1..).zip(all["comparisons"].as_array().unwrap()) {
        let only = |sound: usize, wrong: usize| {
            (0..30).filter(|&place| is_sound(sound, place) && !is_sound(wrong, place)).count()
        };
        assert_eq!(
            json!([comparison["bot"], comparison["fixed"], comparison["broken"]]),
            json!([alone[bot]["bot"], only(bot, 0), only(0, bot)])
        );
    }
    assert_snapshot!(folder.call(&call).clean() + &folder.call(&format!("{call} --csv")).clean());
    let failed = folder.call(&format!("{call} --min 70 --junit all.xml")).with_status(1).stderr;
    assert!(failed.contains("of optimist") && !failed.contains("of medium"), "{failed}");
    assert_contains(&folder.read("all.xml"), "name=\"again: position ");
    assert_contains(&folder.call("grade c4 a=easy a=hard").with_status(2).stderr, "two bots are named `a`");
}

#[test]
fn one_bot_can_have_its_own_clock() {
    let folder = arena();
    let call =
        |flags: &str| folder.call(&format!("match c4 a=bots/good elo:500 --games 2 --logs logs {AMPLE} {flags}"));
    let own = "--move-ms a=70000 --bank-ms elo:500=5 --out own --resume";
    assert_contains(
        &call(own).clean(),
        "a has its own clock: 70000 ms a move\nelo:500 has its own clock: 5 ms in the bank",
    );
    assert_contains(&folder.read("logs/game-1-a.log"), " ms=70000 bank=0 ");
    assert_contains(&folder.read("logs/game-1-elo-500.log"), " ms=100000 bank=5 ");
    assert_eq!(folder.json("report own --html own.html")["bots"][0]["move_ms"], 70000);
    assert_contains(&folder.read("own.html"), "a has its own clock");
    call(own).clean();
    call("--out common").clean();
    assert_contains(&folder.call("report --pool own common").clean(), "a has played with different clocks");
    for (flags, cause) in [
        ("--out own --resume", "its match has --move-ms a=70000, not no --move-ms"),
        ("--move-ms b=5", "--move-ms: no bot is named `b`; there are `a`"),
        ("--move-ms a=5 --move-ms a=6", "twice for `a`"),
        ("--move-ms a=0", "needs some --bank-ms"),
        ("--bank-ms a=soon", "whole milliseconds"),
    ] {
        assert_contains(&call(flags).with_status(2).stderr, cause);
    }
    let games = folder.play(&format!("c4 x=bots/takes-a-while y=bots/takes-a-while --games 2 --move-ms y=50 {AMPLE}"));
    assert!(games.iter().all(|game| game["reason"] == "timeout" && game["detail"].as_str().unwrap().contains("50 ms")));
    assert_contains(&folder.call("match c4 'hard ms=10' easy").with_status(2).stderr, "--move-ms NAME=MS");
    assert_contains(&folder.call("match c4 elo:2000 easy").with_status(2).stderr, "elo:0 to elo:1500");
}

#[test]
fn a_requirement_that_does_not_hold_makes_the_status_1() {
    let folder = arena();
    for (call, shortfall) in [
        ("medium random --sprt 0,50 --require h1 --require no-forfeits --require score=90%", ""),
        ("random medium --sprt 0,50 --require h1", "H0 was accepted"),
        ("medium random --sprt 0,50 --games 2 --require h1", "the test has not decided"),
        ("perfect perfect --games 2 --require score=50", ""),
        ("perfect perfect --games 2 --require score=50.1", "perfect-1 scored 50.0%"),
        ("easy bots/exits-mid-move --games 2 --require no-forfeits", "exits-mid-move forfeited 2 games"),
        ("easy random ./absent --keep-going --games 2 --require no-forfeits", "absent was left out"),
        ("./absent easy random --keep-going --games 2 --require score=0", "absent played no game"),
    ] {
        let ran = folder.call(&format!("match c4 {call} {AMPLE}")).with_status(i32::from(!shortfall.is_empty()));
        assert_contains(&ran.stderr, shortfall);
        assert_contains(&ran.stdout, "Connect Four: ");
    }
    assert_contains(&folder.call("match c4 easy easy --require h1").with_status(2).stderr, "needs --sprt");
    assert_contains(&folder.call("match c4 easy easy --require win").with_status(2).stderr, "score=PERCENT");
}

#[test]
fn no_check_passes_because_stdout_was_closed() {
    let folder = arena()
        .with("scores", "4453 5\n")
        .with("right", "4453 -2\n")
        .with("games", "4455667\n4499\n")
        .with("a.moves", "new c4\nstatus #? DRAW\n");
    for (call, status, words) in [
        ("match c4 easy random --watch --require no-forfeits", 1, "no-forfeits is required, but the match was stopped"),
        ("match c4 easy random --watch --require score=0", 1, "score=0 is required, but the match was stopped"),
        ("match c4 easy random --watch --sprt 0,50 --require h1", 1, "h1 is required, but the match was stopped"),
        ("match c4 easy random --watch", 0, ""),
        ("match c4 easy random --games 2 --require no-forfeits", 0, ""),
        ("match c4 random medium --games 2 --require score=50", 1, "random scored"),
        ("bench right scores", 1, "scores:1: the score of 4453 is -2, not 5"),
        ("bench right", 0, ""),
        ("run --strict a.moves", 1, "before --strict had checked all of a.moves"),
        ("run a.moves", 0, ""),
        ("report games", 1, "games:2"),
        ("review games", 1, "games:2"),
        ("replay games", 1, "games:2"),
        ("test a.moves", 1, ""),
        ("grade ttt random --positions 30 --min 100", 1, "fewer than 100%"),
        ("check ttt bots/exits-mid-move", 1, ""),
        ("conform ttt bots/exits-after-ready --games 0", 1, ""),
    ] {
        let ran = folder.call_unread(call);
        assert_eq!(ran.status, status, "{call}\n{}", ran.stderr);
        assert_contains(&ran.stderr, words);
    }
}

#[test]
fn no_check_passes_because_all_its_programs_were_passed_over() {
    let folder = arena().with("__MACOSX/junk", "").with(".git/junk", "");
    folder.call("grade ttt __MACOSX/ .git/ --min 50").with_status(2);
    folder.call("conform ttt __MACOSX/ .git/ --games 0").with_status(1);
}

#[test]
fn a_higher_elo_is_stronger_varies_and_sees_shallow_threats_first() {
    let folder = arena();
    for board in ["c4", "c4 --columns 8 --rows 7", "ttt --columns 7 --rows 7 --connect 4"] {
        for (weak, strong) in [(0, 400), (400, 800), (700, 1050)] {
            let summary =
                folder.json(&format!("match {board} elo:{strong} elo:{weak} --games 60 --require score=60 {AMPLE}"));
            assert!(summary["distinct_games"].as_u64() > Some(50));
        }
    }
    let grade = folder.json(&format!("grade c4 elo:700 --positions 200 {AMPLE}"));
    let sound = |group: usize| grade["by_depth"][group]["accuracy"]["share"].as_f64().unwrap();
    assert!(sound(0) > 0.9 && sound(0) > sound(1) && sound(1) > sound(3), "{}", grade["by_depth"]);
    assert_eq!(folder.json(&format!("grade ttt elo:1500 --positions 30 {AMPLE}"))["mistakes"], 0);
    assert_eq!(
        folder.call_with("--strict", "new c4\nposition 0 1 0 1 0\nbest ELO:1000").clean().lines().last(),
        Some("0")
    );
}
