//! A bot's mistakes as a suite, and the suite as a test.

use serde_json::json;

use crate::support::arena::{AMPLE, arena, with_files};
use crate::support::assert_contains;

#[test]
fn saved_mistakes_fail_a_job_until_they_are_mended() {
    let folder = arena();
    let save = || {
        folder.call(&format!("grade c4 bots/good --positions 30 --save-mistakes suite --json {AMPLE}")).with_status(0)
    };
    let grade: serde_json::Value = serde_json::from_str(&save().stdout).unwrap();
    let (count, suite) = (grade["mistakes"].as_u64().unwrap(), folder.read("suite"));
    assert!(
        count > 5
            && suite.lines().count() as u64 == count + 2
            && suite.lines().skip(2).all(|line| line.contains("  # good played "))
    );
    assert_contains(&save().stderr, "0 positions added");
    assert_eq!(folder.read("suite"), suite);

    let failed =
        folder.call(&format!("grade c4 bots/good --suite suite --min 95 --junit results {AMPLE}")).with_status(1);
    assert_contains(&failed.stderr, "fewer than 95% of the answers are sound");
    assert_eq!(folder.read("results").matches("<failure message=\"played ").count() as u64, count);
    let passed = folder.json(&format!("grade c4 perfect --suite suite --min 100 --junit results {AMPLE}"));
    assert_eq!((&passed["sound"], &passed["exact"]["share"]), (&json!(count), &json!(1.0)));
    assert!(!folder.read("results").contains("<failure"));
    for _ in 0..2 {
        folder.call(&format!("grade c4 bots/exits-mid-move --suite suite --junit results {AMPLE}")).clean();
    }
    folder.call("grade c4 easy --suite suite --junit ./suite").with_status(2);
    folder.write("bot.py", "import sys\n");
    folder.call("grade ttt easy --save-mistakes bot.py").with_status(2);
}

#[test]
fn a_slower_win_is_sound_but_not_exact_and_a_failure_is_neither() {
    let folder = arena().with("suite", "# notation: moves\n3 6 3 6 3 5\n0 0 0 0 0 0\n9\n3 3 4 4 2\n");
    let ran = folder.call(&format!("grade c4 bots/always-column-0 --suite suite --json {AMPLE}")).with_status(1);
    assert_contains(&ran.stderr, "suite:4: move 1 of the list, `9`, cannot be played");
    let answers = &serde_json::from_str::<serde_json::Value>(&ran.stdout).unwrap()["answers"];
    let marks =
        [0, 1, 2].map(|index| format!("{} {}", answers[index]["verdict"].as_str().unwrap(), answers[index]["exact"]));
    assert_eq!(marks, ["sound false", "failure false", "sound true"]);
}

#[test]
fn a_review_adds_to_a_suite_in_its_own_notation() {
    let folder = with_files().with("suite", "4453");
    folder.call("review files/games/episode.json --bot south --save-mistakes suite").with_status(0);
    assert_eq!(folder.read("suite"), "4453\n445  # game 0: south played 5, from win to loss; 3 or 6 keeps the win\n");
    assert_contains(
        &folder.call("review files/games/episode.json --bot west").with_status(2).stderr,
        "there are `north`, `south`",
    );
}

#[test]
fn the_exam_can_be_printed_and_asked_as_a_suite() {
    let folder = arena();
    folder.write("exam", folder.call("positions c4 --exam --count 20 --seed 3").clean());
    assert_eq!(
        folder.json("grade c4 easy --seed 3 --suite exam"),
        folder.json("grade c4 easy --seed 3 --positions 20")
    );
}

#[test]
fn the_exams_answers_are_those_of_grade() {
    let folder = arena();
    let keys = folder.call("positions c4 --exam --answers --count 30").clean();
    let grade = folder.json("grade c4 random --positions 30");
    assert_eq!(keys.lines().count(), 30);
    for (key, answer) in keys.lines().zip(grade["answers"].as_array().unwrap()) {
        let (key, number): (serde_json::Value, _) = (key.parse().unwrap(), answer["move"].as_u64().unwrap() as usize);
        assert_eq!(
            [&key["moves"], &key["verdicts"][number], &key["exact"][number]],
            ["moves", "verdict", "exact"].map(|name| &answer[name])
        );
    }
}

