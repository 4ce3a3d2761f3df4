//! `inarow conform`, on a referee with planted bugs.

use std::collections::HashSet;

use inarow::game::{Game, Kind, Rules};
use serde_json::{Value, json};

use crate::support::arena::arena;
use crate::support::sample::sized;
use crate::support::{BINARY, Folder, assert_contains, replies};

/// The game and its flags, a bug, the length of the shortest script that shows it, and words of its name.
const BUGS: [(&str, &str, usize, &str); 55] = [
    ("c4", "misses-rows", 8, "a win in a row"),
    ("c4", "misses-columns", 8, "a win in a column"),
    ("c4", "misses-rising-diagonals", 11, "a win on a rising diagonal"),
    ("c4", "misses-falling-diagonals", 11, "a win on a falling diagonal"),
    ("c4", "misses-one-diagonal", 19, "a win on a falling diagonal"),
    ("c4", "misses-the-right-edge", 8, "a win in a row"),
    ("c4", "misses-the-top-row", 25, "a win in a row"),
    ("c4", "misses-the-top-of-a-column", 10, "a win in a column"),
    ("c4", "only-bot-1-wins", 9, "a win"),
    ("c4", "names-the-wrong-winner", 8, "a win"),
    ("c4", "counts-one-way", 8, "a win in a row"),
    ("c4", "wants-exactly-four", 10, "a win with a longer line"),
    ("c4", "checks-the-draw-first", 43, "a win on the last free cell"),
    ("c4", "never-draws", 43, "a draw"),
    ("c4", "draws-a-move-early", 42, "does not end the game"),
    ("c4", "draws-on-a-full-column", 7, "does not end the game"),
    ("c4", "three-are-enough", 6, ""),
    ("c4", "skips-gaps", 8, ""),
    ("c4", "counts-both-colours", 5, ""),
    ("c4", "negative-index-wraps", 8, "wraps round an edge"),
    ("c4", "flat-index-wraps", 8, "wraps round an edge"),
    ("c4", "takes-negative-columns", 2, "a move off the board"),
    ("c4", "crashes-beyond-the-edge", 2, "a move off the board"),
    ("c4", "reads-one-digit", 2, "a move off the board"),
    ("c4", "spells-boundaries", 2, "a move off the board"),
    ("c4", "counts-from-one", 2, "the first move"),
    ("c4", "refusal-passes-the-turn", 3, "after a refusal"),
    ("c4", "refusal-counts-as-a-move", 43, "after a refusal"),
    ("c4", "a-full-column-counts-as-a-move", 43, "after a refusal"),
    ("c4", "third-refusal-passes-the-turn", 5, "after a refusal"),
    ("c4", "late-refusal-passes-the-turn", 42, "after a refusal"),
    ("c4", "diagonals-cancel", 17, "two lines at once"),
    ("c4", "refusal-shows-the-board", 2, "a move off the board"),
    ("c4", "overwrites-a-full-column", 8, "a full column"),
    ("c4", "calls-a-full-column-occupied", 8, "a full column"),
    ("c4", "plays-on-after-the-end", 9, "a move after the end"),
    ("c4", "checks-bounds-first", 9, "a move after the end"),
    ("c4", "exits-at-the-end", 9, "after"),
    ("c4", "new-keeps-the-turn", 4, "`new` in mid-game"),
    ("c4", "new-keeps-the-result", 10, "`new` after the end"),
    ("c4", "new-keeps-the-count", 44, "`new`"),
    ("c4", "status-never-changes", 9, "`status` after a win"),
    ("c4", "shows-upside-down", 3, "`show`"),
    ("c4", "aborts-in-the-corner", 7, ""),
    ("c4", "floods-after-a-draw", 43, "a draw"),
    ("c4", "trips-over-the-end", 1, "the end of the input"),
    ("c4 --commands undo,legal", "undo-keeps-the-turn", 4, "`undo`"),
    ("c4 --commands undo,legal", "undo-keeps-the-result", 10, "`undo`"),
    ("c4 --commands undo,legal", "lists-full-columns", 8, "`legal`"),
    ("ttt", "swaps-column-and-row", 2, "the first move"),
    ("ttt", "misses-rising-diagonals", 6, "a win on a rising diagonal"),
    ("ttt", "checks-the-draw-first", 10, "a win on the last free cell"),
    ("ttt", "takes-its-own-cell", 4, "a taken cell"),
    ("ttt", "checks-only-the-index", 2, "a move off the board"),
    ("ttt", "flat-index-wraps", 6, ""),
];

