//! Replayed games are counted once, and games that are equal by chance fully.

use serde_json::json;

use crate::support::arena::arena;
use crate::support::{assert_contains, project_file};

const DETERMINISTIC: &str = "match c4 bots/good bots/last-column --move-ms 100000 --start-ms 100000";

#[test]
fn playing_the_same_games_twice_gives_the_same_interval() {
    let summary = |games: u32| arena().json(&format!("{DETERMINISTIC} --openings random:2 --games {games}"));
    let once = summary(98);
    assert_eq!(once["warnings"], json!([]));
    for again in [summary(196), summary(151)] {
        for key in ["elo", "elo_error", "los", "samples"] {
            assert_eq!(again["pairings"][0][key], once["pairings"][0][key]);
        }
        assert_contains(again["warnings"][0].as_str().unwrap(), "pairs as 49. More or longer --openings");
    }
}

#[test]
fn games_that_coincide_count_fully() {
    let summary = arena().json("match ttt perfect random --games 1000");
    assert!(summary["distinct_games"].as_u64() < Some(500) && summary["pairings"][0]["elo_error"].is_f64());
    assert_eq!((&summary["pairings"][0]["samples"], &summary["warnings"]), (&json!(500.0), &json!([])));
}

#[test]
fn an_sprt_stops_when_the_chosen_openings_can_show_nothing_new() {
    let folder = arena();
    let summary = folder.call(&format!("{DETERMINISTIC} --sprt 0,10 --openings random:1 --out record")).clean();
    assert_contains(&summary, "after 27 pairs\nThe test is inconclusive: the bots replay their games");
    assert_eq!(folder.json("report record")["sprt"]["verdict"], "inconclusive");
}

#[test]
fn an_sprt_goes_on_to_longer_openings_but_an_old_record_does_not() {
    let folder = arena();
    let line = "c4 random random --sprt 0,0.1 --games 2260";
    let (new, plain) = (folder.play(line), folder.play(&format!("{line} --openings random:4")));
    assert!((0..2240).all(|index| new[index]["moves"] == plain[index]["moves"]));
    assert_eq!([&new[2239]["opening"], &new[2240]["opening"], &plain[2240]["opening"]], [4, 8, 4]);

    folder.write("old", std::fs::read(project_file("tests/compatibility/sprt-header-1.jsonl")).unwrap());
    folder.call(&format!("match {line} --out old --resume")).clean();
    assert!(folder.games("old").iter().map(|game| &game["moves"]).eq(plain.iter().map(|game| &game["moves"])));
}

#[test]
fn mistakes_are_rated_among_the_moves_where_one_was_possible() {
    let folder = arena();
    folder.play("ttt perfect random --games 20");
    let (text, review) = (folder.call("review last").clean(), folder.json("review last"));
    let [moves, chances, mistakes] =
        ["moves", "chances", "mistakes"].map(|key| review["bots"][1][key].as_f64().unwrap());
    assert!(0.0 < mistakes && mistakes < chances && chances < moves);
    assert_contains(&text, &format!(" {:.1}%", 100.0 * mistakes / chances));
    // No move can lose on this board.
    folder.play("ttt random random --rows 1 --games 2");
    assert!(!folder.call("review last").clean().contains('%'));
}

#[test]
fn a_small_board_can_be_graded_on_all_its_positions() {
    let grade = arena().json("grade ttt perfect --positions 5000");
    assert_eq!([&grade["positions"], &grade["sound"]], [3191, 3191]);
}
