//! The ways to write a position: in the protocol, in `solve`, as openings, and from `positions`.

use std::collections::HashSet;

use insta::assert_snapshot;
use serde_json::{Value, json};

use crate::support::arena::{arena, numbers, with_files};
use crate::support::sample::sized;
use crate::support::{assert_contains, inarow, last_line, transcript};

const GOMOKU: &str = "ttt --columns 15 --rows 15 --connect 5";

#[test]
fn the_protocol_takes_other_notations() {
    for position in
        ["digits=4453", "digits0=3342", "cells=d1d2e1c1", "CELLS = D1 D2 E1 C1", "[3, 3, 4, 2]", "xy=3,5 3,4 4,5 2,5"]
    {
        assert_eq!(last_line(&format!("new connect_four\nposition {position}\nhistory")), "3 3 4 2");
    }
    assert_eq!(last_line("new tic_tac_toe\nplace [1, 2]\nplace[0,0]\nhistory"), "7 0");
    let refusals =
        transcript("new c4\nposition 4453\nposition 3340\nposition digits=440\nposition digits=48\nposition cells=d2");
    assert_snapshot!(refusals[refusals.find("> position").unwrap()..]);
}

#[test]
fn openings_come_in_any_notation() {
    let folder = with_files();
    let openings = |game: &str, flags: &str| {
        let _ = std::fs::remove_file(folder.path("record"));
        let ran = folder
            .call(&format!("match {game} random random --games 4 --out record --openings files/positions/{flags}"));
        let given = |game: &Value| numbers(&game["moves"])[..game["opening"].as_u64().unwrap() as usize].to_vec();
        (Vec::from_iter(folder.games("record").iter().step_by(2).map(given)), ran.with_status(0).stderr)
    };
    assert_eq!(openings("c4", "digits.txt"), (vec![vec![3, 3, 4, 2], vec![2, 3, 3]], String::new()));
    for file in ["cells.txt", "offsets.txt"] {
        assert_eq!(openings(GOMOKU, file), (vec![vec![112, 128, 126]; 2], String::new()));
    }
    assert_eq!(openings(GOMOKU, "pairs.txt"), (vec![vec![127, 99, 155]; 2], String::new()));
    assert_eq!(openings(GOMOKU, "pairs.txt --notation moves").0[0], [7, 8, 9, 6, 5, 10]);
    for flags in ["bare-commas.txt", "bare-commas.txt --notation offsets"] {
        assert_eq!(openings(GOMOKU, flags), (vec![vec![125, 110, 160]; 2], String::new()));
    }
    assert_eq!(openings("c4", "board.txt").0[0].len(), 4);
}