fn conform(folder: &Folder, flags: &str, bugs: &str, status: i32) -> Value {
    let ran = folder
        .call(&format!("conform {flags} 'bots/good referee {bugs}' --timeout-ms 100000 --json"))
        .with_status(status);
    serde_json::from_str::<Value>(&ran.stdout).unwrap()["programs"][0].take()
}

fn names(result: &Value) -> Vec<&str> {
    result["failures"].as_array().unwrap().iter().map(|failure| failure["name"].as_str().unwrap()).collect()
}

#[test]
fn each_planted_bug_is_reported_once_with_a_short_script() {
    let (folder, mut wrong) = (arena(), Vec::new());
    let bugs = Vec::from_iter(BUGS.into_iter().step_by(sized(17, 1)));
    for (place, &(flags, bug, shortest, words)) in bugs.iter().enumerate() {
        let result = conform(&folder, &format!("{flags} --save-failures {place}"), bug, 1);
        let length = result["failures"][0]["script"].as_array().unwrap().len();
        if !matches!(names(&result)[..], [name] if name.contains(words)) || !(shortest..=shortest + 3).contains(&length)
        {
            wrong.push(format!("{flags} {bug}: {:?}, {length} commands", names(&result)));
        }
        folder.call(&format!("test {place} --timeout-ms 100000 --program 'bots/good referee {bug}'")).with_status(1);
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    folder
        .call(&format!(
            "test {} --program 'bots/good referee'",
            Vec::from_iter((0..bugs.len()).map(|place| place.to_string())).join(" ")
        ))
        .clean();
}

#[test]
fn a_right_referee_passes_on_any_board_with_few_starts() {
    let folder = arena();
    let result = conform(&folder, "c4", "counts-starts", 0);
    assert_eq!(result["runs"], folder.read("started").lines().count());
    assert!(result["runs"].as_u64() < Some(50) && result["failed"] == 0 && result["skipped"] == 0, "{result}");
    folder.assert_none_left_running();
    let boards = [
        "ttt",
        "c4 --columns 5 --rows 4 --connect 3",
        "ttt --columns 5 --rows 4 --connect 4",
        "c4 --rows 1 --connect 2",
        "ttt --columns 1 --rows 2 --connect 2",
        "c4 --columns 1",
    ];
    for board in boards {
        conform(&folder, &format!("{board} --commands undo,legal"), "", 0);
        for compare in ["all", "status"] {
            let all = "undo,legal,turn,history,board,position,move,place";
            folder
                .call(&format!(
                    "conform {board} '\"{BINARY}\"' --commands {all} --compare {compare} --games 10 --timeout-ms 100000"
                ))
                .with_status(0);
        }
    }
}

#[test]
fn different_bugs_are_told_apart_and_shown_side_by_side() {
    let call = "conform c4 'mine=bots/good referee checks-the-draw-first misses-rising-diagonals takes-negative-columns' --timeout-ms 100000";
    insta::assert_snapshot!(arena().call(call).with_status(1).stdout);
    let result = conform(&arena(), "c4", "misses-rows checks-the-draw-first wants-exactly-four", 1);
    assert_eq!(names(&result), ["a win in a row", "a win with a longer line", "a win on the last free cell"]);
}

#[test]
fn only_statuses_and_refusals_count_if_asked() {
    let folder = arena();
    assert_eq!(names(&conform(&folder, "c4", "draws-its-own-way", 1)), ["the start of a game"]);
    for game in ["c4", "ttt"] {
        conform(
            &folder,
            &format!("{game} --compare status"),
            "draws-its-own-way shows-upside-down refusal-shows-the-board",
            0,
        );
    }
    let bugs = [
        "misses-rising-diagonals",
        "three-are-enough",
        "checks-the-draw-first",
        "names-the-wrong-winner",
        "new-keeps-the-turn",
        "plays-on-after-the-end",
        "takes-negative-columns",
        "flat-index-wraps",
    ];
    for (bug, style) in bugs.into_iter().take(sized(1, 8)).flat_map(|bug| [(bug, "draws-its-own-way"), (bug, "plain")])
    {
        let result = conform(
            &folder,
            &format!("c4 --compare status --save-failures {bug}-{style}"),
            &format!("{bug} {style}"),
            1,
        );
        assert_eq!(names(&result).len(), 1, "{bug} {style}: {:?}", names(&result));
        folder.call(&format!("test {bug}-{style} --program 'bots/good referee {bug} {style}'")).with_status(1);
        folder.call(&format!("test {bug}-{style} --program 'bots/good referee {style}'")).clean();
    }
}

#[test]
fn a_saved_suite_can_be_compared_by_its_statuses() {
    let folder = arena();
    folder.call("conform ttt --compare status --games 5 --save suite").with_status(0);
    assert!(!folder.read("suite/01-the-first-moves.moves").contains("show"));
    let test = |bugs: &str, status: i32| {
        let program = format!("'bots/good referee {bugs}' --timeout-ms 100000");
        folder.call(&format!("test suite --compare status --program {program}")).with_status(status).stdout
    };
    test("draws-its-own-way", 0);
    test("refusal-shows-the-board", 0);
    assert_contains(&test("draws-its-own-way never-draws", 1), "should have `DRAW`, and has `IN_PROGRESS`");
    assert_contains(&test("spells-boundaries", 1), "| Cell is out of boundaries!");
    let result = conform(&folder, "ttt --compare status", "spells-boundaries", 1);
    assert!(result["failures"][0]["ignored"].as_array().unwrap().contains(&json!("Cell is out of boundaries!")));
    folder.call("test suite --compare status --update --program 'bots/good referee'").with_status(2);
    folder.call("test suite --compare status").with_status(2);
}

#[test]
fn one_bug_fails_one_check_and_leaves_the_others_their_results() {
    let folder = arena();
    let cases = [
        ("draws-its-own-way", "the first moves", &["`show` and `status`"][..]),
        ("names-the-wrong-winner", "who has won", &[]),
        ("misses-rows", "a win in a row", &[]),
        ("new-keeps-the-turn", "`new` in mid-game and after the end", &[]),
        ("status-never-changes", "`show` and `status`", &[]),
        ("takes-negative-columns", "a move off the board", &[]),
    ];
    for (bug, failed, not_tried) in cases.into_iter().take(sized(2, 6)) {
        let result = conform(&folder, "c4 --games 10", bug, 1);
        let with = |passed: Value| {
            let checks = result["checks"].as_array().unwrap().iter().filter(|check| check["passed"] == passed);
            Vec::from_iter(checks.map(|check| check["name"].as_str().unwrap()))
        };
        assert_eq!((with(json!(false)), &with(Value::Null)[..]), (vec![failed], not_tried), "{bug}");
    }
    let result = conform(&folder, "ttt --games 10", "draws-its-own-way never-draws", 1);
    assert_eq!((names(&result), &result["failed"]), (vec!["the start of a game", "a draw"], &json!(2)));
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn a_hang_is_shrunk_too_and_leaves_nothing_running() {
    let folder = arena();
    for (bug, name, length) in
        [("hangs-on-a-full-column", "a move into a full column", 8), ("waits-at-the-end", "the end of the input", 1)]
    {
        let call = format!("conform c4 'bots/good referee counts-starts {bug}' --timeout-ms 3000 --games 0 --json");
        let result = folder.call(&call).with_status(1).stdout.parse::<Value>().unwrap()["programs"][0].take();
        let failure = &result["failures"][0];
        assert_eq!((names(&result), failure["script"].as_array().unwrap().len()), (vec![name], length));
        assert_eq!(failure["fault"], "it hangs: it was still running after 3000 ms");
        folder.assert_none_left_running();
    }
}

/// The games of a saved script.
fn games(script: &str, kind: Kind) -> Vec<Game> {
    let number = |line: &str| match Vec::from_iter(line.split(' '))[..] {
        ["move", column] => column.parse().ok(),
        ["place", column, row] => Some(3 * row.parse::<usize>().unwrap() + column.parse::<usize>().unwrap()),
        _ => None,
    };
    script
        .split("new ")
        .skip(1)
        .map(|game| Game::from_moves(Rules::standard(kind), game.lines().filter_map(number)).unwrap())
        .collect()
}

#[test]
fn the_saved_suite_covers_the_rules_by_construction() {
    let folder = arena();
    folder.call("conform c4 --save c4").with_status(0);
    folder.call("conform ttt --save ttt").with_status(0);
    assert_contains(
        &folder.call("test --exact c4 ttt --timeout-ms 100000 --program 'bots/good referee'").clean(),
        " 0 failed",
    );
    let saved = |game: &str, words: &str| {
        let paths = std::fs::read_dir(folder.path(game)).unwrap().map(|entry| entry.unwrap().path());
        let paths = paths.filter(|path| {
            path.to_str().unwrap().ends_with(".moves") && path.file_name().unwrap().to_str().unwrap().contains(words)
        });
        String::from_iter(paths.map(|path| std::fs::read_to_string(path).unwrap()))
    };
    // 48 lines can end on any of their cells, and 21 only at the top.
    let wins = games(&["win-in-a", "diagonal"].map(|words| saved("c4", words)).concat(), Kind::ConnectFour);
    let win = |game: &Game| format!("{:?} {} {:?}", game.board().winning_cells(), game.status(), game.moves().last());
    assert!(wins.iter().all(|game| game.board().winning_cells().len() == 4));
    assert_eq!(HashSet::<String>::from_iter(wins.iter().map(win)).len(), 2 * (48 * 4 + 21));
    for (words, status) in [("a-draw", "DRAW"), ("last-free-cell", "BOT 2 WON")] {
        let games = games(&saved("c4", words), Kind::ConnectFour);
        assert!(games.iter().all(|game| game.moves().len() == 42 && game.status().to_string() == status));
        assert_eq!(HashSet::<usize>::from_iter(games.iter().map(|game| game.moves()[41])).len(), 7);
    }
    let starts = |game: Game| {
        (0..=game.moves().len())
            .map(move |length| Game::from_moves(game.rules(), game.moves()[..length].to_vec()).unwrap())
    };
    let positions = games(&saved("ttt", "every-position"), Kind::TicTacToe).into_iter().flat_map(starts);
    assert_eq!(HashSet::<String>::from_iter(positions.map(|game| game.board().to_string())).len(), 5478);
    for (game, verbs) in [("c4", ["move", "new", "show", "status"]), ("ttt", ["new", "place", "show", "status"])] {
        let script = saved(game, "");
        assert_eq!(
            HashSet::from_iter(script.lines().map(|line| line.split(' ').next().unwrap())),
            HashSet::from(verbs)
        );
        assert!(!replies(script).contains("Error: "));
    }
}

#[test]
fn saving_replaces_nothing() {
    let folder =
        arena().with("suite/02-show-and-status.moves", "new c4 # mine").with("found/a-win-in-a-row.moves", "mine");
    assert_contains(&folder.call("conform ttt --save suite").with_status(2).stderr, "it is not replaced");
    assert_eq!(std::fs::read_dir(folder.path("suite")).unwrap().count(), 1);
    for _ in 0..2 {
        conform(&folder, "ttt --save-failures found", "misses-rows", 1);
    }
    assert_eq!(
        (folder.read("found/a-win-in-a-row.moves"), std::fs::read_dir(folder.path("found")).unwrap().count()),
        ("mine".to_owned(), 3)
    );
}

#[test]
fn several_programs_get_a_row_each() {
    let folder = arena().with("empty/notes.txt", "");
    let call = "conform ttt 'ada=bots/good referee' 'bob=bots/good referee never-draws' empty/ --timeout-ms 100000";
    let rows = ["", "--csv --junit results.xml --save-failures found"]
        .map(|flags| folder.call(&format!("{call} {flags}")).with_status(1).stdout);
    insta::assert_snapshot!(rows.concat());
    assert_contains(&folder.read("results.xml"), r#"<failure message="a draw">"#);
    assert!(folder.path("found/bob/a-draw.golden").is_file());
    let report: Value = folder.call(&format!("{call} --json")).with_status(1).stdout.parse().unwrap();
    assert_eq!(report["programs"][1]["failures"][0]["expected"].as_array().unwrap().last(), Some(&json!("DRAW")));
}

#[test]
fn a_wrong_call_names_its_cause() {
    for (call, cause) in [
        ("c4 ./nothing", "nothing cannot start: there is no file"),
        ("c4 easy", "names a bot, and no referee"),
        ("c4 bots/good --commands solve", "possible values: undo"),
        ("c4 bots/good --columns 32 --rows 32", "up to 400 cells, or 144 in Connect Four"),
    ] {
        assert_contains(&arena().call(&format!("conform {call}")).with_status(2).stderr, cause);
    }
}
