//! `inarow conform --console`, on games for people in many styles, with and without planted bugs.

use serde_json::{Value, json};

use crate::support::arena::arena;
use crate::support::sample::sized;
use crate::support::{BINARY, Folder, assert_contains};

/// The program and how it is typed to.
fn program(game: &str, habits: &str) -> String {
    let (kind, template) = match game {
        "c4" => ("connect4", "{column1}"),
        _ => ("tictactoe", if habits.contains("two-prompts") { r"{row0}\n{column0}" } else { "{cell1}" }),
    };
    let answers = if habits.contains("asks-names") { r"--answers 'Ann\nBob'" } else { "" };
    format!("'game=bots/good console {kind} {habits}' --console '{template}' {answers} --timeout-ms 100000")
}

fn conform(folder: &Folder, game: &str, habits: &str, flags: &str) -> (i32, Value) {
    let ran = folder.call(&format!("conform {game} {} {flags} --json", program(game, habits)));
    (ran.status, serde_json::from_str::<Value>(&ran.stdout).expect(&ran.stderr)["programs"][0].take())
}

fn failures(result: &Value) -> Vec<&str> {
    result["failures"].as_array().unwrap().iter().map(|failure| failure["name"].as_str().unwrap()).collect()
}

#[test]
fn no_style_fails() {
    let folder = arena();
    let styles = [
        ("ttt", "never-flushes spins plays-again one-refusal"),
        ("ttt", "two-prompts asks-names clears"),
        ("c4", "numbers drops-what-is-early zero-quits"),
        ("ttt", "reads-one-character restarts"),
        ("ttt", "random-start asks-names plays-again"),
        ("ttt", "reads-all-at-once emoji"),
        ("ttt", "names-the-loser refuses-silently nameless"),
        ("ttt", "silent-draw zero-quits"),
        ("ttt", "coloured-names waits-for-enter"),
        ("ttt", "queues-its-input plays-again"),
        ("c4", "never-flushes spins restarts clears one-refusal"),
    ];
    for (game, habits) in styles.into_iter().take(sized(2, styles.len())) {
        let (status, result) = conform(&folder, game, habits, "");
        assert_eq!((status, &result["skipped"]), (0, &json!(0)), "{game} {habits}: {result}");
        assert!(
            habits.contains("random") || result["runs"].as_u64() < Some(220),
            "{game} {habits}: {}",
            result["runs"]
        );
    }
}

const BUGS: [(&str, &str, &str); 31] = [
    ("ttt", "misses-rising-diagonals never-flushes spins", "a win on a rising diagonal"),
    ("ttt", "names-the-wrong-winner", "who has won"),
    ("ttt", "names-the-wrong-winner nameless", "who has won"),
    ("ttt", "names-the-wrong-winner random-start asks-names", "who has won"),
    ("ttt", "always-the-first numbers", "who has won"),
    ("ttt", "checks-the-draw-first plays-again", "a win on the last free cell"),
    ("ttt", "checks-the-draw-first silent-draw", "a win on the last free cell"),
    ("ttt", "never-draws", "a draw"),
    ("ttt", "draws-a-move-early", "a draw that is called too early"),
    ("ttt", "takes-its-own-cell", "a move on a taken cell"),
    ("ttt", "overwrites-the-second-side", "a move on a taken cell"),
    ("c4", "overlooks-the-last-column", "a draw that is called too early"),
    ("c4", "lacks-the-top-row", "a legal move"),
    ("c4", "counts-one-way", "a win"),
    ("ttt", "checks-only-the-index two-prompts", "a move off the board"),
    ("ttt", "refusal-passes-the-turn", "whose turn follows a refusal"),
    ("ttt", "refusal-counts-as-a-move", "a refusal in a game that fills the board"),
    ("ttt", "third-refusal-passes-the-turn", "several refusals in a row"),
    ("ttt", "notices-wins-late never-flushes spins", "a win"),
    ("ttt", "never-stops", "a move after the end"),
    ("ttt", "only-bot-1-wins", "a win"),
    ("ttt", "flat-index-wraps", "a near miss"),
    ("c4", "misses-one-diagonal", "a win on a falling diagonal"),
    ("c4", "wants-exactly-four", "a win with a longer line"),
    ("c4", "diagonals-cancel", "a win with two lines at once"),
    ("c4", "three-are-enough", "a near miss"),
    ("c4", "skips-gaps", "a near miss"),
    ("c4", "takes-negative-columns never-flushes", "a move off the board"),
    ("c4", "crashes-beyond-the-edge", "a move off the board"),
    ("c4", "overwrites-a-full-column", "a move into a full column"),
    ("c4", "aborts-in-the-corner", "a legal move"),
];

