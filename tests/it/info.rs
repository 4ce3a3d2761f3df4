//! What a bot says that it thinks, in records, reviews, grades and the page.

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::arena::{AMPLE, arena, numbers};
use crate::support::{assert_contains, last_line};

#[test]
fn the_last_line_before_the_move_is_kept_within_its_size() {
    let folder = arena();
    let game = &folder.play(&format!("c4 bots/optimist bots/rambles --games 1 --openings random:2 {AMPLE}"))[0];
    let infos = game["info"].as_array().unwrap();
    assert_eq!((infos.len(), &infos[0]), (game["ms"].as_array().unwrap().len(), &json!(r"score=3 note=<b>\u{1b}[2J")));
    let long = infos[1].as_str().unwrap();
    assert!((240..=256).contains(&long.len()) && long.ends_with(",123 ..."), "{long}");
    assert!(folder.read("last").starts_with(r#"{"type":"match","format":1,"#));
    let game = &folder.play(&format!("gomoku 'gomocup:bots/good brain chatty' easy --games 1 {AMPLE}"))[0];
    assert_eq!(game["info"].as_array().unwrap()[..2], [json!("depth 4 #1"), Value::Null]);
    assert_eq!(folder.play("ttt easy random --games 1")[0].get("info"), None);
}

#[test]
fn a_review_holds_the_scores_against_the_truth() {
    let folder = arena();
    let games = folder.play(&format!("c4 bots/optimist easy --games 4 --openings random:4 {AMPLE}"));
    assert_snapshot!(folder.call("review last --bot optimist").clean());
    // The optimist is right exactly where it is winning.
    let (mut decided, mut won) = (0, 0);
    for game in &games {
        let moves = numbers(&game["moves"]);
        for ply in (4 + usize::from(game["bot2"] == "optimist")..moves.len()).step_by(2) {
            let outcome = last_line(&format!("new c4\nposition {:?}\nsolve weak", &moves[..ply]));
            (decided, won) = (decided + u64::from(outcome != "draw"), won + u64::from(outcome == "win"));
        }
    }
    let review = folder.json("review last");
    let phases = review["bots"][0]["scores"]["by_phase"].as_array().unwrap();
    let sum = |key: &str| phases.iter().map(|phase| phase[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!((sum("positions"), sum("right"), review["bots"][1].get("scores")), (decided, won, None));
    assert_contains(&review["games"].to_string(), r#""info":"score="#);
}

#[test]
fn an_author_sees_no_other_bots_thoughts() {
    let folder = arena();
    folder.play(&format!("c4 bots/optimist bots/rambles --games 2 {AMPLE}"));
    for (flags, is_shown) in [("", true), ("--bot rambles", true), ("--bot optimist", false)] {
        folder.call(&format!("report last --html page.html {flags}")).clean();
        let [text, json] =
            ["--game 0", "--json"].map(|more| folder.call(&format!("review last {flags} {more}")).clean());
        for output in [text, json, folder.read("page.html")] {
            assert_eq!(output.contains("secret=rambling"), is_shown, "{flags}");
            assert!(!output.contains('\x1b'));
        }
        assert!(!folder.read("page.html").contains("note=<b>"));
    }
}

#[test]
fn a_grade_shows_the_thought_at_a_mistake_and_keeps_logs() {
    let folder = arena();
    let grade = format!("grade c4 bots/optimist --positions 10 {AMPLE}");
    assert_contains(&folder.call(&format!("{grade} --logs logs")).clean(), ".\n# It thought: score=");
    assert!(folder.json(&grade)["answers"].as_array().unwrap().iter().all(|answer| answer["info"].is_string()));
    assert_eq!(folder.list("logs").len(), 10);
    assert_contains(&folder.read("logs/position-9-optimist.log"), "< info score=0\n");
    folder.call(&format!("check c4 bots/exits-mid-move --logs checks {AMPLE}")).with_status(1);
    assert_contains(&folder.read("checks/step-2-exits-mid-move.log"), "> turn game=connect4");
    folder.write("logs/position-0-optimist.log", "my notes");
    folder.call(&format!("{grade} --logs logs")).with_status(2);
    assert_eq!(folder.read("logs/position-0-optimist.log"), "my notes");
}
