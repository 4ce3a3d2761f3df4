//! Folders as a course platform delivers them.

use serde_json::json;

use crate::support::arena::{AMPLE, arena};
use crate::support::assert_contains;

#[test]
fn a_folders_only_program_starts_whatever_its_name() {
    let folder = arena().with("subs/ann/README.txt", "").with("subs/__MACOSX/ann/._good", "").with("subs/.git/x", "");
    folder.install_bot("subs/ann/my player (1)");
    folder.install_bot("subs/bob/hw3/final/bot");
    folder.write("subs/bob/hw3/final/habit.txt", "last-column");
    folder.write("subs/bob/__MACOSX/hw3/._bot", "");
    folder.write("subs/bob/report.pdf", "");
    let ran =
        folder.call(&format!("match c4 subs/.git/ subs/__MACOSX/ subs/ann/ subs/bob/ --games 2 --out class {AMPLE}"));
    assert_contains(&ran.with_status(0).stderr, "subs/__MACOSX/ is passed over");
    let game = &folder.games("class")[0];
    assert_eq!(json!([game["bot1"], game["bot2"], game["moves"][1], game["reason"]]), json!(["ann", "bob", 6, "line"]));
    assert_eq!(folder.read("class").matches("\"digest\"").count(), 2);
    assert_contains(&folder.call("match c4 x=subs/.git/ easy").with_status(2).stderr, "x cannot start");
}

#[test]
fn advice_fits_the_file_and_can_be_pasted() {
    let folder =
        arena().with("c/my bot.c", "").with("zipped/hw 3.zip", "PK").with("built/build.sh", "").with("built/x.c", "");
    folder.write("player (1).rb", "");
    for (bot, advice) in [
        ("c/", "run `cc -O2 -o bot 'my bot.c'` in its folder"),
        ("c/my bot.c", "run `cc -O2 -o bot 'c/my bot.c'`"),
        ("zipped/", "its `hw 3.zip` is a zip file"),
        ("zipped/hw 3.zip", "is a zip file; unpack it into a folder"),
        ("built/", "several programs, `build.sh`, `x.c`"),
        #[cfg(unix)]
        ("player (1).rb", "as in \"ruby './player (1).rb'\""),
    ] {
        assert_contains(&folder.inarow(&["match", "c4", bot, "easy"]).with_status(2).stderr, advice);
    }
}

#[test]
fn a_match_resumes_without_a_bot_that_never_played() {
    let folder = arena().with("empty/notes.txt", "");
    let call = |bots: &str, flags: &str| folder.call(&format!("match ttt {bots} --resume {flags}"));
    call("easy empty/ random medium", "--keep-going --games 4 --out whole").clean();
    call("easy empty/ random medium", "--keep-going --games 2 --out class").clean();
    std::fs::remove_dir_all(folder.path("empty")).unwrap();
    assert_contains(&call("easy random medium", "--games 4 --out class").clean(), "empty was left out");
    assert_eq!(folder.untimed_games("class"), folder.untimed_games("whole"));
    assert_contains(&call("easy random", "--games 4 --out class").with_status(2).stderr, "4 bots with `medium`");
}
