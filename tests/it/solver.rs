//! `inarow solve`, `inarow bench` and `inarow book`.

use std::io::Write;

use assert_cmd::Command;
use insta::assert_snapshot;

use crate::support::live::Live;
use crate::support::{BINARY, Folder, assert_contains, finish, inarow, utf16};

#[test]
fn answers_come_in_the_order_of_the_input() {
    let input = "- # the empty board\n\n  4455 0\r\n444444333333 \t+1\n121212\n";
    let expected = inarow(&["solve", "--threads", "1"], input).clean();
    assert_snapshot!(expected);
    assert_eq!(inarow(&["solve", "-", "--threads", "3"], utf16(input, u16::to_le_bytes)).clean(), expected);
}

#[test]
fn bad_lines_are_named_and_the_rest_solved() {
    let input = "4485\n4 4 5\n44 55\n48\n1111111\n1212121\n12121212\n4x\n4455 win\n4455 18 nice\n4455\n";
    let ran = inarow(&["solve"], input).with_status(1);
    assert_eq!(ran.stdout, "4455 18\n");
    assert_snapshot!(ran.stderr);
}

#[test]
fn other_boards() {
    assert_eq!(inarow(&["solve", "--columns", "6", "--rows", "4"], "-").clean(), "- -1\n");
    assert_eq!(inarow(&["solve", "--columns", "9"], "989898").clean(), "989898 24\n");
    assert_eq!(inarow(&["solve", "--columns", "16", "--rows", "7"], "989898").clean(), "989898 53\n");
    for flags in [
        &["--columns", "33"][..],
        &["--rules", "chess"],
        &["--rows", "3", "--columns", "3"],
        &["--threads", "0"],
        &["--hash", "0"],
    ] {
        assert_eq!(inarow(&[&["solve"], flags].concat(), "1").with_status(2).stdout, "");
    }
}

#[test]
fn a_waiting_client_gets_each_score() {
    let mut solver = Live::start(&["solve"]);
    solver.send("4455\n");
    assert_eq!(solver.line(), "4455 18");
}

#[test]
fn bench_counts_wrong_answers() {
    let folder = Folder::new()
        .with("right", "4455 18")
        .with("wrong", "4455 18\n121212 3")
        .with("bare", "4455")
        .with("empty", "");
    assert_contains(&folder.inarow(&["bench", "right"]).clean(), " 0 wrong");
    let ran = folder.inarow(&["bench", "wrong", "right"]).with_status(1);
    assert_contains(ran.stdout.lines().next().unwrap(), " 1 wrong");
    assert_eq!(ran.stderr, "wrong:2: the score of 121212 is 18, not 3\n");
    assert_contains(&folder.inarow(&["bench", "bare"]).with_status(1).stderr, "bare:1: there is no score");
    assert_contains(&folder.inarow(&["bench", "empty"]).with_status(2).stderr, "empty holds no position");
}

/// A change that is meant to leave the search as it is must leave this count as it is.
#[test]
fn the_built_in_set_takes_the_same_nodes_with_any_instructions() {
    let mut counts = Vec::new();
    for cpu in ["portable", "avx2", "avx512"] {
        let ran = finish(Command::new(BINARY).arg("bench").env("INAROW_CPU", cpu), "").with_status(0);
        if ran.stdout.ends_with(&format!("{cpu})\n")) {
            counts.push(ran.clean().split(", ").find(|part| part.ends_with("nodes")).unwrap().to_owned());
        } else {
            assert_contains(&ran.stderr, "this processor has only portable");
            // Not `eprintln!`, which the test harness hides.
            writeln!(std::io::stderr(), "SKIPPED: the node count with {cpu}, which this processor lacks").unwrap();
        }
    }
    counts.dedup();
    assert_snapshot!(counts.join("\n"));
}

#[test]
fn a_misspelt_instruction_set_gets_a_warning() {
    let ran = finish(Command::new(BINARY).arg("solve").env("INAROW_CPU", "avx-2"), "-").with_status(0);
    assert_eq!(ran.stdout, "- 1\n");
    assert_contains(&ran.stderr, "warning: INAROW_CPU is `avx-2`, and this processor has only portable");
}

#[test]
fn the_book_generator_goes_on_where_it_stopped() {
    let folder = Folder::new().with("other", "not a book");
    let add = |file: &str, count: &str| folder.inarow(&["book", file, "--positions", count]).clean();
    add("twice", "2");
    assert_eq!(add("twice", "1").replace("twice", "once"), add("once", "3"));
    let [once, twice] = ["once", "twice"].map(|name| std::fs::read(folder.path(name)).unwrap());
    assert!(once == twice && once.starts_with(b"inarow book 2\n"));
    assert_contains(&folder.inarow(&["book", "other"]).with_status(2).stderr, "not an inarow opening book");
    assert_eq!(folder.read("other"), "not a book");
    for damaged in [&once[..once.len() - 1], &once[..22], &[&once[..], b"\0"].concat()] {
        folder.write("damaged", damaged);
        assert_contains(&folder.inarow(&["book", "damaged"]).with_status(2).stderr, "it is damaged");
    }
}
