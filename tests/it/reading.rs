//! A file of positions has one reading, or is refused.

use serde_json::{Value, json};

use crate::support::arena::{arena, with_files};
use crate::support::live::Live;
use crate::support::{Ran, assert_contains, inarow};

pub fn solve(flags: &str, input: &str) -> Ran {
    arena().call_with(&format!("solve {flags}"), input)
}

fn scores(stdout: &str) -> Vec<i32> {
    stdout.lines().map(|line| line.rsplit(' ').next().unwrap().parse().unwrap()).collect()
}

/// The board of each entry, or `!` for an error.
pub fn boards(rules: &str, input: &str) -> Vec<String> {
    let ran = solve(&format!("--json --weak --rules '{rules}'"), input);
    assert_ne!(ran.status, 2, "{input}\n{}", ran.stderr);
    let board = |row: &str| row.parse::<Value>().unwrap()["board"].as_str().unwrap_or("!").to_owned();
    ran.stdout.lines().map(board).collect()
}

#[track_caller]
pub fn refusal(flags: &str, input: &str) -> String {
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
}

#[test]
fn files_that_were_once_misread_get_their_scores() {
    let folder = with_files();
    for (call, expected) in [
        ("dashes.csv --rules ttt", &[0][..]),
        ("decimal-commas.csv --rules ttt", &[2]),
        ("note-says-board.csv", &[1, 2, 18]),
        ("hash-header.tsv", &[2]),
        ("empty-position.csv", &[1, -1]),
        ("semicolon-in-note.csv", &[2, 0]),
        ("title-row.csv", &[-2]),
        ("label-column.txt --rules ttt", &[0, 0]),
        ("from-zero.txt --notation digits0", &[13, 4, 4]),
        ("minus-one-is-free.csv --rules 'ttt first=1' --free -1", &[0, 0, 0, 2, 0]),
        ("column-labels.txt", &[13]),
        ("colours.txt", &[13]),
        ("pipes.txt --rules ttt", &[0]),
        ("row-strings.json --rules ttt", &[0]),
        ("printed-dict.txt", &[13]),
        ("bottom-first.json", &[13]),
    ] {
        assert_eq!(scores(&folder.call(&format!("solve files/positions/{call}")).clean()), expected, "{call}");
    }
    let call = |call: &str| folder.call(&format!("solve files/positions/{call}"));
    let dropped = call("dropped-rows.csv --rules ttt").with_status(1);
    assert_eq!((scores(&dropped.stdout), dropped.stderr.lines().count()), (vec![0, 0, 0], 1));
    assert_contains(&dropped.stderr, "dropped-rows.csv:4: cell 2, `na`");
    assert_eq!(folder.json("solve files/positions/by-columns.csv --rules ttt")["board"], "1../2../...");
    let first = folder.json("solve files/positions/first-ignored.txt --rules 'connect4 first=red' --analyze");
    assert_eq!((&first["scores"][5], &first["signs"]), (&json!(18), &json!(["red", "yellow"])));
    let turn = call("stated-turn.json --rules ttt --analyze").clean();
    assert!(turn.ends_with("} -2 -2 -1000 0 -1000 -1000 -1000 -2 -2\n"), "{turn}");
    for (file, flag) in [
        ("from-zero.txt", "as `digits0`; say which is meant with --notation"),
        ("minus-one-is-free.csv --rules ttt", "--free"),
    ] {
        let refused = call(file).with_status(2);
        assert_eq!(refused.stdout, "");
        assert_contains(&refused.stderr, flag);
    }
}

#[test]
fn a_line_against_an_unnamed_reading_refuses_the_file() {
    let upside_down = format!("0,0,0,1{}\n", ",0".repeat(38));
    for (flags, text, advice) in [
        ("", "3340\n", "as `digits0`"),
        ("", "4477\n3340\n4453\n", "as `digits0`"),
        ("", "3\n0\n", "as `moves`"),
        ("", "3\n3 3 4\n", "as `moves`"),
        ("", "4 4 5\n7 7 1\n", "as `moves1`"),
        ("--rules gomoku", "7,8 9,6\n15,3\n", "as `xy1`"),
        ("--rules gomoku --ms 1", "1,2 3,4\n-1,1\n14,14\n", "as `xy`"),
        ("", &format!("{upside_down}{}1,2\n", "0,".repeat(40)), "as `board`"),
        ("--rules ttt", "0,2,2,2,1,2,2,2,2\n", "with `2` as a free cell"),
        ("--rules ttt", "7,1,0,0,0,2,0,0,0,0\n", "as an index"),
        ("--rules ttt", "xo.......\no........\n", "as `o` began on line 2; say who began with first=x or first=o"),
        ("--rules ttt", "board,player\nxo.......,o\nx........,x\n", "such as who moved last"),
    ] {
        assert_contains(&refusal(flags, text), advice);
    }
    assert_eq!(scores(&solve("--notation moves1", "4 4 5\n7 7 1\n").clean()), scores(&solve("", "445\n771\n").clean()));
    assert_contains(&solve("", "0\n").with_status(1).stderr, "`digits0` counts from 0");
    assert_eq!(solve("", "0\n3\n").with_status(2).stdout, "");
}