#[test]
fn a_suite_takes_only_positions_of_its_own_rules() {
    let folder = arena().with("unnamed", "# notation: moves\n3 3 4\n");
    folder.call("grade c4 random --positions 5 --save-mistakes suite").with_status(0);
    assert!(folder.read("suite").starts_with("# notation: moves\n# rules: connect4\n"));
    folder.play("c4 a=random random --columns 8 --games 2");
    for (suite, cause) in [("suite", "it is for connect4, not connect4 columns=8"), ("unnamed", "it names no rules")] {
        let before = folder.read(suite);
        for call in ["grade c4 random --columns 8", "review last --bot a"] {
            assert_contains(&folder.call(&format!("{call} --save-mistakes {suite}")).with_status(2).stderr, cause);
        }
        assert_eq!(folder.read(suite), before);
    }
}

#[test]
fn mistakes_are_saved_when_nobody_reads_the_review() {
    let folder = arena();
    folder.play("c4 a=random random --games 20");
    folder.call("review last --bot a --save-mistakes read").with_status(0);
    let mut review = folder.spawn("review last --bot a --save-mistakes unread");
    drop(review.stdout.take());
    assert!(review.wait().unwrap().success());
    assert_eq!(folder.read("unread"), folder.read("read"));
}

#[test]
fn a_depth_limit_lets_only_deeper_mistakes_pass() {
    let folder = arena();
    let grade = |bot: &str, depth: &str| folder.json(&format!("grade c4 {bot} --positions 60 {depth}"));
    // `medium` looks three moves ahead, and `easy` often fails to block.
    let (whole, limited, shallow) = (grade("medium", ""), grade("medium", "--depth 3"), grade("easy", "--depth 2"));
    assert!(whole["mistakes"] != 0 && limited["mistakes"] == 0 && limited["depth"] == 3);
    assert_eq!(whole["exact"], limited["exact"]);
    let blunders = &grade("easy", "")["by_blunder"];
    assert_eq!((&blunders[0]["kind"], &blunders[0]["mistakes"]), (&json!("misses_win"), &json!(0)));
    assert!(shallow["mistakes"] != 0 && blunders[1]["mistakes"] == shallow["mistakes"]);
    for mistake in shallow["plainest"].as_array().unwrap() {
        assert!(
            mistake["loss_in"] == 2
                && mistake["reasons"].as_array().unwrap().iter().any(|it| it["kind"] == "allows_win")
        );
    }
}

#[test]
fn a_baseline_fails_a_run_only_for_what_is_newly_broken() {
    let folder = arena();
    let earlier = folder.call("grade c4 medium --positions 60 --json").clean();
    folder.write("plain", &earlier);
    folder.write("powershell", crate::support::utf16(&earlier, u16::to_le_bytes));
    for file in ["plain", "powershell"] {
        let same = folder.call(&format!("grade c4 medium --positions 60 --baseline {file}")).clean();
        assert!(same.ends_with("0 fixed, 0 newly broken.\n"), "{same}");
    }
    let worse = folder.call("grade c4 easy --positions 60 --baseline plain").with_status(1).stdout;
    let broken = &folder.json("grade c4 medium easy --positions 60")["comparisons"][0]["broken"];
    assert!(*broken == worse.matches("\nposition ").count() && *broken != 0);
    for (line, cause) in [
        ("ttt easy --baseline plain", "another game"),
        ("c4 easy --depth 2 --baseline plain", "no depth limit"),
        ("c4 easy --baseline bots/../none", "cannot read"),
        ("c4 easy medium --baseline plain", "one bot"),
        ("c4 easy --positions 2 --seed 9 --baseline plain", "only 0 of these positions"),
    ] {
        assert_contains(&folder.call(&format!("grade {line}")).with_status(2).stderr, cause);
    }
}
