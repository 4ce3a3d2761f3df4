//! `inarow play` with a user's bot, a record, a starting position and a review.

use insta::assert_snapshot;
use serde_json::json;

use crate::support::arena::arena;
use crate::support::{Folder, assert_contains};

fn play(folder: &Folder, answers: &str, flags: &str) -> String {
    let screens = folder
        .call_with(&format!("play c4 --name Ada --colour yellow --delay-ms 0 {flags}"), answers.replace(' ', "\n"))
        .clean();
    assert!(screens.lines().all(|line| line.chars().count() < 80), "{screens}");
    screens
}

#[test]
fn games_against_a_bot_are_kept_as_a_record() {
    let folder = arena();
    let screens = play(&folder, "4 undo 4 4 4 4 y 2 2 2 n", "--bot bots/good --move-ms 100000 --out record");
    assert_contains(&screens, "good wins! Score: Ada has 1, good has 1.");
    let summary = folder.json("report record");
    assert_eq!(
        (&summary["games"], &summary["missing_games"], &summary["bots"][1]["name"]),
        (&json!(2), &json!(0), &json!("good"))
    );
    assert_eq!(folder.games("record")[0]["moves"], json!([3, 0, 3, 0, 3, 0, 3]));
    assert_contains(&folder.call("play c4 --out record").with_status(2).stderr, "it exists");
    assert_contains(&folder.call("play c4 --bot ./absent").with_status(2).stderr, "absent cannot start");
}

#[test]
fn a_bot_that_fails_is_explained_and_the_game_is_kept() {
    let folder = arena();
    let screens = play(&folder, "4 1 2 4", "--bot bots/exits-mid-move --move-ms 100000 --out record");
    let failure = &screens[screens.find("  exits-mid-move made").unwrap()..];
    assert_snapshot!(failure[..failure.find("1 to 3:").unwrap()]);
    let game = folder.games("record").remove(0);
    assert_eq!(
        (game["moves"].as_array().unwrap().len(), &game["reason"], &game["status"]),
        (3, &json!("crash"), &json!("BOT 1 WON"))
    );
}

/// `play` starts a bot on one thread and asks it on another. Only some runs would show a race between them.
#[test]
fn a_failed_bots_last_lines_always_have_the_same_order() {
    let folder = arena();
    for _ in 0..30 {
        let screens = play(&folder, "4 3 n", "--bot bots/exits-mid-move --move-ms 100000");
        assert_contains(&screens, "ideas\n  mo\n");
    }
}

#[test]
fn a_review_shows_the_deciding_mistake_and_plays_on_from_it() {
    let folder = arena();
    let screens = play(&folder, "hint 5 3 1 2 review y 3 hint", "--name Bob --from 445 --out record");
    assert_contains(&screens, "Hint: try column 3. With best play, it wins in 19 moves of yours.");
    let end = screens.find("before it? (y/n):").unwrap();
    assert_snapshot!(screens[screens[..end].rfind("     1      2").unwrap()..end]);
    assert_contains(&screens[end..], "Bob played column 3.");
    assert_eq!(folder.games("record")[0]["opening"], 3);
    assert_contains(&folder.call("play ttt --from o../.../...").with_status(2).stderr, "the other side began");
    assert_contains(
        &folder.call("play c4 --from 449").with_status(2).stderr,
        "move 3 of the list, `9`, cannot be played",
    );
}