#[test]
fn a_file_is_refused_before_any_answer_and_a_pipe_is_told_what_was_assumed() {
    let text = "4453\n".repeat(20_000) + "3340\n";
    let folder = arena().with("late", &text);
    assert_eq!(folder.call("solve late").with_status(2).stdout, "");
    #[cfg(unix)]
    assert_eq!(folder.shell("inarow solve <late").with_status(2).stdout, "");
    let piped = solve("", &text).with_status(2);
    assert_eq!(piped.stdout.lines().count(), 20_000);
    assert_contains(
        &piped.stderr,
        "the 20000 answers above assumed the notation `digits`, and may be wrong: line 20001",
    );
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
fn a_line_that_puts_no_answer_in_doubt_is_an_error_of_its_own() {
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
    for lines in [["3 0 4", "3"], ["4", "4453"], ["-", "3 3 4"], ["d1", "d1 d2"], ["1234567", "448"]] {
        let (mut solver, at_once) = (Live::start(&["solve", "--json"]), inarow(&["solve", "--json"], lines.join("\n")));
        for (line, row) in lines.into_iter().zip(at_once.stdout.lines()) {
            solver.send(format!("{line}\n"));
            assert_eq!(solver.line(), row);
        }
    }
}

#[test]
fn joined_files_keep_one_notation_and_one_game() {
    for above in ["# notation: moves\n3", "3 3 4"] {
        assert_contains(&refusal("", &format!("{above}\n# notation: digits\n3\n")), "a file has one notation");
    }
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
        "```csv\nDetails,Values\nid,position\n1,159\n```".to_owned(),
        "game_id,moves,winner\n7,159,1".to_owned(),
        format!("My boards, of today\n\nid,{numbered}\n0,{cells}"),
        format!("# {numbered}\n1.000e+00,0.0,0.0,0.0,-1.0e+00,0,0,0,1"),
        format!("  {numbered}\n0,{cells}").replace(',', "  "),
        "| id | board |\n|---|---|\n| 1 | X___O___X |".to_owned(),
        "id,board\n0,\"[[1 0 0]\n [0 2 0]\n [0 0 1]]\"".to_owned(),
        "id\tboard\n0\tX   O   X".to_owned(),
        format!("{numbered}\nx,,,,o,,,,x"),
    ] {
        assert_eq!(boards("ttt", &table), [board], "{table}");
    }
    assert_eq!(boards("ttt", &format!("id,{numbered}\n0,{cells}\n").repeat(2)), [board; 2]);
    let joined = format!("id,{numbered}\n0,{cells}\n{numbered},id\n{cells},0");
    assert_contains(&refusal("--rules ttt", &joined), "line 3 is a second header");
    assert_eq!(boards("ttt", &format!("id,{numbered}\n0,{cells}\n{cells}\n0,0,{cells}")), [board, "!", "!"]);
    assert_eq!(boards("ttt", &format!("{numbered}\n#N/A,{}\n{cells}", &cells[2..])), ["!", board]);
    assert_eq!(boards("ttt", &format!("{numbered}\n1,,,,,,,,\n{cells}")), ["!", board]);
    for names in ["TL,ML,BL,TM,MM,BM,TR,MR,BR", "x0y0,x0y1,x0y2,x1y0,x1y1,x1y2,x2y0,x2y1,x2y2"] {
        assert_eq!(boards("ttt", &format!("{names}\nx,o,b,b,b,b,b,b,b")), ["1../2../..."]);
    }
    let lettered = "a1,a2,a3,b1,b2,b3,c1,c2,c3\nx,o,b,b,b,b,b,b,b";
    assert_contains(&refusal("--rules ttt", lettered), "(`columns-down`); say which is meant with --notation");
    assert_eq!(boards("ttt", &format!("# notation: columns-down\n{lettered}")), ["1../2../..."]);
    let by_columns = "a1,a2,b1,b2,c1,c2,class\n1,0,2,0,0,0,win";
    assert_eq!(boards("c4 columns=3 rows=2 connect=3", by_columns), [".../12."]);
}

#[test]
fn columns_that_nothing_tells_apart_are_refused() {
    let message = refusal("--rules ttt", "V1,V2,V3,V4,V5,V6,V7,V8,V9,V10\n0,1,0,0,0,2,0,0,0,0\n");
    assert_contains(&message, "which columns are the 9 cells: `V1`, `V2`,");
    assert_contains(&refusal("", "game,score\n4,1\n"), "`game`, `score`");
    assert_contains(
        &refusal("--rules ttt", "0,1,0,0,0,2,0,0,0,0\n"),
        "as `board` and as an index or a label and then the cells",
    );
    assert_eq!(boards("ttt", "0,1,0,0,0,2,0,0,0,0\n1,2,0,0,0,0,0,0,0,0\n"), [".1./..2/...", "12./.../..."]);
}
