//! `inarow test --program`.

use crate::support::arena::arena;
use crate::support::{BINARY, assert_contains, replies};

const SCRIPT: &str = "# A row\r\nnew connect4\nmove 9  #? Cell is out of bounderies!\n\nmove 0\nmove 0\nmove 1\nmove 1\nmove 2\nmove 2\n\
    status  #? IN_PROGRESS\nmove 3\nstatus\n#? BOT 1 WON\nquit\nnonsense\n";

#[test]
fn a_program_gets_no_comment_and_no_quit() {
    let folder = arena().with("a.moves", SCRIPT).with("a.golden", replies(SCRIPT));
    folder.call("test a.moves --exact --program 'bots/good referee counts-starts'").clean();
    assert_eq!(folder.read("started").lines().count(), 1);
    insta::assert_snapshot!(
        folder.call("test a.moves --program 'bots/good referee misses-rows'").with_status(1).stdout
    );
}

#[test]
fn assertions_hold_for_the_right_reply_whatever_the_program_draws() {
    let (folder, own) = (arena().with("a.moves", SCRIPT), "--program 'bots/good referee draws-its-own-way'");
    assert_contains(&folder.call(&format!("test a.moves --update {own}")).clean(), "updated");
    assert!(folder.read("a.golden").starts_with("Welcome!\n"));
    folder.call(&format!("test a.moves --exact {own}")).clean();
    folder.write("early.moves", SCRIPT.replace("move 3\n", "move 3  #? BOT 1 WON\n"));
    assert_contains(
        &folder.call(&format!("test early.moves {own}")).with_status(1).stdout,
        "the reply to `move 3` has no line",
    );
    let other =
        folder.call("test a.moves --program 'bots/good referee draws-its-own-way misses-rows'").with_status(1).stdout;
    assert_contains(&other, "a.moves:13: the reply to `status` differs");
}

#[test]
fn a_crash_a_hang_and_a_flood_fail_their_script_alone() {
    let draw = std::fs::read_to_string(crate::support::project_file("scripts/examples/connect4-draw.moves")).unwrap();
    let moves = draw.lines().filter_map(|line| line.strip_prefix("position ")).flat_map(str::split_whitespace);
    let last = draw.lines().find(|line| line.starts_with("move ")).unwrap();
    let folder = arena()
        .with("t/crash.moves", "new connect4\nmove 7\nstatus #? IN_PROGRESS")
        .with("t/fine.moves", "new connect4\nstatus #? IN_PROGRESS")
        .with(
            "t/flood.moves",
            format!(
                "new connect4\n{}{last}\n#? DRAW",
                String::from_iter(moves.map(|column| format!("move {column}\n")))
            ),
        )
        .with("t/hang.moves", format!("new connect4\n{}#? Column is full!", "move 0\n".repeat(7)));
    let program = "--program 'bots/good referee counts-starts crashes-beyond-the-edge floods-after-a-draw hangs-on-a-full-column'";
    let text = folder
        .call(&format!("test t/crash.moves t/fine.moves t/flood.moves --update --timeout-ms 100000 {program}"))
        .with_status(1)
        .stdout
        + &folder.call(&format!("test t/hang.moves --timeout-ms 500 {program}")).with_status(1).stdout;
    for words in [
        "it crashed: it exited with status 101",
        "IndexError",
        "more than 64 MB\n    DRAW DRAW",
        "still running after 500 ms",
        "1 passed, 2 failed",
    ] {
        assert_contains(&text, words);
    }
    assert!(!folder.path("t/crash.golden").exists());
    folder.assert_none_left_running();
}

#[test]
fn inarow_passes_its_own_examples_and_a_long_script_as_a_program() {
    let long = format!("new c4\n{}status #? IN_PROGRESS", "move 3\nundo\n".repeat(20_000));
    let folder = arena().with("long.moves", long);
    folder.copy_in("scripts/examples", "examples");
    folder.call(&format!("test --exact examples long.moves --timeout-ms 100000 --program '\"{BINARY}\"'")).clean();
}

#[test]
#[cfg(unix)]
fn a_folder_runs_inside_its_wrapper() {
    let folder =
        arena().with("ada/main.sh", "while read line; do echo $REPLY_TEXT; done").with("a.moves", "status #? DRAW");
    folder.call("test a.moves --program ada/ --wrap 'env REPLY_TEXT=DRAW'").clean();
    assert_contains(&folder.call("test a.moves --program bob/").with_status(2).stderr, "it cannot start");
    assert_contains(
        &folder.call("test a.moves --program ada/ --junit ada/main.sh").with_status(2).stderr,
        "not replaced",
    );
}

#[test]
#[cfg(unix)]
fn output_with_a_byte_order_mark_or_in_utf16_is_read_as_text() {
    use crate::support::utf16;
    let (script, program) = ("new ttt #? IN_PROGRESS\nturn #? 1\n", "--program 'cat output' --timeout-ms 100000");
    let right = replies(script);
    for (output, difference) in [
        (format!("\u{feff}{right}").into_bytes(), "in a byte-order mark"),
        (utf16(&right.replace('\n', "\r\n"), u16::to_le_bytes), "as UTF-16 does"),
        (utf16(&right, u16::to_be_bytes), "as UTF-16 does"),
    ] {
        let folder = arena().with("a.moves", script).with("a.golden", &right).with("output", &output);
        let test = |flag: &str| folder.call(format!("test a.moves {program} {flag}").trim());
        test("").clean();
        assert_contains(&test("--exact").with_status(1).stdout, difference);
        test("--update").clean();
        assert_eq!(std::fs::read(folder.path("a.golden")).unwrap(), output);
        test("--exact").clean();
        test("").clean();
        folder.write("a.golden", right.replace("\n1\n", "\n2\n"));
        assert_contains(&test("").with_status(1).stdout, "a.moves:2: the reply to `turn` differs");
    }
}

#[test]
#[cfg(unix)]
fn conform_reads_a_byte_order_mark_as_no_part_of_the_first_reply() {
    let folder = arena().with("marked.sh", "printf '\\357\\273\\277'; exec bots/good referee");
    let report = folder.call("conform connect4 'sh marked.sh' --games 1 --timeout-ms 100000").with_status(0).stdout;
    assert_contains(&report, " 0 failed");
}

#[test]
#[cfg(unix)]
fn a_programs_tabs_and_closing_empty_lines_pass_their_own_golden_file() {
    let folder = arena().with("a.moves", "status").with("output", "a\tb\u{a0}c\n\n \n");
    let test = |flags: &str| folder.call(&format!("test a.moves --program 'cat output' --timeout-ms 100000{flags}"));
    test(" --update").clean();
    test("").clean();
    folder.write("a.golden", "a\tb\u{a0}c");
    test("").clean();
    test(" --exact").with_status(1);
    folder.write("a.golden", "a b c");
    test("").with_status(1);
}