#[test]
fn each_planted_bug_is_named_and_can_be_run_again() {
    let (folder, mut wrong) = (arena(), Vec::new());
    for (place, (game, habits, name)) in BUGS.into_iter().enumerate().step_by(sized(15, 1)) {
        let (status, result) = conform(&folder, game, habits, &format!("--games 0 --save-failures {place}"));
        if status != 1 || !matches!(failures(&result)[..], [only] if only.starts_with(name)) {
            wrong.push(format!("{game} {habits}: {status}, {:?}, {}", failures(&result), result["unknown"]));
            continue;
        }
        if place % 3 != 0 {
            continue;
        }
        folder.call(&format!("test {place} --program {}", program(game, habits))).with_status(1);
        let mended = habits.split_once(' ').map_or("", |(_, style)| style);
        folder.call(&format!("test {place} --program {}", program(game, mended))).clean();
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_bug_is_shown_with_its_keys_the_board_and_the_last_lines() {
    let (folder, habits) = (arena(), "asks-names misses-rising-diagonals refusal-passes-the-turn");
    let call = format!("conform ttt {} --save-failures found", program("ttt", habits));
    insta::assert_snapshot!(folder.call(&call).with_status(1).stdout);
    assert_eq!(folder.read("found/a-win-on-a-rising-diagonal.keys").lines().count(), 7);
}

#[test]
fn what_cannot_be_learnt_is_said_and_can_be_given() {
    let folder = arena();
    let cases = [
        ("names-nobody", "it prints the same for a win of either side"),
        ("mocks-the-loser", "name the side that has lost"),
        (
            "never-says-it silent-draw names-nobody misses-rows misses-columns misses-rising-diagonals",
            "could not be learnt",
        ),
        ("random-start nameless", ""),
    ];
    for (habits, cause) in cases.into_iter().take(sized(1, cases.len())) {
        let (status, result) = conform(&folder, "ttt", habits, "--games 0");
        assert_eq!((status, failures(&result)), (2, vec![]), "{habits}");
        assert_contains(result["unknown"]["cause"].as_str().unwrap(), cause);
        assert_ne!(result["unknown"]["output"], json!([]));
    }
    let words = "--games 0 --words 'first=time, O' --words 'second=time, X'";
    assert_eq!(conform(&folder, "ttt", "mocks-the-loser", words).0, 0);
    let text = folder.call("conform ttt 'bots/good console tictactoe' --console {cell0}").with_status(2).stdout;
    assert_contains(&text, "The plain games all end rightly with {cell1}.");
    let text =
        folder.call("conform ttt 'bots/good console tictactoe asks-names' --console {cell1}").with_status(2).stdout;
    assert_contains(&text, "--words");
    assert_contains(&text, "| First name:");
}

#[test]
fn a_script_passes_only_if_its_result_was_seen() {
    let folder = arena()
        .with("empty.moves", "new ttt\nstatus")
        .with("win.moves", "new ttt\nmove 0\nmove 3\nmove 1\nmove 4\nmove 2");
    let test = |script: &str, habits: &str| folder.call(&format!("test {script} --program {}", program("ttt", habits)));
    assert_contains(&test("empty.moves", "").with_status(1).stdout, "checks nothing");
    assert_contains(&test("win.moves", "names-nobody").with_status(1).stdout, "the same for a win of either side");
    test("win.moves", "").clean();
}

#[test]
fn a_console_game_without_the_flag_is_pointed_to_it() {
    let text = arena().call("conform ttt 'bots/good console tictactoe' --games 0").with_status(1).stdout;
    assert_contains(
        &text,
        "does not seem to speak inarow's protocol; if it is a game for people, say how a move is typed",
    );
}

#[test]
fn play_between_two_people_passes() {
    let games = [("ttt", "", "{cell1}"), ("c4", "--colour yellow", "{column1}")];
    for (game, flags, template) in games.into_iter().take(sized(1, 2)) {
        let play = format!("'\"{BINARY}\" play {game} --mode two {flags}' --answers 'Ann\\nBob' --console {template}");
        let text = arena().call(&format!("conform {game} {play} --timeout-ms 100000")).with_status(0).stdout;
        assert_contains(&text, "the first player wins   Ann wins!");
    }
}

#[test]
fn a_wrong_template_names_its_cause() {
    for (flags, cause) in [
        ("c4 --console {col}", "`{col}` is not understood"),
        ("c4 --console {row0}", "it needs a column"),
        ("ttt --console {column0}", "or a row and a column"),
        ("gomoku --console {cellA}", "the board needs more than 24"),
        ("ttt --console {cell1} --words wins", "write first="),
        ("ttt --console {cell1} --save suite", "cannot be used with"),
        ("ttt --answers Ann", "--console"),
    ] {
        assert_contains(&arena().call(&format!("conform {flags} bots/good")).with_status(2).stderr, cause);
    }
}