#[test]
fn a_board_is_solved_however_it_is_written() {
    let rows = "......./......./......./......./...2.../..211..";
    let cells = Vec::from_iter(rows.replace('/', "").replace('.', "0").chars().map(String::from));
    let by_columns = Vec::from_iter(
        (0..42).map(|place| ["b", "x", "o"][cells[(5 - place % 6) * 7 + place / 6].parse::<usize>().unwrap()]),
    );
    let header = Vec::from_iter((0..42).map(|place| format!("pos_{place}"))).join(",");
    for input in [
        rows.to_owned(),
        format!(r#"{{"board": [{}], "score": 9}}"#, cells.join(", ")),
        format!("{header},winner\n{},1", cells.join(",")),
        format!("\"{}\"", cells.join("\";\"")),
        format!("{},win", by_columns.join(",")),
        "d1 d2 e1 c1".to_owned(),
        "3 3 4 2".to_owned(),
    ] {
        let row: Value = serde_json::from_str(&inarow(&["solve", "--json"], &input).clean()).unwrap();
        assert_eq!((&row["board"], &row["score"], &row["turn"]), (&json!(rows), &json!(-2), &json!(1)), "{input}");
    }
    assert_eq!(with_files().call("solve files/positions/board.txt").clean(), format!("{rows} -2\n"));
}

#[test]
fn solve_gives_a_row_for_each_position() {
    let input = "4453\n=1+1\n\n444444 # full\n1212121\n";
    let run = |flags: &[&str]| {
        let ran = inarow(&[&["solve"], flags].concat(), input).with_status(1);
        assert_eq!(ran.stderr.lines().count(), 2);
        ran.stdout
    };
    assert_snapshot!(
        [run(&["--analyze"]), run(&["--analyze", "--weak", "--csv"]), run(&["--json"]), run(&["--json", "--analyze"])]
            .join("\n")
    );
    assert_eq!(
        inarow(&["solve", "--rules", "ttt", "--analyze"], "4 0 8\n").clean(),
        "4 0 8 -1000 -2 0 -2 -1000 -2 0 -2 -1000\n"
    );
    let slow = inarow(&["solve", "--rules", "c4 columns=9 rows=9", "--ms", "20"], "-\n");
    assert_eq!(slow.with_status(1).stderr, "<stdin>:1: there is no proof after 20 ms\n");
}

#[test]
fn positions_are_distinct_unfinished_and_the_same_on_any_threads() {
    let folder = arena();
    let count = sized(200, 3000);
    let positions = |flags: &str| folder.call(&format!("positions c4 --count {count} --plies 14-30 {flags}")).clean();
    let printed = positions("--threads 1");
    assert_eq!(positions("--threads 3"), printed);
    assert_ne!(positions("--seed 1"), printed);
    assert!(
        printed.starts_with("# notation: digits\n")
            && printed.lines().skip(1).all(|line| (14..=30).contains(&line.len()))
    );
    let solved = inarow(&["solve", "--weak", "--csv"], printed).clean();
    assert_eq!(HashSet::<_>::from_iter(solved.lines().skip(1).map(|row| row.split(',').nth(2))).len(), count);

    let all = folder.call("positions ttt --count 9999").with_status(0);
    assert_contains(&all.stderr, "there are only 4520 positions");
    assert_eq!(inarow(&["solve"], all.stdout).clean().lines().count(), 4520);
    assert_eq!(folder.call("positions c4 --count 50 --plies 41").clean().lines().count(), 51);
}

#[test]
fn every_notation_that_positions_writes_reads_back() {
    let boards = |notation: &str| {
        let lines =
            arena().call(&format!("positions c4 --columns 5 --rows 4 --count 40 --notation {notation}")).clean();
        Vec::from_iter(
            arena()
                .call_with("solve --json", lines)
                .clean()
                .lines()
                .map(|row| serde_json::from_str::<Value>(row).unwrap()["board"].clone()),
        )
    };
    let plain = boards("moves");
    assert_eq!(plain.len(), 40);
    ["digits", "digits0", "cells", "xy", "offsets", "board", "columns"]
        .into_iter()
        .for_each(|notation| assert_eq!(boards(notation), plain));
}

#[test]
fn a_bad_first_line_of_moves_is_not_taken_for_a_header_row() {
    let ran = inarow(&["solve", "--rules", "ttt"], "3 4 5 6 7 8 8 8 8\n0 4\n").with_status(1);
    assert_contains(&ran.stderr, "<stdin>:1: move ");
    assert_eq!(ran.stdout, "0 4 0\n");
}

#[test]
#[ignore = "long; .ci/run runs it"]
fn training_positions_hold_none_of_the_default_exam() {
    let folder = arena();
    // One more than are stored, so that they are drawn.
    let drawn = folder.call("positions c4 --exam --count 501").clean();
    let exam = &drawn[..=drawn.trim_end().rfind('\n').unwrap()];
    assert_eq!(folder.call("positions c4 --exam --count 500").clean(), exam);
    assert_eq!(
        exam,
        include_str!("../../src/tools/judge/exam/default_exam.txt"),
        "write that file again from this output"
    );
    folder.write("exam", exam);
    let solved = folder.call("solve --weak --json exam").clean();
    let boards = |call: &str| Vec::from_iter(folder.call(call).clean().lines().skip(2).map(str::to_owned));
    let board_of = |row: &str| row.parse::<Value>().unwrap()["board"].as_str().unwrap().to_owned();
    for (game, exam) in [
        ("c4 --plies 0-10", solved.lines().map(board_of).collect()),
        ("ttt", boards("positions ttt --exam --count 500 --notation board")),
        ("c4 --columns 5 --rows 4", boards("positions c4 --columns 5 --rows 4 --exam --count 300 --notation board")),
    ] {
        let training = HashSet::<String>::from_iter(boards(&format!("positions {game} --count 2000 --notation board")));
        assert!(training.len() >= 1999 && exam.len() >= 300);
        for board in exam {
            let mirrored = Vec::from_iter(board.split('/').map(|row| String::from_iter(row.chars().rev()))).join("/");
            assert!(!training.contains(&board) && !training.contains(&mirrored), "{board}");
        }
    }
    assert_contains(&folder.call("positions ttt --count 4519").with_status(0).stderr, "that `grade` does not ask");
}
