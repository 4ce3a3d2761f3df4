//! A file of positions has one reading, or is refused.

use serde_json::Value;

use crate::support::arena::{arena, with_files};
use crate::support::live::Live;
use crate::support::{Ran, assert_contains, inarow, replies};

fn solve(flags: &str, input: &str) -> Ran {
    arena().call_with(&format!("solve {flags}"), input)
}

fn scores(stdout: &str) -> Vec<i32> {
    stdout.lines().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

/// The board of each entry, or `!` for an error.
fn boards(rules: &str, input: &str) -> Vec<String> {
    let ran = solve(&format!("--json --weak --rules '{rules}'"), input);
    assert_ne!(ran.status, 2, "{input}\n{}", ran.stderr);
    let board = |row: &str| row.parse::<Value>().unwrap()["board"].as_str().unwrap_or("!").to_owned();
    ran.stdout.lines().map(board).collect()
}

#[track_caller]
fn refusal(flags: &str, input: &str) -> String {
    let ran = solve(flags, input).with_status(2);
    assert_eq!(ran.stdout, "");
    ran.stderr
}

#[test]
fn users_files_get_their_scores() {
    let folder = with_files();
    for (call, expected) in [
        ("two-moves.txt --notation moves", &[1, 2, 2][..]),
        ("short-lines-last.txt", &[2, 18, 1, -1]),
        ("id-first.csv --rules ttt", &[0, 0, 0]),
        ("numpy-print.txt", &[2]),
        ("minus-one.txt --rules ttt", &[-2, 0]),
        ("link.txt", &[-2]),
        ("digits-from-0.txt", &[1, 0]),
        ("digits-from-0.txt --notation digits0", &[0, -2]),
    ] {
        assert_eq!(scores(&folder.call(&format!("solve files/positions/{call}")).clean()), expected, "{call}");
    }
    for zero in ["3340", "0", "03"] {
        assert_contains(&solve("", zero).with_status(1).stderr, "`digits0` counts from 0");
    }
}

#[test]
fn two_readings_are_both_named_and_neither_is_guessed() {
    let message = with_files().call("solve files/positions/two-moves.txt").with_status(2).stderr;
    assert_contains(
        &message,
        "line 1, `3 3`, can be read as `moves` and as `digits`; say which is meant with --notation",
    );
    assert_contains(&refusal("--rules gomoku", "1,2 3,4\n"), "as `xy` and as `offsets`");
    assert_contains(&refusal("--rules ttt", "0 1 2\n1 2 0\n1 0 2\n"), "`board`");
    let folder = arena().with("openings", "7,8\n9,6\n");
    assert_contains(
        &folder.call("match gomoku easy easy --openings openings").with_status(2).stderr,
        "`moves` and as `xy`",
    );
}

#[test]
fn a_later_line_tells_the_notation_however_late_it_comes() {
    for count in [1, 300] {
        let text = "3 3\n".repeat(count);
        assert_eq!(scores(&solve("", &format!("{text}3 3 4\n")).clean()), [vec![1; count], vec![2]].concat());
        assert_eq!(scores(&solve("", &format!("{text}4 -1\n")).clean()), [vec![0; count], vec![-1]].concat());
    }
    assert_contains(&refusal("", &"3 3\n".repeat(300_000)), "can be read as");
}

#[test]
fn a_stray_line_is_an_error_and_never_a_vote() {
    let ran = with_files().call("solve files/positions/one-stray-line.txt").with_status(1);
    assert_eq!(scores(&ran.stdout), [1, 0, 0]);
    assert_contains(&ran.stderr, "one-stray-line.txt:4: `44` is not in the notation `cells`");
    for count in [1, 201] {
        let ran = solve("", &("3 3 4\n".repeat(count) + "44\n44\n")).with_status(1);
        assert_eq!((scores(&ran.stdout), ran.stderr.lines().count()), (vec![2; count], 2));
    }
    refusal("", "3 3\n3 4\n44\n");
    let ran = solve("", "4453\n3 3\n").with_status(1);
    assert_contains(&ran.stderr, ":2: `3 3` may be a digit and its score, or two `moves`");
    assert_eq!(boards("gomoku", "112 0 113 1 114 2 115 30\n7,8 9,6\n")[1], "!");
}

#[test]
fn timing_changes_nothing() {
    for lines in [["3 0 4", "3"], ["4", "4453"], ["-", "3 3 4"], ["d1", "d1 d2"]] {
        let (mut solver, at_once) = (Live::start(&["solve", "--json"]), inarow(&["solve", "--json"], lines.join("\n")));
        for (line, row) in lines.into_iter().zip(at_once.clean().lines()) {
            solver.send(format!("{line}\n"));
            assert_eq!(solver.line(), row);
        }
    }
}

#[test]
fn joined_files_keep_one_notation_and_one_game() {
    let ran = solve("", "# notation: moves\n3\n# notation: digits\n3\n").with_status(2);
    assert_eq!(ran.stdout, "3 -1\n");
    assert_contains(&ran.stderr, "a file has one notation");
    assert_contains(&solve("", "4\n# rules: c4 columns=8\n4\n").with_status(2).stderr, "columns=8");
    assert_contains(&refusal("", "# rules: c4 colums=8\n4\n"), "`colums` is not a key");
    assert_eq!(solve("", "# rules: none to speak of\n4\n# notation: digits\n4\n").clean(), "4 -1\n4 -1\n");
}

#[test]
fn a_header_says_which_columns_are_the_cells() {
    let (cells, board) = ("1,0,0,0,2,0,0,0,1", "1../.2./..1");
    let names = |name: fn(usize) -> String| Vec::from_iter((0..9).map(name)).join(",");
    let numbered = names(|place| format!("c{place}"));
    for table in [
        format!(",{}\n0,{cells}", names(|place| place.to_string())),
        format!("{}\n{cells}", names(|place| place.to_string())),
        format!("Unnamed: 0,weight,{numbered},winner\n1,0,{cells},1"),
        format!("id,{numbered}\n#N/A,{cells}\n# 2,{cells}"),
        format!("#,{numbered}\n1,{cells}"),
        format!("name,{numbered}\n\"Lee, A #2\",{cells}  # a remark"),
        format!(",{numbered},note\n,{cells},").replace(',', "\t"),
        format!("id,{numbered}\n0,{cells}").replace(',', ";"),
        format!("id,{numbered}\n0,{cells}").replace(',', " "),
        "TL,TM,TR,ML,MM,MR,BL,BM,BR,class\nx,b,b,b,o,b,b,b,x,positive".to_owned(),
        "c1,c0,c2,c3,c4,c5,c6,c7,c8\n0,1,0,0,2,0,0,0,1".to_owned(),
        format!("score,board\n0,{board}"),
        format!("id,board\n0,\"[{cells}]\""),
        "moves,score\n0 4 8,0".to_owned(),
        "position\n159".to_owned(),
    ] {
        assert_eq!(boards("ttt", &table), [board], "{table}");
    }
    let joined = format!("id,{numbered}\n0,{cells}\n{numbered},id\n{cells},0");
    assert_eq!(boards("ttt", &joined), [board; 2]);
    assert_eq!(boards("ttt", &format!("My boards\nid,{numbered}\n0,{cells}")), ["!", board]);
    assert_eq!(boards("ttt", &format!("id,{numbered}\n0,{cells}\n{cells}\n0,0,{cells}")), [board, "!", "!"]);
    assert_eq!(boards("ttt", &format!("{numbered}\n#N/A,{}\n{cells}", &cells[2..])), ["!", board]);
    let by_columns = "a1,a2,b1,b2,c1,c2,class\n1,0,2,0,0,0,win";
    assert_eq!(boards("c4 columns=3 rows=2 connect=3", by_columns), [".../12."]);
}

#[test]
fn columns_that_nothing_tells_apart_are_refused() {
    let message = refusal("--rules ttt", "V1,V2,V3,V4,V5,V6,V7,V8,V9,V10\n0,1,0,0,0,2,0,0,0,0\n");
    assert_contains(&message, "which columns are the 9 cells: `V1`, `V2`,");
    assert_contains(&refusal("", "game,score\n4,1\n"), "`game`, `score`");
    assert_contains(&refusal("--rules ttt", "0,1,0,0,0,2,0,0,0,0\n"), "as `board` and as an index and then the cells");
    assert_eq!(boards("ttt", "7,1,0,0,0,2,0,0,0,0\n#N/A,1,0,0,0,2,0,0,0,0\n"), ["!", "!"]);
    assert_eq!(boards("ttt", "0,1,0,0,0,2,0,0,0,0\n1,2,0,0,0,0,0,0,0,0\n"), [".1./..2/...", "12./.../..."]);
}

#[test]
fn a_board_may_take_several_lines() {
    let board = "1../.2./..1";
    let pretty =
        serde_json::to_string_pretty(&serde_json::json!({"board": [[1, 0, 0], [0, 2, 0], [0, 0, 1]]})).unwrap();
    for text in [
        "[[1 0 0]\n [0 2 0]\n [0 0 1]]",
        "[[ 1.  0.  0.]\n [ 0. -1.  0.]\n [ 0.  0.  1.]]",
        "array([[1, 0, 0],\n       [0, 2, 0],\n       [0, 0, 1]], dtype=int8)",
        "tensor([[ 1,  0,  0],\n        [ 0, -1,  0],\n        [ 0,  0,  1]],\n       dtype=torch.int8)",
        "[\n  [1, 0, 0],  # the top\n  [0, 2, 0],\n  [0, 0, 1],\n]",
        "[['X', ' ', ' '],\n [' ', 'O', ' '],\n [' ', ' ', 'X']]",
        "[1 0 0 0 2\n 0 0 0 1]",
        "1 0 0\n0 2 0\n0 0 1",
        "1,0,0\n0,-1,0\n0,0,1",
        "x..\n.o.\n..x",
        "100\n020\n001",
        "|X| | | \n+-+-+-+\n| |O| | \n+-+-+-+\n| | |X| \n+-+-+-+",
        &pretty,
    ] {
        for gap in ["\n", "\n\n"] {
            assert_eq!(boards("ttt", &[text; 2].join(gap)), [board; 2], "{text}");
        }
    }
    let drawing = replies("new c4\nposition 3 3 4 2").split_once("created.\n").unwrap().1.to_owned();
    assert_eq!(solve("", &drawing).clean(), "......./......./......./......./...2.../..211.. -2\n");
}

#[test]
fn a_board_of_another_shape_is_one_error() {
    for (text, cause) in [
        ("[[1 0]\n [0 2]\n [0 0]]", "3 lists of 2 cells, and this game has 3 of 3"),
        ("[[1 0 2]\n [0 7 0]\n [0 1 2]]", "cell 5, `7`"),
        ("[[1 0 2]\n [0 1 2]", "so it is not one board"),
        ("[[[1 0 0]\n  [0 0 0]\n  [0 0 0]]\n\n [[0 0 0]\n  [0 0 0]\n  [0 0 0]]]", "so it is not one board"),
        ("[[1, 2, 0], [1, -1, 0], [0, 0, 0]]", "both 2 and -1"),
        ("0 0 0\n1 0 2", "the board has 2 rows, and this game has 3"),
        ("| | | |\n| | | |\n| | | |\n|X| | |", "the board has 4 rows"),
    ] {
        let ran = solve("--rules ttt", text).with_status(1);
        assert_eq!((ran.stdout.as_str(), ran.stderr.lines().count()), ("", 1), "{text}");
        assert_contains(&ran.stderr, cause);
    }
}
